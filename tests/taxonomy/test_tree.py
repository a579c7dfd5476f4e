import numpy as np
import pytest

from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.probability import build_hierarchy
from kb.taxonomy.tree import build_outline
from kb.util.sparse import incidence
from tests.taxonomy import literal
from tests.taxonomy.samples import random_tree


def outline_of(parent, clusters):
    return build_outline(build_hierarchy(incidence([[unit] for unit in range(clusters)], clusters), parent))


@pytest.mark.parametrize("clusters", [5, 15, 16, 23, 90, 700])
@pytest.mark.parametrize("seed", range(3))
def test_every_cluster_is_shown_under_true_ancestors_with_5_to_15_children(clusters, seed):
    parent = random_tree(seed, clusters)
    outline = outline_of(parent, clusters)
    assert set(np.bincount(outline[outline != NO_NODE])) <= {0, *range(5, 16)}
    for cluster in range(clusters):
        way = literal.ancestors(outline, cluster)
        assert way[-1] == len(parent) - 1
        assert set(way) <= set(literal.ancestors(parent, cluster))
        assert len(way) <= 6


def test_few_clusters_stand_right_under_the_root():
    assert outline_of(np.array([NO_NODE]), 1).tolist() == [NO_NODE]
    assert outline_of(np.array([3, 3, 4, 4, NO_NODE]), 3).tolist() == [4, 4, 4, NO_NODE, NO_NODE]
