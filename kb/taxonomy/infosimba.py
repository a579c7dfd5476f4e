"""The paper's similarity: SCP context vectors, compared by InfoSimBA (Dias et al. 2006, Eq. 1 and 5)."""

import numpy as np
from scipy.sparse import csr_array, eye_array

from kb.taxonomy.model import ContextVectors
from kb.util.arrays import Floats, Ints, owners
from kb.util.sparse import strongest

CONTEXT_WORDS = 10
WINDOW = (1,) * 19
"""Two units co-occur when they are at most 19 words apart."""
_BLOCK = 256


def context_vectors(counts: csr_array, frequency: Ints, weight: Floats) -> ContextVectors:
    """Give each unit the 10 others with the highest SCP, p(w1, w2)² / (p(w1) p(w2)), with their weights.

    SCP is capped at 1, and is 1 for a unit with itself.
    """
    row, column = owners(counts.indptr), counts.indices
    other = row != column
    row, column, together = row[other], column[other], counts.data[other].astype(np.float64)
    values = np.minimum(together**2 / (frequency[row].astype(np.float64) * frequency[column]), 1)
    scp = csr_array((values, (row, column)), counts.shape)
    chosen = strongest(scp, CONTEXT_WORDS)
    weights = csr_array((weight[chosen.indices], chosen.indices, chosen.indptr), counts.shape)
    return ContextVectors(weights, scp + eye_array(counts.shape[0], format="csr"))


def infosimba(contexts: ContextVectors, first: Ints, second: Ints) -> Floats:
    """Return A / (B1 B2 + A) for each pair of units, where A = X1 S X2ᵀ and B = √(X S Xᵀ).

    Only these units' rows of X are read, and the rows of S for their context words.
    """
    units, places = np.unique(np.concatenate([first, second]), return_inverse=True)
    norms = np.sqrt(_products(contexts, units, units))[places].reshape(2, -1)
    return _ratio(_products(contexts, first, second), norms[0] * norms[1])


def infosimba_matrix(contexts: ContextVectors) -> Floats:
    """Return InfoSimBA for all pairs of units."""
    units = np.arange(contexts.weights.shape[0])
    norms = np.sqrt(_products(contexts, units, units))
    matrix = np.empty((len(units), len(units)), np.float32)
    for start in range(0, len(units), _BLOCK):
        block = slice(start, start + _BLOCK)
        spread = (contexts.weights[block] @ contexts.scp).T.toarray(order="C")
        lower = _ratio(contexts.weights[start:] @ spread, np.outer(norms[start:], norms[block]))
        matrix[start:, block] = lower
        matrix[block, start:] = lower.T
    return matrix


def _products(contexts: ContextVectors, first: Ints, second: Ints) -> Floats:
    """Return X1 S X2ᵀ for each pair, as a sum over the pairs of their context words."""
    one, other = contexts.weights[first], contexts.weights[second]
    pair = owners(one.indptr)
    terms = other[pair]
    if not terms.nnz:
        return np.zeros(len(first))
    left = owners(terms.indptr)
    scp = contexts.scp[one.indices[left], terms.indices]
    return np.bincount(pair[left], one.data[left] * terms.data * scp, len(first)).astype(np.float64)


def _ratio(shared: Floats, norms: Floats) -> Floats:
    total = norms + shared
    return shared / np.where(total > 0, total, 1)
