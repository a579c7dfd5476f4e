"""What texts are mainly about: a few terms and a few clusters each, weighted by tf.idf."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.chains.reading import UNKNOWN, Reading
from kb.taxonomy.excerpt import Excerpt
from kb.util import sparse
from kb.util.arrays import bounds_of, owners, ranges

_DIGITS = 4


class Aboutness(NamedTuple):
    """Each weight is a share of the weight of all the text's terms. The heaviest come first."""

    terms: list[tuple[str, float]]
    clusters: list[tuple[str, float]]
    """By id."""


def aboutness(reading: Reading, terms: int, clusters: int) -> list[Aboutness]:
    """Return at most so many terms and clusters for each text."""
    excerpt, weights = reading.excerpt, _term_weights(reading)
    by_term = _heaviest(weights, excerpt.names, terms)
    by_cluster = _heaviest(_cluster_weights(weights, excerpt), excerpt.senses.ids, clusters)
    return list(map(Aboutness, by_term, by_cluster))


def _term_weights(reading: Reading) -> csr_array:
    """Return texts × known terms: tf.idf, in rows that sum to 1."""
    excerpt, mentions = reading.excerpt, reading.mentions
    term = reading.rows[mentions.term]
    known = term != UNKNOWN
    counts = sparse.tally(
        owners(mentions.bounds)[known], term[known], (len(reading.texts), len(excerpt.names))
    )
    idf = np.log1p(excerpt.documents / np.maximum(excerpt.document_frequency, 1))
    weights = sparse.scaled(counts, columns=idf)
    totals = weights.sum(axis=1)
    return sparse.scaled(weights, rows=1 / np.where(totals > 0, totals, 1))


def _cluster_weights(weights: csr_array, excerpt: Excerpt) -> csr_array:
    """Return texts × nodes: each term gives its weight to the sense that lies nearest the text's centroid."""
    senses, centroids = excerpt.senses, weights.astype(np.float32) @ excerpt.topic_vectors
    counts = np.diff(senses.bounds)[weights.indices]
    entry = owners(bounds_of(counts))  # For each candidate sense, its entry in `weights`.
    sense, text = ranges(senses.bounds[weights.indices], counts), owners(weights.indptr)[entry]
    closeness = np.einsum("ij,ij->i", excerpt.centres[sense], centroids[text])
    nearest = np.lexsort((-closeness, entry))[bounds_of(counts)[:-1][counts > 0]]
    places = text[nearest], senses.node[sense[nearest]]
    return csr_array((weights.data[entry[nearest]], places), (weights.shape[0], len(senses.ids)))


def _heaviest(weights: csr_array, names: list[str], most: int) -> list[list[tuple[str, float]]]:
    order = np.lexsort((weights.indices, -weights.data, owners(weights.indptr)))
    columns, values = weights.indices[order].tolist(), weights.data[order].round(_DIGITS).tolist()
    return [
        [(names[columns[place]], values[place]) for place in range(start, min(end, start + most))]
        for start, end in pairwise(weights.indptr.tolist())
    ]
