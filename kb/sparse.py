"""Idioms for sparse data: counting pairs, and finding them again."""

import numpy as np
from scipy.sparse import csr_array

from kb.arrays import Floats, Ints, owners, ranges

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
