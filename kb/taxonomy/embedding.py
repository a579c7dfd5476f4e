"""Counts to dense vectors: positive pointwise mutual information, then a truncated SVD."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from kb.taxonomy.svd import panels_of, truncated_svd
from kb.util.arrays import Floats, Ints, unit_rows

SMOOTHING = 0.75
"""The power on context frequencies, which tempers PMI's taste for rare ones (Levy et al. 2015)."""
_COLUMNS = 512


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
