"""What is derived from the clusters and their tree: P(C), labels, and the outline that people browse."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.labels import label_nodes
from kb.taxonomy.model import Units
from kb.taxonomy.probability import build_hierarchy, mean_lin
from kb.util.arrays import Ints

FEWEST_CHILDREN, MOST_CHILDREN = 5, 15
_EVEN_PARTS = 8
"""A child with more than one in so many of its parent's clusters is split, while there is room."""


class Tree(NamedTuple):
    """The fields of a `Taxonomy` that must be derived again when its members change."""

    hierarchy: Hierarchy
    labels: list[str]
    outline: Ints
    mean_lin: float


def describe_tree(members: csr_array, parent: Ints, units: Units) -> Tree:
    """Derive P(C), labels, the outline and the mean Lin. The clusters are the first nodes, and the leaves."""
    hierarchy = build_hierarchy(members, parent)
    outline = build_outline(hierarchy)
    labels = label_nodes(members, hierarchy, outline, units)
    return Tree(hierarchy, labels, outline, mean_lin(hierarchy, members.shape[0]))


def build_outline(hierarchy: Hierarchy) -> Ints:
    """Return each node's parent in the outline; `NO_NODE` for the root and for nodes that it skips.

    Below a binary tree of 5 clusters or more, every node of the outline has 5 to 15 children, or none.
    """
    tree = hierarchy.ancestry
    size: list[int] = tree.totals(np.array([not below for below in tree.children], np.int64)).tolist()

    def opened(node: int) -> list[int]:
        """Return the node's children, each replaced by its clusters if it has too few of them."""
        shown = []
        for child in tree.children[node]:
            shown += opened(child) if size[child] < FEWEST_CHILDREN and tree.children[child] else [child]
        return shown

    outline = np.full(len(size), NO_NODE)
    waiting = [int(tree.order[0])]
    while waiting:
        shown = opened(node := waiting.pop())
        fitting = max(MOST_CHILDREN, size[node] / _EVEN_PARTS) if size[node] > MOST_CHILDREN else 1
        while shown and (parts := opened(largest := max(shown, key=size.__getitem__))):
            enough = size[largest] <= fitting or len(shown) - 1 + len(parts) > MOST_CHILDREN
            if enough and len(shown) >= FEWEST_CHILDREN:
                break
            shown.remove(largest)
            shown += parts
        outline[shown] = node
        waiting += shown
    return outline
