"""A seeded corpus of any size, whose vocabulary grows as real text's does.

Nouns are invented, and drawn by Zipf's law with a second, steeper regime for rare words (Ferrer i Cancho
and Solé 2001), so their number follows Heaps' law. Each document has a topic, which owns most of its less
common nouns. The grammar is English, so the tagger does its usual work.
"""

import json
from pathlib import Path

import numpy as np

from kb.util.arrays import Ints

_KINDS = {"n": (3_000_000, 66_000, "tion"), "v": (30_000, 1_000, "ted"), "a": (50_000, 2_000, "lous")}
"""For each part of speech: its number of words, the rank where the second regime begins, and its ending."""
_TOPICS = 1_000
_ON_TOPIC = 0.7
_SENTENCES_A_DOCUMENT = 60
_DOCUMENTS_A_DRAW = 500
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_FRAMES = [
    "The {n} of the {a} {n} has {v} the {n} and a {n} in its {n}.",
    "They said that a {a} {n} would have {v} the {n} with the {n} {n}.",
    "When the {n} was {v} by the {n}, we {v} a {a} {n} for every {n}.",
    "It is the {n} that {v} this {n}, but the {n} {v} more than the {a} {n} did.",
]


def generate(path: Path, words: int, seed: int = 0) -> None:
    """Write JSON Lines with about this many words."""
    random = np.random.default_rng(seed)
    vocabulary = {kind: _invent(count, ending, random) for kind, (count, _, ending) in _KINDS.items()}
    shares = {kind: _cumulative_shares(count, knee) for kind, (count, knee, _) in _KINDS.items()}
    frames = " ".join(_FRAMES * (_SENTENCES_A_DOCUMENT // len(_FRAMES)))
    slots = np.array([piece[0] for piece in frames.split("{")[1:]])
    template = frames.format(n="{}", v="{}", a="{}")
    documents = words // len(frames.split())
    with path.open("w", encoding="utf-8") as file:
        for first in range(0, documents, _DOCUMENTS_A_DRAW):
            topics = random.integers(_TOPICS, size=(min(_DOCUMENTS_A_DRAW, documents - first), 1))
            fillers = np.empty((len(topics), len(slots)), dtype=object)
            for kind, each in vocabulary.items():
                ranks = np.searchsorted(shares[kind], random.random((len(topics), (slots == kind).sum())))
                fillers[:, slots == kind] = each[_towards(topics, ranks, random)]
            for number, row in enumerate(fillers, start=first):
                print(json.dumps({"id": str(number), "text": template.format(*row)}), file=file)


def _invent(count: int, ending: str, random: np.random.Generator) -> np.ndarray:
    """Return distinct words of four syllables, in no order of spelling."""
    shape = (len(_SYLLABLES),) * 4
    places = np.unravel_index(random.choice(np.prod(shape), count, replace=False), shape)
    return np.array(_SYLLABLES, dtype=object)[np.array(places)].sum(axis=0) + ending


def _cumulative_shares(count: int, knee: int) -> np.ndarray:
    ranks = np.arange(count) + 10.0
    shares = np.cumsum(1 / ranks / np.maximum(ranks / knee, 1))
    return shares / shares[-1]


def _towards(topics: Ints, ranks: Ints, random: np.random.Generator) -> Ints:
    """Swap most words for one of about the same frequency that the document's topic owns."""
    swapped = (ranks >= _TOPICS) & (random.random(ranks.shape) < _ON_TOPIC)
    return np.where(swapped, ranks - ranks % _TOPICS + topics, ranks)
