"""A part-of-speech tagger: a linear model over a window of five words, decoded by Viterbi.

    score(tags) = Σ_i ( Σ_d weights[features(word[i + d]), d, tag[i]] + transitions[tag[i - 1], tag[i]] )

with d from -2 to 2 (Collins 2002). A word's features do not depend on its neighbours, so its weights
are summed once for each spelling. Weights are integers: a tag never depends on the order of a sum.
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from string import digits
from zlib import crc32

import msgpack
import numpy as np

from kb.errors import InputError
from kb.language.grammar import grammar_of, stop_words
from kb.language.lemma_dictionary import dictionary_of, edit
from kb.language.lemmas import NounRules
from kb.language.shapes import CACHED_WORDS, Casing, Shape, shape_of
from kb.language.tokens import Tag
from kb.util.arrays import Ints, bounds_of, owners, ranges
from kb.util.numbering import find

STATES = (
    "NOUN", "PROPN", "ADJ", "VERB", "ADV", "ADP", "DET", "NUM", "PUNCT",
    "AUX", "PRON", "CCONJ", "SCONJ", "PART", "X",
)  # fmt: skip
"""The Universal Dependencies tags that the model tells apart."""
TAG_OF_STATE = np.array([Tag.__members__.get(state, Tag.OTHER) for state in STATES], np.int8)
REACH = 2
WINDOW = 2 * REACH + 1
WORD_FEATURES = 3
"""The first features of a word name the word itself, and say nothing about any other."""
_FORMAT = 1


class Features:
    """The tagger's features for the words of one language: spelling, affixes, case and inflections."""

    def __init__(self, language: str) -> None:
        self._lemma = dictionary_of(language).entries.get
        self._stop_words = stop_words(language)
        self._probes = [tuple(probe.split(">")) for probe in sorted(grammar_of(language).probes)]
        self._irregular = grammar_of(language).irregular
        self._paradigm = lru_cache(CACHED_WORDS)(self._probe)

    def of(self, words: list[tuple[str, int]]) -> Ints:
        """Return a row of feature hashes for each form with its casing."""
        hashes = [list(map(crc32, self._describe(*word).encode().split(b" "))) for word in words]
        return np.array(hashes, np.uint32)

    def _describe(self, form: str, casing: int) -> str:
        """Return a word's features, with spaces between. Every word has the same number of them."""
        shape = shape_of(form)
        word = f"{shape}{form[-2:].lstrip(digits)}" if shape in (Shape.NUMBER, Shape.NOISE) else form.lower()
        word = word.removesuffix(".") if shape <= Shape.UPPER else word  # Mr is Mr.
        case = "-" if casing == Casing.NONE else f"{shape}{casing}"
        tail = word.rpartition("-")[2] or word
        lower, capital = self._lemma(tail), self._lemma(tail.capitalize())
        listed = f"{lower and lower.islower()}{capital and capital.islower()}{tail != word}"
        lemma = lower or capital or tail
        paradigm, own_paradigm = self._paradigm(lemma), self._paradigm(tail)
        lemma = lemma.lower()
        change = edit(tail, lemma) if lower or capital else "?"
        if word in self._irregular:
            change = paradigm = own_paradigm = listed = "irregular"
        stop = f"{word in self._stop_words}{lemma in self._stop_words}"
        return (
            f"w{word} W{case}{word} l{lemma} c{case}{stop} d{case}{listed} "
            f"1{word[-1:]} 2{word[-2:]} 3{word[-3:]} 4{word[-4:]} p{word[:3]} s{case}{word[-2:]} "
            f"e{change} E{change}{lemma[-2:]} L{lemma[-3:]} "
            f"P{paradigm} Q{change}{paradigm} R{own_paradigm} n{min(len(word), 9)}{stop}"
        )

    def _probe(self, word: str) -> str:
        """Return which changes of ending give a form of this word, and which give another word."""
        found = []
        for place, (old, new) in enumerate(self._probes):
            if word.endswith(old) and (lemma := self._lemma(word.removesuffix(old) + new)):
                found.append(place if lemma == word else ~place)
        return ",".join(map(str, found))


@dataclass(frozen=True)
class Model:
    """What training learns."""

    hashes: Ints
    """The features that have weights, sorted."""
    weights: Ints
    """By feature, place in the window and state. Two more rows follow: unknown features, and no word."""
    transitions: Ints
    noun_rules: NounRules

    def to_bytes(self) -> bytes:
        """Return the model as compressed MessagePack."""
        arrays = [self.hashes.astype("<u4"), self.weights.astype("i1"), self.transitions.astype("<i2")]
        return zlib.compress(
            msgpack.packb([_FORMAT, *(array.tobytes() for array in arrays), *self.noun_rules])
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Model":
        """Return the model that `to_bytes` wrote."""
        try:
            version, hashes, weights, transitions, *rules = msgpack.unpackb(zlib.decompress(data))
            if version != _FORMAT:
                raise ValueError(f"it has format {version}")
            return cls(
                np.frombuffer(hashes, "<u4"),
                np.frombuffer(weights, "i1").reshape(-1, WINDOW, len(STATES)),
                np.frombuffer(transitions, "<i2").reshape(len(STATES), len(STATES)),
                NounRules(*rules),
            )
        except (zlib.error, ValueError, TypeError) as error:
            raise InputError(
                f"The tagger cannot be read ({error}). Train it again: `kb.train_tagger(CONLLU)`."
            ) from error

    def word_scores(self, features: Ints) -> Ints:
        """Return the summed weights of words, from the hashes of their features."""
        hashes, place = np.unique(features, return_inverse=True)
        rows = find(self.hashes, hashes)
        scores = np.zeros((len(features), WINDOW, len(STATES)), np.int16)
        for column in np.where(rows < 0, len(self.hashes), rows).take(place.T):
            scores += self.weights.take(column, axis=0)
        return scores

    def tag(self, scores: Ints, word: Ints, sentence_bounds: Ints) -> Ints:
        """Return the tag of each token, given the scores of the distinct words."""
        table = np.concatenate([scores, self.weights[-1:]])
        states = viterbi(
            emissions(table, windows(word, sentence_bounds, len(scores))), self.transitions, sentence_bounds
        )
        return TAG_OF_STATE.take(states)


def windows(word: Ints, sentence_bounds: Ints, nothing: int) -> list[Ints]:
    """Return, for each place in the window, the word that each token has there, or `nothing`."""
    place = np.arange(len(word)) + REACH * owners(sentence_bounds)
    padded = np.full(len(word) + REACH * (len(sentence_bounds) + 1), nothing, np.intp)
    padded[place + REACH] = word
    return [padded[offset:].take(place) for offset in range(WINDOW)]


def emissions(scores: Ints, window: list[Ints]) -> Ints:
    """Return each token's score for each state."""
    total = scores[:, 0].take(window[0], axis=0)
    for offset in range(1, WINDOW):
        total += scores[:, offset].take(window[offset], axis=0)
    return total


def viterbi(emitted: Ints, transitions: Ints, sentence_bounds: Ints) -> Ints:
    """Return the best sequence of states for every sentence, advancing all sentences together."""
    sizes = np.diff(sentence_bounds)
    if not len(emitted):
        return np.zeros(0, np.intp)
    longest_first = sentence_bounds[:-1][np.argsort(-sizes, kind="stable")]
    running = len(sizes) - np.cumsum(np.bincount(sizes))[:-1]  # How many sentences reach each step.
    steps = bounds_of(running)
    token = longest_first[ranges(np.zeros_like(running), running)] + owners(steps)
    by_state = np.ascontiguousarray(emitted.take(token, axis=0).T)
    best = [by_state[:, start:end] for start, end in pairwise(steps.tolist())]

    moves = transitions.astype(emitted.dtype)
    for before, now in pairwise(best):
        arriving = np.maximum.reduce(before[:, None, : now.shape[1]] + moves[:, :, None])
        now += arriving - arriving[0]  # Only differences matter, and they stay small.

    path = [best[-1].argmax(axis=0)]
    for now in best[-2::-1]:
        now[:, : len(path[-1])] += moves.take(path[-1], axis=1)
        path.append(now.argmax(axis=0))
    states = np.empty(len(token), np.intp)
    states[token] = np.concatenate(path[::-1])
    return states
