"""What follows from the tree and the clusters' members: P(C) and the mean Lin similarity."""

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.hierarchy import NO_NODE, Ancestry, Hierarchy
from kb.taxonomy.measures import resnik
from kb.util.arrays import Ints, owners


def build_hierarchy(members: csr_array, parent: Ints) -> Hierarchy:
    """Give each node its share of all distinct clustered units (Eq. 14). An empty node counts as one unit.

    A unit counts once for each of its clusters, less once where each meets the next in preorder.
    """
    tree = Ancestry(parent)
    cluster = owners(members.indptr)
    order = np.lexsort((tree.place[cluster], members.indices))
    cluster, unit = cluster[order], members.indices[order]
    again = np.flatnonzero(unit[1:] == unit[:-1])
    meetings = tree.common_ancestor(cluster[again], cluster[again + 1])
    own = np.bincount(cluster, minlength=len(parent)) - np.bincount(meetings, minlength=len(parent))
    distinct = np.maximum(tree.totals(own), 1)
    return Hierarchy(parent, distinct / distinct.max(), tree.depth, int(tree.depth.max()))


def mean_lin(hierarchy: Hierarchy, clusters: int) -> float:
    """Return the mean Lin similarity over all pairs of different clusters (Eq. 15); 0 with one cluster.

    Lin depends only on two clusters' sizes and on where they meet, so pairs are counted by size.
    """
    if clusters < 2:
        return 0.0
    information = resnik(hierarchy.probability)
    levels, level = np.unique(information[:clusters], return_inverse=True)
    own = np.zeros((len(information), len(levels)), np.int32)
    own[np.arange(clusters), level] = 1
    under = hierarchy.ancestry.totals(own).astype(np.float64)
    sums = np.add.outer(levels, levels)
    within = np.einsum("ij,ij->i", under @ (2 / np.where(sums > 0, sums, np.inf)), under)
    below = hierarchy.parent != NO_NODE
    meeting = within - np.bincount(hierarchy.parent[below], within[below], len(within))
    full = np.count_nonzero(information[:clusters] == 0)
    total = meeting[clusters:] @ information[clusters:] + full * (full - 1)
    return float(total / (clusters * (clusters - 1)))
