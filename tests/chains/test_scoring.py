from itertools import combinations
from math import log

import numpy as np
import pytest

from kb.chains.scoring import cohesions
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy

# Clusters 0 and 1 are under node 3, which is under the root with cluster 2.
P = [0.1, 0.2, 0.7, 0.3, 1.0]
TREE = Hierarchy(np.array([3, 3, 4, 4, NO_NODE]), np.array(P), np.array([2, 2, 1, 1, 0]), 2)


def lin(first, second):
    ancestor = first if first == second else 3 if {first, second} == {0, 1} else 4
    return 2 * log(P[ancestor]) / (log(P[first]) + log(P[second]))


def scores(chains):
    return cohesions(TREE, np.arange(len(chains)).repeat(list(map(len, chains))), np.concatenate(chains))


def equation_16(chain):
    total = pairs = 0
    for first, second in combinations(chain, 2):
        for _ in range(chain.count(first)):
            for _ in range(chain.count(second)):
                total += lin(first, second)
        pairs += chain.count(first) * chain.count(second)
    return total / pairs


def test_cohesion_equals_the_literal_equation():
    random = np.random.default_rng(0)
    chains = [random.integers(3, size=random.integers(2, 9)).tolist() for _ in range(40)]
    assert scores(chains) == pytest.approx([equation_16(chain) for chain in chains])


def test_one_cluster_scores_one_and_no_pair_scores_zero():
    assert scores([[1, 1, 1], [1, NO_NODE], [NO_NODE]]).tolist() == [1, 0, 0]
