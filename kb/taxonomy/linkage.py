"""Agglomerative clustering of clusters into a binary tree (Dias et al. 2006, §3.4).

Each function returns every node's parent. The clusters are the first nodes, and the root is the last.
"""

from functools import reduce

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from kb.taxonomy.hierarchy import NO_NODE
from kb.util.arrays import Bools, Floats, Ints
from kb.util.sparse import pattern, row_items

_BLOCK = 512


def average_link(members: csr_array, similarity: Floats) -> Ints:
    """Merge by the mean similarity of the distinct words of two nodes (Eq. 11).

    SciPy cannot do this: clusters overlap, and a word that both halves of a node hold counts once.
    """
    inside = pattern(members).astype(bool).toarray()
    sums = np.array([_sum_rows(similarity, row) for row in inside])
    sizes, count = inside.sum(axis=1), len(inside)
    cluster, word = inside.nonzero()
    between = pattern(members) @ sums.T / np.outer(sizes, sizes)
    between = np.maximum(between, between.T)
    np.fill_diagonal(between, -np.inf)
    parent, node, alive = np.full(2 * count - 1, NO_NODE), np.arange(count), np.ones(count, dtype=bool)
    partner, best = between.argmax(axis=1), between.max(axis=1)
    for new in range(count, len(parent)):
        first = int(best.argmax())
        kept, gone = sorted((first, int(partner[first])))
        parent[node[[kept, gone]]] = new
        node[kept], alive[gone] = new, False

        shared = inside[kept] & inside[gone]
        sums[kept] += sums[gone] - _sum_rows(similarity, shared)
        inside[kept] |= inside[gone]
        sizes[kept] = inside[kept].sum()
        distinct = (cluster != gone) | ~shared[word]
        cluster, word = np.where(cluster == gone, kept, cluster)[distinct], word[distinct]
        row = np.where(alive, np.bincount(cluster, sums[kept, word], count) / (sizes * sizes[kept]), -np.inf)

        row[kept] = between[:, gone] = best[gone] = -np.inf
        between[kept] = between[:, kept] = row
        stale = alive & ((partner == kept) | (partner == gone) | (row >= best))
        stale[kept] = True
        partner[stale] = between[stale].argmax(axis=1)
        best[stale] = between[stale, partner[stale]]
    return parent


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


def complete_link(similarity: Floats) -> Ints:
    """Merge by the least similarity between a cluster of one node and a cluster of the other."""
    parent = np.full(2 * len(similarity) - 1, NO_NODE)
    if len(similarity) > 1:
        merges = linkage(similarity.max() - squareform(similarity, checks=False), "complete")
        parent[merges[:, :2].astype(np.int64)] = np.arange(len(similarity), len(parent))[:, None]
    return parent


def ward_link(points: Floats, weights: Floats) -> Ints:
    """Merge weighted points by Ward's (1963) criterion, in rounds of reciprocal nearest neighbours.

    A merge costs the squared distance of the two means × w1 w2 / (w1 + w2). Inner nodes are numbered by
    rising cost. SciPy takes no weights, and its matrix of all pairs would not fit for 200,000 terms.
    """
    means, weights = points.astype(np.float32), weights.astype(np.float32)
    clusters = count = len(weights)
    parent, cost, node = np.full(2 * count - 1, NO_NODE), np.zeros(2 * count - 1), np.arange(count)
    partner, least = np.zeros(count, np.int64), np.zeros(count, np.float32)
    stale = np.arange(count)
    while len(node) > 1:
        squares = np.vecdot(means, means)
        for start in range(0, len(stale), _BLOCK):
            rows = stale[start : start + _BLOCK]
            block = squares[rows, None] + squares - 2 * means[rows] @ means.T
            block /= 1 / weights[rows, None] + 1 / weights
            block[np.arange(len(rows)), rows] = np.inf
            partner[rows], least[rows] = block.argmin(axis=1), block.min(axis=1)
        slots = np.arange(len(node))
        kept = np.flatnonzero((partner[partner] == slots) & (slots < partner))
        if not len(kept):  # Ties or rounding made a ring of nearest nodes.
            kept = np.array([least.argmin()])
        gone = partner[kept]
        new = count + np.arange(len(kept))
        cost[new] = np.maximum(least[kept], np.maximum(cost[node[kept]], cost[node[gone]]))
        parent[node[kept]] = parent[node[gone]] = new
        node[kept] = new
        count += len(kept)
        total = weights[kept] + weights[gone]
        means[kept] += (means[gone] - means[kept]) * (weights[gone] / total)[:, None]
        weights[kept] = total
        alive, merged = ~np.isin(slots, gone), np.isin(slots, [kept, gone])
        stale = np.flatnonzero((merged | merged[partner])[alive])
        partner = (np.cumsum(alive) - 1)[partner[alive]]
        node, means, weights, least = node[alive], means[alive], weights[alive], least[alive]
    order = np.concatenate([np.arange(clusters), clusters + np.argsort(cost[clusters:], kind="stable")])
    renumbered: Ints = np.append(np.argsort(order), NO_NODE)[parent[order]]
    return renumbered
