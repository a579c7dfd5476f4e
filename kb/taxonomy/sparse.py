"""Idioms for sparse matrices."""

import numpy as np
from scipy.sparse import csr_array

from kb.arrays import Ints, bounds_of, owners


def strongest(matrix: csr_array, count: int) -> csr_array:
    """Return the matrix with only the `count` greatest entries of each row. Of equals, the first stay."""
    row, kept = owners(matrix.indptr), np.ones(matrix.nnz, bool)
    for crowded in np.flatnonzero(np.diff(matrix.indptr) > count).tolist():
        own = slice(*matrix.indptr[crowded : crowded + 2])
        kept[own][np.lexsort((matrix.indices[own], -matrix.data[own]))[count:]] = False
    return csr_array((matrix.data[kept], (row[kept], matrix.indices[kept])), matrix.shape)


def incidence(groups: list[list[int]], columns: int) -> csr_array:
    """Return groups × columns: true for each group's items."""
    items = np.array([item for group in groups for item in sorted(group)], dtype=np.int32)
    bounds = bounds_of([len(group) for group in groups])
    return csr_array((np.ones(len(items), dtype=bool), items, bounds), (len(groups), columns))


def pattern(matrix: csr_array) -> csr_array:
    """Return 1 for each stored entry, even one that is zero."""
    return csr_array((np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr), matrix.shape)


def row_items(matrix: csr_array, row: int) -> Ints:
    """Return the columns of one row's stored entries."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
