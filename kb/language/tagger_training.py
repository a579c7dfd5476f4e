"""Train a tagger from treebanks.

Sentences are cut by our own tokenizer and take their tags from the treebank's words, so the tagger
learns from tokens like those it will meet, whatever the treebank does with hyphens and contractions.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kb.errors import InputError
from kb.language.analyzer import Analyzer
from kb.language.conllu import Sentence, Word, read_conllu
from kb.language.features import Casing, Features, casings
from kb.language.folding import fold, normalize
from kb.language.lemma_dictionary import dictionary_of
from kb.language.lemmas import learn_noun_rules
from kb.language.perceptron import EPOCHS, Examples, fit
from kb.language.shapes import Shape, shapes_of
from kb.language.tagger import STATES, Model
from kb.language.tokenizer import tokenize
from kb.language.tokens import Tag
from kb.progress import SILENT, Advance, Progress
from kb.util.numbering import compact

FEWEST_SENTENCES = 10
_HELD_OUT = 10
"""The last of this many parts of the sentences is kept aside to measure the tagger."""
_NOUNS = ("NOUN", "PROPN")
_STATE = {state: place for place, state in enumerate(STATES)} | {"SYM": STATES.index("PUNCT")}
_LARGEST_WEIGHT = 63
_SMALLEST_WEIGHT = 1.5
"""Smaller weights, on the scale of the largest, are dropped: they are most of the file and decide nothing."""


@dataclass(frozen=True)
class TrainedTagger:
    """A tagger for `Analyzer`, and how good it is."""

    language: str
    weights: bytes
    tokens: int
    noun_f1: float
    """From 0 to 1, on the last tenth of the sentences, of a tagger trained on the rest."""


def train_tagger(paths: Sequence[Path], language: str, progress: Progress = SILENT) -> TrainedTagger:
    """Return a tagger trained on all the sentences of some CoNLL-U files."""
    sentences = [sentence for path in paths for sentence in read_conllu(path)]
    nouns = sum(word.tag in _NOUNS for sentence in sentences for word in sentence.words)
    if len(sentences) < FEWEST_SENTENCES or not nouns:
        raise InputError(
            f"{', '.join(map(str, paths))}: {len(sentences)} sentences with {nouns} nouns are too few. "
            f"A tagger needs {FEWEST_SENTENCES} sentences with nouns, and is good from about 5,000 words."
        )
    cut = len(sentences) - len(sentences) // _HELD_OUT
    with progress.stage("Training the tagger", 2 * EPOCHS) as advance:
        trial = Analyzer(language, train_weights(sentences[:cut], language, advance))
        weights = train_weights(sentences, language, advance)
    tokens = sum(len(sentence.words) for sentence in sentences)
    return TrainedTagger(language, weights, tokens, _noun_f1(trial, sentences[cut:]))


def train_weights(
    sentences: Sequence[Sentence], language: str, advance: Advance = lambda steps: None
) -> bytes:
    """Return the weights of a tagger. The same sentences give the same bytes."""
    words = tokenize([sentence.text for sentence in sentences], language)
    bounds = np.searchsorted(words.start, words.text_starts)
    offset = np.repeat(words.text_starts[:-1], np.diff(bounds))
    state = _gold_states(
        sentences, np.column_stack([words.start - offset, words.end - offset]).tolist(), bounds.tolist()
    )
    bounds = np.unique(bounds)

    shape, kinds = shapes_of(words.forms)[words.form], len(Casing)
    casing = np.concatenate([casings(shape, bounds), np.where(shape <= Shape.UPPER, Casing.NONE, 0)])
    used, word = compact(np.tile(words.form, 2) * kinds + casing, len(words.forms) * kinds)
    hashed = Features(language).of([(words.forms[key // kinds], key % kinds) for key in used.tolist()])
    hashes, rows = np.unique(hashed, return_inverse=True)
    examples = Examples(rows, word[: len(shape)], word[len(shape) :], np.array(state), bounds)
    weights, transitions = fit(examples, len(hashes), advance)

    scale = _LARGEST_WEIGHT / max(np.abs(weights).max(), 1)
    scaled = weights * scale
    rounded = np.where(np.abs(scaled) < _SMALLEST_WEIGHT, 0, np.rint(scaled)).astype(np.int8)
    kept = rounded[:-2].any(axis=(1, 2))
    return Model(
        hashes[kept],
        rounded[np.append(kept, [True, True])],
        np.rint(transitions * scale).astype(np.int16),
        learn_noun_rules(_lemmatised(sentences), dictionary_of(language)),
    ).to_bytes()


def _gold_states(sentences: Sequence[Sentence], spans: list[list[int]], bounds: list[int]) -> list[int]:
    return [
        _STATE.get(_gold_tag(sentence.words, start, end), _STATE["X"])
        for place, sentence in enumerate(sentences)
        for start, end in spans[bounds[place] : bounds[place + 1]]
    ]


def _gold_tag(words: list[Word], start: int, end: int) -> str:
    """Return the tag of a token: that of the head of the treebank's words in it."""
    inside = {place: word for place, word in enumerate(words) if word.start < end and word.end > start}
    heads = [word for word in inside.values() if word.head not in inside] or list(inside.values())
    head = next((word for word in heads if word.tag != "PUNCT"), heads[0])
    hyphenated = any(word.lemma == "-" for word in inside.values()) and len(inside) > 2
    # "developing" in "developing country" and "long-term" in "long-term plan" work as adjectives.
    if head.tag == "VERB" or hyphenated:
        return (
            "ADJ"
            if head.relation == "amod" or (head.tag, head.relation) == ("VERB", "compound")
            else head.tag
        )
    return head.tag


def _lemmatised(sentences: Sequence[Sentence]) -> Iterator[tuple[str, str, bool]]:
    for text, words in sentences:
        for word in words:
            if word.lemma != "_" and word.tag != "PROPN":
                yield normalize(text[word.start : word.end]), fold(word.lemma), word.tag == "NOUN"


def _noun_f1(analyzer: Analyzer, sentences: Sequence[Sentence]) -> float:
    tokens = analyzer.analyze([sentence.text for sentence in sentences])
    spans = np.column_stack([tokens.start, tokens.end]).tolist()
    gold = np.array(_gold_states(sentences, spans, tokens.token_bounds.tolist())) <= Tag.PROPN
    found = tokens.tag <= Tag.PROPN
    return float(2 * (gold & found).sum() / max(gold.sum() + found.sum(), 1))
