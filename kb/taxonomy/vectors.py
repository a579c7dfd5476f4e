"""PPMI-SVD term vectors (Levy et al. 2015), whose cosine is the default similarity.

Three kinds of context are counted: a wide window, a narrow window, and the passage. Each matrix of counts
becomes positive pointwise mutual information, then a truncated SVD, and the results are blended.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from kb.language.folding import fold
from kb.taxonomy.cooccurrence import count_cooccurrences
from kb.taxonomy.encoder import Encoder
from kb.taxonomy.svd import panels_of, principal_axes, truncated_svd
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.arrays import Floats, Ints, unit_rows
from kb.util.sparse import incidence, pattern
from kb.util.workers import Workers

DIMENSIONS = 144
TOPIC_DIMENSIONS = 64
KIND_DIMENSIONS = 64

WIDE = tuple(120 // (distance + 2) for distance in range(1, 20))
"""The weight of a context word at each distance. A wide window finds topical relatedness."""
WIDE_DIMENSIONS = 160
NARROW = (3, 2, 1)
"""The same for the narrow window, which finds things of one kind."""
NARROW_DIMENSIONS = 80
NOUN_CONTEXT = 0.6
"""In the narrow window, the weight of a context that is a unit, against 1 for a verb or an adjective."""
NARROW_SHARE = 0.4
NARROW_EVIDENCE = 12
"""The frequency at which the narrow window has half of `NARROW_SHARE`: rare units give it few contexts."""
PASSAGE_SHARE = 0.75
"""The passages' weight in a topic vector. The rest is the unit's vector, for corpora of one passage."""
MOST_CONTEXTS = 50_000
"""Only the most frequent context words are counted, to bound memory."""
ENCODED_DIMENSIONS = 256
"""An encoder knows more than `DIMENSIONS` can hold."""
CORPUS_ODDS = 0.03
"""The corpus's weight against an encoder's is this × ln(1 + frequency) × (its tokens a word)²."""
SMOOTHING = 0.75
"""The power on context frequencies, which tempers PMI's taste for rare ones (Levy et al. 2015)."""
GRAM = 5
"""The length of the character n-grams of `subword_vectors`."""
_COLUMNS = 512


class Vectors(NamedTuple):
    """See `Units`."""

    vectors: Floats
    topic_vectors: Floats
    kind_vectors: Floats


def learn_vectors(vocabulary: Vocabulary, stream: Stream, passages: csr_array, workers: Workers) -> Vectors:
    """Return the units' vectors, given their counts in passages × units."""
    frequency, units = vocabulary.frequency, len(vocabulary.names)
    shape = units, units + min(len(vocabulary.contexts), MOST_CONTEXTS)

    def reduced(association: list[csc_array], dimensions: int) -> Floats:
        return centred(embed(association, dimensions), frequency)

    with ThreadPoolExecutor(workers.count) as pool:
        wide = pool.submit(
            reduced, ppmi(_with_diagonal(count_cooccurrences(stream, shape, WIDE, workers))), WIDE_DIMENSIONS
        )
        near = ppmi(count_cooccurrences(stream, shape, NARROW, workers))
        for panel in near:
            panel.data[: panel.indptr[units]] *= NOUN_CONTEXT
        narrow = pool.submit(reduced, near, NARROW_DIMENSIONS)
        topical = pool.submit(reduced, ppmi(passages.T.tocsr()), TOPIC_DIMENSIONS)
    share = NARROW_SHARE * frequency / (frequency + NARROW_EVIDENCE)
    vectors = blend(wide.result(), narrow.result(), share[:, None], DIMENSIONS)
    vectors = centred(vectors + subword_vectors(vocabulary.names, vectors), frequency)
    topics = blend(vectors, topical.result(), PASSAGE_SHARE, TOPIC_DIMENSIONS)
    return Vectors(vectors, topics, centred(narrow.result()[:, :KIND_DIMENSIONS], np.ones_like(frequency)))


def _with_diagonal(counts: csr_array) -> csr_array:
    """Count each unit once as its own context, so that in a tiny corpus two that meet have one in common."""
    rows = np.flatnonzero(np.diff(counts.indptr)).astype(counts.indices.dtype)
    diagonal = csr_array((np.full(len(rows), WIDE[0], counts.dtype), (rows, rows)), counts.shape)
    total: csr_array = counts + diagonal
    return total


def add_encoder(learned: Vectors, vocabulary: Vocabulary, encoder: Encoder) -> Vectors:
    """Blend in an encoder's vectors. They count for less in names that it splits into many subword tokens."""
    names, frequency = vocabulary.names, vocabulary.frequency
    encoded = centred(encoder.encode(names), np.ones_like(frequency))
    odds = CORPUS_ODDS * np.log1p(frequency) * encoder.tokens_a_word(names) ** 2
    trust = (odds / (1 + odds))[:, None]
    return learned._replace(
        vectors=blend(encoded, learned.vectors, trust, ENCODED_DIMENSIONS),
        kind_vectors=blend(encoded, learned.kind_vectors, trust, KIND_DIMENSIONS),
    )


def blend(first: Floats, second: Floats, share: Floats | float, dimensions: int) -> Floats:
    """Return rows of length 1 whose dot products are nearly a weighted mean of those of two sets.

    `share` is the second set's weight, for all rows or for each.
    """
    weight = np.asarray(share, np.float32)
    joined = unit_rows(np.hstack([first * np.sqrt(1 - weight), second * np.sqrt(weight)]))
    return unit_rows(joined @ principal_axes(joined)[0][:, :dimensions])


def ppmi(counts: csr_array) -> list[csc_array]:
    """Return the panels of max(0, log P(c | w) / P(c)) for each word w and context c, with P(c) smoothed.

    The counts may be the largest thing in memory, so no whole copy of them is made.
    """
    totals, contexts = _margins(counts)
    panels = []
    for panel in panels_of(counts):
        own, totals = np.split(totals, [panel.shape[0]])
        panel.data = panel.data.astype(np.float32)
        for start in range(0, len(contexts), _COLUMNS):
            bounds = panel.indptr[start : start + _COLUMNS + 1]
            block = slice(bounds[0], bounds[-1])
            expected = own[panel.indices[block]] * contexts[start : start + _COLUMNS].repeat(np.diff(bounds))
            panel.data[block] = np.log(np.maximum(panel.data[block] / expected, 1))
        panel.eliminate_zeros()
        panels.append(panel)
    return panels


def _margins(counts: csr_array) -> tuple[Floats, Floats]:
    """Return a number for each word and for each context, whose product is the count that chance gives."""
    matrix: csr_array = csr_array((counts.data.astype("f4"), counts.indices, counts.indptr), counts.shape)
    contexts: Floats = (matrix.T @ np.ones(matrix.shape[0], np.float32)) ** SMOOTHING
    totals: Floats = matrix @ np.ones(matrix.shape[1], np.float32) / max(contexts.sum(), 1)
    return totals, contexts


def centred(vectors: Floats, frequency: Ints) -> Floats:
    """Return rows of length 1, less their mean over all occurrences. A zero row stays zero.

    The mean is taken as if there were one more word with a zero vector, so that a lone word keeps its own.
    """
    vectors = unit_rows(vectors)
    present = np.asarray(vectors.any(axis=1))
    weight = (frequency * present).astype(np.float32)
    mean = weight @ vectors / np.float32(max(weight.sum() * (1 + 1 / max(present.sum(), 1)), 1))
    return unit_rows((vectors - mean) * present[:, None])


def embed(association: list[csc_array], dimensions: int) -> Floats:
    """Return U (Σ² - σ²)^¼, where σ is the first singular value that is left out.

    This is the usual U √Σ, fading to nothing at the cut. The last axes are the least certain, and with a
    sharp cut a little more text would change every word's neighbours.
    """
    left, values = truncated_svd(association, dimensions + 1)
    squares = values**2
    vectors: Floats = left[:, :-1] * (squares[:-1] - squares[-1]) ** 0.25
    return vectors


def subword_vectors(names: list[str], vectors: Floats) -> Floats:
    """Return, for each name, the mean over its character 5-grams of the mean vector of the names with each.

    So a compound draws on its words, and a derived word on its stem.
    """
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(gram, len(numbers)) for gram in _grams(name)] for name in names]
    grams = pattern(incidence(rows, len(numbers)))
    holders, sizes = grams.sum(axis=0), np.maximum(grams.sum(axis=1), 1)[:, None]
    lone, shared = grams[:, holders == 1], grams[:, holders > 1]
    means = shared.T @ vectors / holders[holders > 1, None]
    result: Floats = (shared @ means + lone.sum(axis=1)[:, None] * vectors) / sizes
    return result


def _grams(name: str) -> list[str]:
    words = [f"<{word}>" for word in fold(name).split()]
    grams = (word[at : at + GRAM] for word in words for at in range(max(len(word) - GRAM, 0) + 1))
    return list(dict.fromkeys(grams))
