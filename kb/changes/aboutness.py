"""What texts are mainly about: a few terms, weighted by tf.idf, and the heaviest clusters of their mix."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.excerpt import Excerpt
from kb.taxonomy.topics import Texts, normalised
from kb.util.arrays import owners
from kb.util.sparse import scaled, tally

_DIGITS = 4


def term_weights(texts: Texts, excerpt: Excerpt) -> csr_array:
    """Return texts × the excerpt's terms: tf.idf, in rows that sum to 1."""
    counts = tally(owners(texts.bounds), texts.term, (len(texts.words), len(excerpt.names)))
    idf = np.log1p(excerpt.documents / np.maximum(excerpt.document_frequency, 1))
    return normalised(scaled(counts, columns=idf))


def heaviest(weights: csr_array, names: list[str], most: int) -> list[list[tuple[str, float]]]:
    """Return the names and weights of each row's heaviest columns."""
    order = np.lexsort((weights.indices, -weights.data, owners(weights.indptr)))
    columns, values = (
        weights.indices[order].tolist(),
        weights.data[order].astype(float).round(_DIGITS).tolist(),
    )
    return [
        [(names[columns[place]], values[place]) for place in range(start, min(end, start + most))]
        for start, end in pairwise(weights.indptr.tolist())
    ]
