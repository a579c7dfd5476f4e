"""A term's induced senses, and the choice among them for a mention. `sense_induction` learns them.

A mention's context vector is the weighted sum of the vectors of the terms around it (Schütze 1998), and a
sense's vector is the mean direction of its mentions' context vectors.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges, unit_rows

DIMENSIONS = 64
"""Contexts use the leading axes of the terms' vectors. The rest tell senses apart no better."""
CONCENTRATION = 20
"""κ in p(sense | context) ∝ share × exp(κ cosine), a mixture of von Mises-Fisher distributions."""
EXAMPLES = 3
"""Sentences that are kept for each sense."""

_NEIGHBORS = 10
"""A window holds so many words on each side, ..."""
_REACH = 30
"""... no further away than this, counting words of every kind."""
_HALF_WEIGHT_DISTANCE = 10
_OTHER_SENTENCE_WEIGHT = 0.5
_DISCOURSE_WEIGHT = 0.5
"""A text tends to keep to one sense of a term, so the mean context of its mentions is added to each."""


@dataclass(frozen=True)
class Senses:
    """The senses of some units. The commonest of each is first.

    A unit has none where none were induced, as with the paper's method. Its clusters then stand for senses.
    """

    bounds: Ints
    """The senses of unit i are `bounds[i]` to `bounds[i + 1]`."""
    share: Floats
    """For each sense, its share of the unit's mentions."""
    vectors: Floats
    """For each sense, its mean context, of length 1. A unit's only sense has zeros."""

    def ambiguous(self) -> Iterator[tuple[int, slice]]:
        """Yield each unit that has several senses, with their rows."""
        for unit in np.flatnonzero(np.diff(self.bounds) > 1).tolist():
            yield unit, slice(*self.bounds[unit : unit + 2])


class Words(NamedTuple):
    """Running text, one row an occurrence."""

    word: Ints
    position: Ints
    """It rises by one with each word of a text, whether or not that word has a row."""
    sentence: Ints
    text: Ints


def windows(words: Words, mentions: Ints) -> tuple[Ints, Floats]:
    """Return mentions × neighbours: the words around each mention, and their weights.

    A word weighs less with distance. Another mention of the term itself, and a word of another text, weigh 0.
    """
    own = mentions[:, None]
    near = own + np.r_[-_NEIGHBORS:0, 1 : _NEIGHBORS + 1]
    near = np.where((near >= 0) & (near < len(words.word)), near, own)
    word, distance = words.word[near], np.abs(words.position[near] - words.position[own])
    weight = 1 / (1 + distance.astype(np.float32) / _HALF_WEIGHT_DISTANCE)
    weight[words.sentence[near] != words.sentence[own]] *= _OTHER_SENTENCE_WEIGHT
    weight *= (words.text[near] == words.text[own]) & (word != words.word[own]) & (distance <= _REACH)
    return word, weight


def context_terms(vectors: Floats, document_frequency: Ints, documents: int) -> Floats:
    """Return what each term adds to a context: its vector, times its idf."""
    idf = np.log1p(documents / np.maximum(document_frequency, 1))
    weighted: Floats = (unit_rows(vectors[:, :DIMENSIONS]) * idf[:, None]).astype(np.float32)
    return weighted


def assign_senses(senses: Senses, terms: Floats, words: Words) -> Ints:
    """Return the likeliest sense of each word, counted from 0 among its unit's.

    Each word is a unit, with a row in `senses` and in `terms`, which are from `context_terms`.
    """
    chosen, counts = np.zeros(len(words.word), np.int64), np.diff(senses.bounds)
    mentions = np.flatnonzero(counts[words.word] > 1)
    unit, contexts = words.word[mentions], np.zeros((len(mentions), terms.shape[1]), np.float32)
    for word, weight in zip(*map(np.transpose, windows(words, mentions)), strict=True):
        contexts += terms[word] * weight[:, None]

    bounds = bounds_of(counts[unit])
    mention, sense = owners(bounds), ranges(senses.bounds[unit], counts[unit])
    fit = np.vecdot(unit_rows(contexts)[mention], senses.vectors[sense])
    discourse = np.unique_inverse(words.text[mentions][mention] * np.int64(len(senses.share)) + sense)[1]
    mean_fit = (np.bincount(discourse, fit) / np.bincount(discourse))[discourse]
    score = CONCENTRATION * (fit + _DISCOURSE_WEIGHT * mean_fit) + np.log(senses.share[sense])
    chosen[mentions] = np.lexsort((-score, mention))[bounds[:-1]] - bounds[:-1]
    return chosen
