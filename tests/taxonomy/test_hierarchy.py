import numpy as np
import pytest

from kb.taxonomy.hierarchy import Ancestry
from tests.taxonomy import literal


@pytest.mark.parametrize("size", [1, 2, 3, 8, 17, 33])
def test_common_ancestors_in_a_tree_of_any_shape_and_numbering(size):
    random = np.random.default_rng(size)
    name = random.permutation(size)
    parent = np.full(size, -1)
    for node in range(1, size):
        parent[name[node]] = name[random.integers(node)]
    nodes = np.arange(size)
    expected = [[literal.common_ancestor(parent, first, second) for second in nodes] for first in nodes]
    assert Ancestry(parent).common_ancestor(nodes[:, None], nodes).tolist() == expected


def test_a_very_deep_tree_needs_no_recursion():
    tree = Ancestry(np.arange(-1, 4999))
    assert tree.totals(np.ones(5000, np.int64)).tolist() == list(range(5000, 0, -1))
