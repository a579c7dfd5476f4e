"""A part-of-speech tagger: a linear model over a window of five words, decoded by Viterbi.

    score(tags) = Σ_i ( Σ_d weights[features(word[i + d]), d, tag[i]] + transitions[tag[i - 1], tag[i]] )

with d from -2 to 2 (Collins 2002). A word's features do not depend on its neighbours, so its weights
are summed once for each spelling. Weights are integers: a tag never depends on the order of a sum.
"""

import zlib
from dataclasses import dataclass
from itertools import pairwise

import msgpack
import numpy as np

from kb.errors import InputError
from kb.language.lemmas import NounRules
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
_FORMAT = 1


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
            raise InputError(f"The tagger cannot be read ({error}). Run: kb tagger train") from error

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
    part = np.empty_like(total)
    for offset in range(1, WINDOW):
        total += scores[:, offset].take(window[offset], axis=0, out=part, mode="clip")
    return total


def viterbi(emitted: Ints, transitions: Ints, sentence_bounds: Ints) -> Ints:
    """Return the best sequence of states for every sentence, advancing all sentences together."""
    sizes = np.diff(sentence_bounds)
    if not len(emitted):
        return np.zeros(0, np.intp)
    longest_first = sentence_bounds[:-1][np.argsort(-sizes, kind="stable")]
    running = np.cumsum(np.bincount(sizes)[::-1])[::-1][1:]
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
