"""A shallow tree for people, made of some nodes of the full one."""

import numpy as np

from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.util.arrays import Ints

FEWEST_CHILDREN, MOST_CHILDREN = 5, 15
_EVEN_PARTS = 8
"""A child with more than one in so many of its parent's clusters is split, while there is room."""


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
