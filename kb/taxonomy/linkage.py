"""Merge clusters into a binary tree, the two nearest at a time (Dias et al. 2006, §3.4).

Each function returns every node's parent. The clusters are the first nodes, and the root is the last.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.hierarchy import NO_NODE
from kb.util.arrays import Bools, Floats, Ints
from kb.util.sparse import pattern, row_items

_BLOCK = 512


def average_link(members: csr_array, similarity: Floats) -> Ints:
    """Merge by the mean similarity of the distinct words of two nodes (Eq. 11)."""
    inside = pattern(members).astype(bool).toarray()
    sums = np.array([_sum_rows(similarity, row) for row in inside])
    sizes = inside.sum(axis=1)
    cluster, word = inside.nonzero()

    def merge(kept: int, gone: int) -> Floats:
        nonlocal cluster, word
        shared = inside[kept] & inside[gone]
        sums[kept] += sums[gone] - _sum_rows(similarity, shared)
        inside[kept] |= inside[gone]
        sizes[kept] = inside[kept].sum()
        distinct = (cluster != gone) | ~shared[word]
        cluster, word = np.where(cluster == gone, kept, cluster)[distinct], word[distinct]
        means: Floats = np.bincount(cluster, sums[kept, word], len(sizes)) / (sizes * sizes[kept])
        return means

    between = pattern(members) @ sums.T / np.outer(sizes, sizes)
    return _agglomerate(np.maximum(between, between.T), merge)


def _sum_rows(similarity: Floats, chosen: Bools) -> Floats:
    """Add the rows one by one, since a copy of them may be as large as the matrix."""
    total = np.zeros(len(similarity))
    for row in np.flatnonzero(chosen).tolist():
        total += similarity[row]
    return total


def least_similarities(members: csr_array, similarity: Floats) -> Floats:
    """Return clusters × clusters: the least similarity between a word of one and a word of the other."""
    between = np.empty((members.shape[0],) * 2, similarity.dtype)
    for cluster in range(len(between)):
        least = reduce(np.minimum, (similarity[word] for word in row_items(members, cluster)))
        between[cluster] = np.minimum.reduceat(least[members.indices], members.indptr[:-1])
    return between


def complete_link(between: Floats) -> Ints:
    """Merge by the least similarity of two nodes' clusters. The matrix of those is overwritten."""
    return _agglomerate(between, lambda kept, gone: np.minimum(between[kept], between[gone]))


def _agglomerate(between: Floats, merge: Callable[[int, int], Floats]) -> Ints:
    """Merge greedily. `merge` joins two rows into the first, and returns its new similarities."""
    count = len(between)
    parent, node = np.full(2 * count - 1, NO_NODE), np.arange(count)
    alive = np.ones(count, dtype=bool)
    np.fill_diagonal(between, -np.inf)
    partner, best = between.argmax(axis=1), between.max(axis=1)
    for new in range(count, len(parent)):
        first = int(best.argmax())
        kept, gone = sorted((first, int(partner[first])))
        parent[node[[kept, gone]]] = new
        node[kept] = new
        alive[gone] = False
        row = np.where(alive, merge(kept, gone), -np.inf)
        row[kept] = -np.inf
        between[kept] = between[:, kept] = row
        between[:, gone] = best[gone] = -np.inf
        stale = alive & ((partner == kept) | (partner == gone) | (row >= best))
        stale[kept] = True
        partner[stale] = between[stale].argmax(axis=1)
        best[stale] = between[stale, partner[stale]]
    return parent


def centre_link(centres: Floats) -> Ints:
    """Merge by the mean dot product of two nodes' cluster centres, which is that of their means.

    Two nodes that are each other's nearest stay so whatever else merges, so each round merges all such.
    """
    means, sizes = centres.copy(), np.ones(len(centres), centres.dtype)
    count = len(sizes)
    parent, node = np.full(2 * count - 1, NO_NODE), np.arange(count)
    partner, best = np.zeros(count, np.int64), np.zeros(count, np.float32)
    stale = np.arange(count)
    while len(node) > 1:
        for start in range(0, len(stale), _BLOCK):
            rows = stale[start : start + _BLOCK]
            block = means[rows] @ means.T
            block[np.arange(len(rows)), rows] = -np.inf
            partner[rows] = block.argmax(axis=1)
            best[rows] = block[np.arange(len(rows)), partner[rows]]
        slots = np.arange(len(node))
        kept = np.flatnonzero((partner[partner] == slots) & (slots < partner))
        if not len(kept):  # Ties or rounding made a ring of nearest nodes.
            kept = np.array([best.argmax()])
        gone = partner[kept]
        new = count + np.arange(len(kept))
        parent[node[kept]] = parent[node[gone]] = new
        node[kept] = new
        count += len(kept)
        total = sizes[kept] + sizes[gone]
        means[kept] = (means[kept] * sizes[kept, None] + means[gone] * sizes[gone, None]) / total[:, None]
        sizes[kept] = total
        alive, merged = ~np.isin(slots, gone), np.isin(slots, [kept, gone])
        stale = np.flatnonzero(merged[partner][alive])
        partner = (np.cumsum(alive) - 1)[partner[alive]]
        node, means, sizes, best = node[alive], means[alive], sizes[alive], best[alive]
    return parent
