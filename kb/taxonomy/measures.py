"""Lin's similarity and its kin, read from the hierarchy. Every result is finite.

C0 is the lowest common ancestor of C1 and C2. The formulas take numbers or arrays.
"""

from typing import NamedTuple

import numpy as np

from kb.settings import Measure
from kb.taxonomy.excerpt import Clusters
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges

MEMBERSHIP_POWER = 4
"""How fast a term's probability under a cluster falls with its membership."""
MOST_MEMBERSHIP = 0.99
"""No term is the whole of its cluster."""
_PAIRS_A_BLOCK = 10_000


def lin(p_first: Floats | float, p_second: Floats | float, p_ancestor: Floats | float) -> Floats:
    """Return Lin's (1998) similarity, 2 log P(C0) / (log P(C1) + log P(C2)): Eq. 12.

    It is 1 where both nodes hold every word.

    >>> round(float(lin(0.0000189, 0.0000216, 0.00176)), 2)  # hill, coast
    0.59
    """
    own = resnik(p_first) + resnik(p_second)
    return np.where(own > 0, 2 * resnik(p_ancestor) / np.where(own > 0, own, 1), 1.0)


def resnik(p_ancestor: Floats | float) -> Floats:
    """Return Resnik's (1995) similarity, -ln P(C0)."""
    information: Floats = np.abs(np.log(p_ancestor))
    return information


def jcn(p_first: Floats | float, p_second: Floats | float, p_ancestor: Floats | float) -> Floats:
    """Return 1 / (1 + d) for Jiang and Conrath's (1997) distance d = 2 ln P(C0) - ln P(C1) - ln P(C2)."""
    return 1 / (1 + resnik(p_first) + resnik(p_second) - 2 * resnik(p_ancestor))


def lch(edges: Ints | int, height: int) -> Floats:
    """Return Leacock and Chodorow's (1998) similarity, -ln(length / 2D), both counted in nodes."""
    return np.asarray(np.log(2 * (height + 1) / (edges + 1)))


def wup(depth_first: Ints | int, depth_second: Ints | int, depth_ancestor: Ints | int) -> Floats:
    """Return Wu and Palmer's (1994) similarity, 2 depth(C0) / (depth(C1) + depth(C2)), counted in nodes."""
    return np.asarray(2 * (depth_ancestor + 1) / (depth_first + depth_second + 2))


def path(edges: Ints | int) -> Floats:
    """Return 1 over the number of nodes on the way from C1 to C2."""
    return np.asarray(1 / (edges + 1))


def node_similarity(hierarchy: Hierarchy, first: Ints, second: Ints, measure: Measure) -> Floats:
    """Return the similarities of two broadcastable arrays of nodes."""
    ancestor = hierarchy.ancestry.common_ancestor(first, second)
    p, depth = hierarchy.probability, hierarchy.depth
    match measure:
        case Measure.LIN:
            return lin(p[first], p[second], p[ancestor])
        case Measure.RESNIK:
            return resnik(p[ancestor])
        case Measure.JCN:
            return jcn(p[first], p[second], p[ancestor])
        case Measure.WUP:
            return wup(depth[first], depth[second], depth[ancestor])
        case Measure.LCH | Measure.PATH:
            edges = depth[first] + depth[second] - 2 * depth[ancestor]
            return lch(edges, hierarchy.height) if measure == Measure.LCH else path(edges)
    raise ValueError(f"The {measure} measure is not read from the hierarchy.")


class Comparison(NamedTuple):
    """For each pair of units, its best pair of senses. NaN and `NO_NODE` where a unit has no sense."""

    score: Floats
    ancestor: Ints
    first_node: Ints
    second_node: Ints


def compare(clusters: Clusters, first: Ints, second: Ints, measure: Measure) -> Comparison:
    """Compare pairs of units by their most similar clusters. Of equal ones, the stronger memberships win."""
    count = np.diff(clusters.bounds)
    known = np.flatnonzero(count[first] * count[second])
    result = Comparison(np.full(len(first), np.nan), *np.full((3, len(first)), NO_NODE))
    first, second = first[known], second[known]

    bounds = bounds_of(count[first] * count[second])
    pair = owners(bounds)
    row, column = np.divmod(np.arange(bounds[-1]) - bounds[pair], count[second][pair])
    one = clusters.node[clusters.bounds[first][pair] + row]
    other = clusters.node[clusters.bounds[second][pair] + column]
    scores = node_similarity(clusters.hierarchy, one, other, measure)

    best = _first_greatest(scores, bounds)
    result.score[known] = scores[best]
    result.ancestor[known] = clusters.hierarchy.ancestry.common_ancestor(one[best], other[best])
    result.first_node[known] = one[best]
    result.second_node[known] = other[best]
    return result


def term_lin(
    clusters: Clusters, membership: Floats, outline: Ints, first: Ints, second: Ints
) -> tuple[Comparison, Floats]:
    """Return Lin's similarity of pairs of terms that are leaves of the outline, and each leaf's probability.

    A term is a leaf under each of its clusters, with P = P(C) × membership⁴ / (its greatest membership)², so
    only a term and itself score 1. Two terms score as their best pair of leaves. `membership` goes with
    `clusters.node`, and `outline` gives each node's parent. The result numbers the leaves after the nodes.
    """
    term, membership = owners(clusters.bounds), np.minimum(membership, MOST_MEMBERSHIP)
    greatest = np.zeros(len(clusters.bounds))
    np.maximum.at(greatest, term, membership)
    share = (membership / np.sqrt(greatest[term])) ** MEMBERSHIP_POWER
    probability = clusters.hierarchy.probability[clusters.node] * share
    information, surprise, nodes = resnik(clusters.hierarchy.probability), resnik(probability), len(outline)

    # For each term and each node above it, the term's most probable leaf under that node.
    levels = [(np.arange(len(clusters.node)), clusters.node)]
    while (rising := outline[levels[-1][1]] != NO_NODE).any():
        levels.append((levels[-1][0][rising], outline[levels[-1][1][rising]]))
    leaf, node = map(np.concatenate, zip(*levels, strict=True))
    key = term[leaf] * np.int64(nodes) + node
    order = np.lexsort((clusters.node[leaf], surprise[leaf], key))
    order = order[np.diff(key[order], prepend=-1) > 0]
    key, leaf, node = key[order], leaf[order], node[order]
    bounds = key.searchsorted(np.arange(len(clusters.bounds)) * nodes)
    count = np.diff(bounds)

    result = Comparison(np.full(len(first), np.nan), *np.full((3, len(first)), NO_NODE))
    known = np.flatnonzero(count[first] * count[second])
    for pairs in (known[start : start + _PAIRS_A_BLOCK] for start in range(0, len(known), _PAIRS_A_BLOCK)):
        a, b = first[pairs], second[pairs]
        one, pair = ranges(bounds[a], count[a]), owners(bounds_of(count[a]))
        wanted = b[pair] * nodes + node[one]
        other = key.searchsorted(wanted).clip(max=len(key) - 1)
        common = key[other] == wanted
        one, other, pair = one[common], other[common], pair[common]
        scores = 2 * information[node[one]] / (surprise[leaf[one]] + surprise[leaf[other]])
        best = _first_greatest(scores, pair.searchsorted(np.arange(len(pairs) + 1)))
        result.score[pairs] = np.where(a == b, 1.0, scores[best])
        result.first_node[pairs] = nodes + leaf[one[best]]
        result.second_node[pairs] = nodes + leaf[other[best]]
        result.ancestor[pairs] = np.where(a == b, result.first_node[pairs], node[one[best]])
    return result, probability


def _first_greatest(values: Floats, bounds: Ints) -> Ints:
    """Return the place of the first greatest value in each run."""
    winners = np.flatnonzero(values == np.maximum.reduceat(values, bounds[:-1])[owners(bounds)])
    return winners[np.searchsorted(winners, bounds[:-1])]
