"""The default similarity: one vector for each unit, blended from several kinds of evidence."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from kb.taxonomy.counting import count_cooccurrences
from kb.taxonomy.embedding import centred, embed, ppmi
from kb.taxonomy.encoder import Encoder
from kb.taxonomy.spelling import spelling_vectors
from kb.taxonomy.svd import principal_axes
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.arrays import Floats, unit_rows
from kb.util.workers import Workers

DIMENSIONS = 144
TOPIC_DIMENSIONS = 64
KIND_DIMENSIONS = 64

WIDE = tuple(120 // (distance + 2) for distance in range(1, 20))
"""The weight of a context word at each distance. A wide window tells what a unit has to do with."""
WIDE_DIMENSIONS = 160
NARROW = (3, 2, 1)
"""A narrow window tells what kind of thing it is, ..."""
NARROW_DIMENSIONS = 80
NOUN_CONTEXT = 0.6
"""... and there the verbs and adjectives say more than other units do."""
NARROW_SHARE = 0.4
NARROW_EVIDENCE = 12
"""It sees few words, so it has only half its share in a unit that occurs this often."""
PASSAGE_SHARE = 0.75
"""The rest of a topic vector is the unit's own, which is all there is when the corpus is one passage."""
MOST_CONTEXTS = 50_000
"""Rarer context words cost much memory and tell little."""
ENCODED_DIMENSIONS = 256
"""An encoder knows more than `DIMENSIONS` can hold."""
CORPUS_ODDS = 0.03
"""The corpus's weight against an encoder's is this × ln(1 + frequency) × (its tokens a word)²."""


class Vectors(NamedTuple):
    """See `Units`."""

    vectors: Floats
    topic_vectors: Floats
    kind_vectors: Floats


def learn_vectors(vocabulary: Vocabulary, stream: Stream, passages: csr_array, workers: Workers) -> Vectors:
    """Return the units' vectors, given their counts in passages × units."""
    frequency, units = vocabulary.frequency, len(vocabulary.names)
    shape = units, units + min(len(vocabulary.contexts), MOST_CONTEXTS)

    def view(association: list[csc_array], dimensions: int) -> Floats:
        return centred(embed(association, dimensions), frequency)

    with ThreadPoolExecutor(workers.count) as pool:
        wide = pool.submit(
            view, ppmi(_with_selves(count_cooccurrences(stream, shape, WIDE, workers))), WIDE_DIMENSIONS
        )
        near = ppmi(count_cooccurrences(stream, shape, NARROW, workers))
        for panel in near:
            panel.data[: panel.indptr[units]] *= NOUN_CONTEXT
        narrow = pool.submit(view, near, NARROW_DIMENSIONS)
        topical = pool.submit(view, ppmi(passages.T.tocsr()), TOPIC_DIMENSIONS)
    share = NARROW_SHARE * frequency / (frequency + NARROW_EVIDENCE)
    vectors = blend(wide.result(), narrow.result(), share[:, None], DIMENSIONS)
    vectors = centred(vectors + spelling_vectors(vocabulary.names, vectors), frequency)
    topics = blend(vectors, topical.result(), PASSAGE_SHARE, TOPIC_DIMENSIONS)
    return Vectors(vectors, topics, centred(narrow.result()[:, :KIND_DIMENSIONS], np.ones_like(frequency)))


def _with_selves(counts: csr_array) -> csr_array:
    """Count each unit once as its own context, so that in a tiny corpus two that meet have one in common."""
    rows = np.flatnonzero(np.diff(counts.indptr)).astype(counts.indices.dtype)
    selves = csr_array((np.full(len(rows), WIDE[0], counts.dtype), (rows, rows)), counts.shape)
    total: csr_array = counts + selves
    return total


def add_encoder(learned: Vectors, vocabulary: Vocabulary, encoder: Encoder) -> Vectors:
    """Blend in an encoder's vectors. A word that it must spell out in pieces is one that it hardly knows."""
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
