"""The averaged structured perceptron (Collins 2002), with a margin, dropout and small batches."""

from dataclasses import dataclass

import numpy as np

from kb.language.features import WORD_FEATURES
from kb.language.tagger import STATES, WINDOW, emissions, viterbi, windows
from kb.progress import Advance
from kb.util.arrays import Floats, Ints, bounds_of, ranges

EPOCHS = 16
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


@dataclass(frozen=True)
class Examples:
    """Tagged sentences."""

    features: Ints
    """For each distinct word, the numbers of its features."""
    word: Ints
    caseless_word: Ints
    """For each token, the word that it would be in a sentence without capitals."""
    state: Ints
    sentence_bounds: Ints


def fit(examples: Examples, feature_count: int, advance: Advance) -> tuple[Floats, Floats]:
    """Return averaged weights, laid out as in `Model`, and transitions."""
    random = np.random.default_rng(_SEED)
    weights = _Averaged((feature_count + 2, WINDOW, len(STATES)))
    transitions = _Averaged((len(STATES), len(STATES)))
    hidden, no_word = feature_count, feature_count + 1
    dropout = np.where(np.arange(examples.features.shape[1]) < WORD_FEATURES, _WORD_DROPOUT, _DROPOUT)
    all_sizes = np.diff(examples.sentence_bounds)
    step = 0
    for _ in range(EPOCHS):
        order = random.permutation(len(all_sizes))
        for batch in np.array_split(order, -(-len(order) // _BATCH)):
            sizes = all_sizes[batch]
            token, bounds = ranges(examples.sentence_bounds[batch], sizes), bounds_of(sizes)
            caseless = np.repeat(random.random(len(batch)) < _CASELESS, sizes)
            rows = examples.features[np.where(caseless, examples.caseless_word[token], examples.word[token])]
            chance = random.random(rows.shape)
            chance[:, :WORD_FEATURES] = chance[:, :1]
            rows[chance < dropout] = hidden
            rows = np.vstack([rows, [no_word] + [hidden] * (rows.shape[1] - 1)])

            gold = examples.state[token]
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
