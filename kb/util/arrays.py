"""Names for the array types that the algorithms exchange, and the array idioms that they share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def owners(bounds: Ints) -> Ints:
    """Return the run that each item is in, where run i is items `bounds[i]` to `bounds[i + 1]`.

    >>> owners(np.array([0, 2, 2, 3])).tolist()
    [0, 0, 2]
    """
    return np.repeat(np.arange(len(bounds) - 1, dtype=np.int32), np.diff(bounds))


def bounds_of(sizes: Ints | list[int]) -> Ints:
    """Return the bounds of consecutive runs of these sizes.

    >>> bounds_of([2, 0, 1]).tolist()
    [0, 2, 2, 3]
    """
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def run_sums(values: NDArray[np.generic], bounds: Ints, dtype: type = np.int64) -> Ints:
    """Return the sum of each run of values, which is 0 for an empty run.

    >>> run_sums(np.array([1, 2, 4]), np.array([0, 2, 2, 3])).tolist()
    [3, 0, 4]
    """
    sums: Ints = np.zeros(len(bounds) - 1, dtype)
    filled = np.flatnonzero(bounds[1:] > bounds[:-1])
    sums[filled] = np.add.reduceat(values, bounds[filled], dtype=dtype)
    return sums


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Return `range(start, start + size)` for each start and size, joined.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    bounds = bounds_of(sizes)
    items: Ints = np.arange(bounds[-1]) + np.repeat(starts - bounds[:-1], sizes)
    return items


def unit_rows(vectors: Floats) -> Floats:
    """Return the rows scaled to length 1. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    scaled: Floats = vectors / np.where(lengths > 0, lengths, 1)
    return scaled


def pairs_within(runs: Ints) -> tuple[Ints, Ints]:
    """Return the places i < j of every two equal values, given in rising order.

    >>> [places.tolist() for places in pairs_within(np.array([4, 4, 4, 7, 9, 9]))]
    [[0, 0, 1, 4], [1, 2, 2, 5]]
    """
    places = np.arange(len(runs))
    later = runs.searchsorted(runs, "right") - places - 1
    return places.repeat(later), ranges(places + 1, later)
