"""The tree over the clusters, with subtree sums and lowest common ancestors in constant time."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from kb.util.arrays import Floats, Ints

NO_NODE = -1

Numbers = TypeVar("Numbers", Ints, Floats)


@dataclass(frozen=True)
class Hierarchy:
    """The whole tree, or any part of it that holds all the ancestors of its nodes."""

    parent: Ints
    """For each node, its parent. The root has `NO_NODE`."""
    probability: Floats
    """For each node, P(C): the share of all distinct clustered units that are under it (Eq. 14)."""
    depth: Ints
    """For each node, the number of edges between it and the root."""
    height: int
    """The greatest depth in the whole tree."""

    @cached_property
    def ancestry(self) -> "Ancestry":
        return Ancestry(self.parent)


class Ancestry:
    """A tree laid out in preorder, where every subtree is one run of nodes."""

    def __init__(self, parent: Ints) -> None:
        self.parent = parent
        self.children: list[list[int]] = [[] for _ in parent]
        for node, above in enumerate(parent.tolist()):
            if above != NO_NODE:
                self.children[above].append(node)
        order, depth, size = [], [0] * len(parent), [1] * len(parent)
        waiting = np.flatnonzero(parent == NO_NODE).tolist()
        while waiting:
            order.append(node := waiting.pop())
            for child in reversed(self.children[node]):
                depth[child] = depth[node] + 1
                waiting.append(child)
        for node in reversed(order):
            for child in self.children[node]:
                size[node] += size[child]
        self.order: Ints = np.array(order, dtype=np.int64)
        self.depth: Ints = np.array(depth, dtype=np.int64)
        self.place: Ints = np.argsort(self.order)
        self.end: Ints = self.place + np.array(size, dtype=np.int64)
        self._minima = _sparse_table(self.place[parent[self.order]].astype(np.int32))

    def subtree(self, node: int) -> Ints:
        """Return a node and all that are under it."""
        return self.order[self.place[node] : self.end[node]]

    def totals(self, values: Numbers) -> Numbers:
        """Return, for each node, the sum of the rows of `values` over its subtree."""
        running = np.cumulative_sum(values[self.order], axis=0, include_initial=True)
        totals: Numbers = running[self.end] - running[self.place]
        return totals

    def common_ancestor(self, first: Ints, second: Ints) -> Ints:
        """Return the lowest common ancestors of two broadcastable arrays of nodes.

        This is a range minimum query: of the nodes after one, up to the other, the parent first in preorder.
        """
        one, other = self.place[first], self.place[second]
        low, high = np.minimum(one, other), np.maximum(one, other)
        level = np.frexp(np.maximum(high - low, 1).astype(np.float32))[1] - 1
        earliest = np.minimum(
            self._minima[level, np.minimum(low + 1, high)], self._minima[level, high + 1 - (1 << level)]
        )
        return self.order[np.where(low == high, low, earliest)]


def _sparse_table(values: Ints) -> Ints:
    """Return the range minimum table, whose cell (k, i) is the least of `values[i : i + 2**k]`."""
    table = np.tile(values, (max(len(values).bit_length(), 1), 1))
    for level in range(1, len(table)):
        step = 1 << (level - 1)
        table[level, :-step] = np.minimum(table[level - 1, :-step], table[level - 1, step:])
    return table
