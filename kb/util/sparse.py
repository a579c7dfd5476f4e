"""The idioms for sparse matrices that the algorithms share."""

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges

_SIEVE_SPARE_BITS = 4


def tally(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    """Return how often each pair of a row and a column occurs."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), np.float32), places), shape)


def totals(places: Ints, values: Floats, size: int = 0) -> Floats:
    """Return the sum of the values at each place, for at least `size` places."""
    return np.bincount(places, values, size).astype(np.float64, copy=False)


def present(matrix: csr_array) -> csr_array:
    """Return 1 wherever the matrix is positive."""
    ones: csr_array = (matrix > 0).astype(np.float32)
    return ones


def sample(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """Return the matrix's value at each pair of a row and a column."""
    if not len(rows):
        return np.zeros(0, matrix.dtype)
    matrix.sum_duplicates()  # Sorts the rows, so that they are searched by bisection.
    return np.asarray(matrix[rows, columns])


def scaled(matrix: csr_array, rows: Floats | None = None, columns: Floats | None = None) -> csr_array:
    """Return the matrix with each row and each column multiplied by its factor."""
    data = matrix.data if rows is None else matrix.data * np.repeat(rows, np.diff(matrix.indptr))
    data = data if columns is None else data * columns[matrix.indices]
    return csr_array((data.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """Return the rows scaled to length 1."""
    squares = totals(owners(matrix.indptr), matrix.data**2, matrix.shape[0])
    return scaled(matrix, 1 / np.sqrt(np.where(squares > 0, squares, 1)))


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


def join(wanted: Ints, keys: Ints) -> tuple[Ints, Ints]:
    """Return the pairs of places where `wanted` equals the sorted `keys`. Few do, so a sieve comes first.

    >>> [places.tolist() for places in join(np.array([7, 3, 5]), np.array([1, 5, 5, 7]))]
    [[0, 2, 2], [3, 1, 2]]
    """
    mask = (1 << len(keys).bit_length() + _SIEVE_SPARE_BITS) - 1
    sieve = np.zeros(mask + 1, bool)
    sieve[keys & mask] = True
    likely = np.flatnonzero(sieve[wanted & mask])
    starts = np.searchsorted(keys, wanted[likely])
    counts = np.searchsorted(keys, wanted[likely], "right") - starts
    return np.repeat(likely, counts), ranges(starts, counts)
