"""The paper's score of a chain."""

import numpy as np

from kb.settings import Measure
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.measures import node_similarity
from kb.util.arrays import Floats, Ints, pairs_within


def cohesions(hierarchy: Hierarchy, chain: Ints, node: Ints) -> Floats:
    """Return Eq. 16 for each chain, given the chain and the cluster of each word.

    That is the mean of Lin(Ci, Cj) over the pairs of words, weighted by card(Ci) × card(Cj), where card(C)
    counts the chain's words in C. A chain with no pair scores 0.
    """
    chains, nodes = chain.max(initial=-1) + 1, len(hierarchy.parent)
    keys, card = np.unique_counts((chain * nodes + node)[node != NO_NODE])
    owner, cluster = np.divmod(keys, nodes)
    shared = np.flatnonzero(card > 1)
    one, other = (np.append(places, shared) for places in pairs_within(owner))
    product = card[one] * card[other]
    weight = product * np.where(one == other, (product - card[one]) // 2, product)
    lin = node_similarity(hierarchy, cluster[one], cluster[other], Measure.LIN)
    total, pairs = np.bincount(owner[one], weight * lin, chains), np.bincount(owner[one], weight, chains)
    return total / np.maximum(pairs, 1)
