"""Train a tagger on treebanks: the averaged structured perceptron (Collins 2002), with margin and dropout.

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
from kb.language.folding import fold, normalize
from kb.language.lemma_dictionary import dictionary_of
from kb.language.lemmas import learn_noun_rules
from kb.language.shapes import Casing, Shape, casings, shapes_of
from kb.language.tagger import STATES, WINDOW, WORD_FEATURES, Features, Model, emissions, viterbi, windows
from kb.language.tokenizer import tokenize
from kb.language.tokens import Tag
from kb.progress import SILENT, Advance, Progress
from kb.util.arrays import Floats, Ints, bounds_of, ranges
from kb.util.numbering import compact

FEWEST_SENTENCES = 10
_HELD_OUT = 10
"""The last of this many parts of the sentences is kept aside to measure the tagger."""
_NOUNS = ("NOUN", "PROPN")
_STATE = {state: place for place, state in enumerate(STATES)} | {"SYM": STATES.index("PUNCT")}
_EPOCHS = 16
_BATCH = 16
"""Sentences between updates."""
_MARGIN = 100
"""How far the right state must lead before it stops being corrected."""
_WORD_DROPOUT = 0.35
"""How often a word's identity is hidden, so that endings and neighbours learn to cover for unknown words."""
_DROPOUT = 0.2
_CASELESS = 0.1
"""The share of sentences that are shown without their capitals."""
_SEED = 0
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
    with progress.stage("Training the tagger", 2 * _EPOCHS) as advance:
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
    weights, transitions = _fit(
        rows, word[: len(shape)], word[len(shape) :], np.array(state), bounds, advance
    )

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


def _fit(
    features: Ints, word: Ints, caseless_word: Ints, state: Ints, sentence_bounds: Ints, advance: Advance
) -> tuple[Floats, Floats]:
    """Return averaged weights, laid out as in `Model`, and transitions.

    `features` numbers the features of each distinct word. Each token has its word, the word that it would
    be in a sentence without capitals, and its gold state.
    """
    feature_count = int(features.max()) + 1
    random = np.random.default_rng(_SEED)
    weights = _Averaged((feature_count + 2, WINDOW, len(STATES)))
    transitions = _Averaged((len(STATES), len(STATES)))
    hidden, no_word = feature_count, feature_count + 1
    dropout = np.where(np.arange(features.shape[1]) < WORD_FEATURES, _WORD_DROPOUT, _DROPOUT)
    all_sizes = np.diff(sentence_bounds)
    step = 0
    for _ in range(_EPOCHS):
        order = random.permutation(len(all_sizes))
        for batch in np.array_split(order, -(-len(order) // _BATCH)):
            sizes = all_sizes[batch]
            token, bounds = ranges(sentence_bounds[batch], sizes), bounds_of(sizes)
            caseless = np.repeat(random.random(len(batch)) < _CASELESS, sizes)
            rows = features[np.where(caseless, caseless_word[token], word[token])]
            chance = random.random(rows.shape)
            chance[:, :WORD_FEATURES] = chance[:, :1]
            rows[chance < dropout] = hidden
            rows = np.vstack([rows, [no_word] + [hidden] * (rows.shape[1] - 1)])

            gold = state[token]
            window = windows(np.arange(len(token)), bounds, len(token))
            emitted = emissions(weights.now[rows].sum(axis=1, dtype=np.int32), window)
            emitted[np.arange(len(token)), gold] -= _MARGIN
            guess = viterbi(emitted, transitions.now, bounds)

            step += 1
            wrong = np.flatnonzero(guess != gold)
            cells = rows[np.array(window)[:, wrong]] * WINDOW + np.arange(WINDOW)[:, None, None]
            inner = np.setdiff1d(np.arange(len(token)), bounds)
            for states, change in ((gold, 1), (guess, -1)):
                weights.add((cells * len(STATES) + states[wrong, None]).ravel(), change, step)
                transitions.add(states[inner - 1] * len(STATES) + states[inner], change, step)
            weights.clear(hidden)
        advance(1)
    return weights.mean(step), transitions.mean(step)


class _Averaged:
    """Weights whose mean over all steps is kept at the cost of the updates alone (Daumé 2006)."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.now = np.zeros(shape, np.int32)
        self._timed = np.zeros(shape, np.int64)

    def add(self, cells: Ints, change: int, step: int) -> None:
        np.add.at(self.now.reshape(-1), cells, np.int32(change))
        np.add.at(self._timed.reshape(-1), cells, np.int64(change * step))

    def clear(self, row: int) -> None:
        self.now[row] = self._timed[row] = 0

    def mean(self, steps: int) -> Floats:
        return self.now - self._timed / (steps + 1)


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
    modifies = head.relation == "amod" or (head.tag, head.relation) == ("VERB", "compound")
    return "ADJ" if modifies and (head.tag == "VERB" or hyphenated) else head.tag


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
