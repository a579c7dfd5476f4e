"""k nearest neighbours: exact in blocks, or approximate with Faiss for large vocabularies."""

from collections.abc import Callable
from math import isqrt

import numpy as np
from scipy.sparse import csr_array, vstack

from kb.util.arrays import Floats
from kb.util.sparse import strongest

NEIGHBORS = 10
"""How many a unit keeps."""
MOST_EXACT = 40_000
"""Comparing all pairs of more vectors than this takes longer than the rest of the learning."""
_PROBES = 24
_CELL = 40
"""The vectors that train each cell of the index."""
_BLOCK = 256
_GROUPS = 512
_LEAST = 1e-6
"""A smaller similarity is rounding noise."""


def nearest(rows: Callable[[slice], Floats], size: int, count: int) -> csr_array:
    """Return each item's `count` greatest positive similarities to others, from blocks of all of them."""
    blocks = []
    for start in range(0, size, _BLOCK):
        block = rows(slice(start, start + _BLOCK))
        np.fill_diagonal(block[:, start:], 0)
        blocks.append(greatest(block, count))
    return csr_array(vstack(blocks, format="csr"))


def greatest(block: Floats, count: int) -> csr_array:
    """Return the `count` greatest positive entries of each row.

    The maxima of groups of columns bound those from below, so that few entries need sorting.
    """
    height, width = block.shape
    floor = np.full((height, 1), _LEAST, block.dtype)
    groups = min(_GROUPS, width)
    if groups > count:
        maxima = block[:, : width - width % groups].reshape(height, -1, groups).max(axis=1)
        floor = np.maximum(floor, np.partition(maxima, -count, axis=1)[:, -count, None])
    row, column = np.divmod(np.flatnonzero(block >= floor), width)
    return strongest(csr_array((block[row, column], (row, column)), block.shape), count)


def nearest_vectors(vectors: Floats, count: int) -> csr_array:
    """Return each vector's `count` greatest positive dot products with the others."""
    if len(vectors) > MOST_EXACT:
        return approximate_nearest(vectors, count)
    return nearest(lambda block: vectors[block] @ vectors.T, len(vectors), count)


def approximate_nearest(vectors: Floats, count: int) -> csr_array:
    """Search only the nearest few cells of an inverted file (Faiss). Its training is seeded."""
    import faiss

    size, width = vectors.shape
    cells = min(4 * isqrt(size), size // _CELL)
    index = faiss.IndexIVFFlat(faiss.IndexFlatIP(width), width, cells, faiss.METRIC_INNER_PRODUCT)
    index.cp.max_points_per_centroid = _CELL
    index.train(vectors)
    index.add(vectors)
    index.nprobe = _PROBES
    scores, found = index.search(vectors, count + 1)
    real = (scores >= _LEAST) & (found != np.arange(size)[:, None])
    return strongest(csr_array((scores[real], (real.nonzero()[0], found[real])), (size, size)), count)
