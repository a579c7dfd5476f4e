from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from kb.taxonomy.probability import build_hierarchy, mean_lin
from kb.util.sparse import incidence
from tests.taxonomy import literal
from tests.taxonomy.samples import random_clusters, random_tree, rows_of


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("words", [6, 24])
def test_probabilities_and_mean_lin_equal_equations_14_and_15(seed, words):
    members, parent = random_clusters(seed, words=words), random_tree(seed)
    clusters, nodes = rows_of(members), range(len(parent))
    hierarchy = build_hierarchy(members, parent)
    assert hierarchy.probability.tolist() == [literal.probability(clusters, parent, node) for node in nodes]
    assert hierarchy.depth.tolist() == [len(literal.ancestors(parent, node)) - 1 for node in nodes]
    pairs = combinations(range(len(clusters)), 2)
    expected = mean(literal.lin(clusters, parent, *pair) for pair in pairs)
    assert mean_lin(hierarchy, len(clusters)) == pytest.approx(expected)


def test_an_emptied_cluster_keeps_a_finite_information():
    hierarchy = build_hierarchy(incidence([[0, 1, 2, 3], []], 9), np.array([2, 2, -1]))
    assert hierarchy.probability.tolist() == [1, 1 / 4, 1]
