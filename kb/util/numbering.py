"""Give things numbers: small ones by first appearance, or 64-bit ones that no run or machine changes."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from hashlib import blake2b
from itertools import count
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from kb.util.arrays import Ints

Hashes: TypeAlias = NDArray[np.uint64]
Item = TypeVar("Item", bound=Hashable)

_ODD = np.uint64(0x9E3779B97F4A7C15)


def number(items: Sequence[Item]) -> tuple[list[Item], Ints]:
    """Return the distinct items, and each item's place among them.

    >>> number(["b", "a", "b"])
    (['b', 'a'], array([0, 1, 0], dtype=int32))
    """
    places: defaultdict[Item, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, items), np.int32, len(items))
    return list(places), numbers


def compact(numbers: Ints, size: int) -> tuple[Ints, Ints]:
    """Return the distinct numbers, all below `size`, and each number's place among them. Sorts nothing."""
    used = np.zeros(size, bool)
    used[numbers] = True
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1).take(numbers)


def hash_words(words: Iterable[str]) -> Hashes:
    """Return a hash of each word."""
    return np.frombuffer(b"".join([blake2b(word.encode(), digest_size=8).digest() for word in words]), "<u8")


def mix(first: Hashes, second: Hashes | Ints) -> Hashes:
    """Return a hash of each ordered pair."""
    mixed: Hashes = (first * _ODD + second.astype(np.uint64)) * _ODD
    mixed ^= mixed >> np.uint64(29)
    return mixed


def find(table: Ints, hashes: Ints) -> Ints:
    """Return each hash's place in the sorted table, or -1."""
    if not len(table):
        return np.full(len(hashes), -1)
    places = np.minimum(np.searchsorted(table, hashes), len(table) - 1)
    return np.where(table[places] == hashes, places, -1)
