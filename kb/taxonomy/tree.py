"""What is derived from the clusters and their tree: P(C), labels, and the outline that people browse."""

from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.hierarchy import NO_NODE, Ancestry, Hierarchy
from kb.taxonomy.labels import label_nodes
from kb.taxonomy.model import TopicEvidence, Units
from kb.taxonomy.probability import build_hierarchy, mean_lin
from kb.taxonomy.topics import key_terms
from kb.util.arrays import Floats, Ints

FEWEST_CHILDREN, MOST_CHILDREN = 5, 15
_EVEN_PARTS = 8
"""A child with more than one in so many of its parent's clusters is split, while there is room."""


class Tree(NamedTuple):
    """The fields of a `Taxonomy` that must be derived again when its members change."""

    hierarchy: Hierarchy
    labels: list[str]
    outline: Ints
    mean_lin: float
    key_terms: dict[int, Ints]


def describe_tree(
    members: csr_array,
    parent: Ints,
    units: Units,
    evidence: TopicEvidence | None = None,
    by_size: bool = True,
) -> Tree:
    """Derive P(C), labels, the outline and the mean Lin. The clusters are the first nodes, and the leaves.

    The paper's last merges add outliers, so its outline is made `by_size`.
    """
    hierarchy = build_hierarchy(members, parent)
    outline = build_outline(hierarchy, by_size)
    terms = key_terms(evidence, hierarchy, units.is_name) if evidence else {}
    labels = label_nodes(members, hierarchy, outline, units, terms)
    return Tree(hierarchy, labels, outline, mean_lin(hierarchy, members.shape[0]), terms)


def build_outline(hierarchy: Hierarchy, by_size: bool = True) -> Ints:
    """Return each node's parent in the outline; `NO_NODE` for the root and for nodes that it skips.

    Below a binary tree of 5 clusters or more, every node of the outline has 5 to 15 children, or none. They
    are found by undoing its last merges or, `by_size`, by splitting the largest.
    """
    tree = hierarchy.ancestry
    size: list[int] = tree.totals(np.array([not below for below in tree.children], np.int64)).tolist()

    priority = size if by_size else range(len(size))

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
        while shown and (parts := opened(split := max(shown, key=priority.__getitem__))):
            even = max(size[child] for child in shown) <= fitting
            if (even or len(shown) - 1 + len(parts) > MOST_CHILDREN) and len(shown) >= FEWEST_CHILDREN:
                break
            shown.remove(split)
            shown += parts
        outline[shown] = node
        waiting += shown
    return outline


def cut_tree(tree: Ancestry, priority: Ints | Floats, count: int) -> Ints:
    """Return nodes that share out all the clusters: `count` of them, or fewer if the tree allows no more.

    From the root on, the node with the highest priority gives way to its children.
    """
    cut: list[int] = []
    waiting = [(0.0, int(tree.order[0]))]
    while waiting:
        node = heappop(waiting)[1]
        if (children := tree.children[node]) and len(cut) + len(waiting) + len(children) <= count:
            for child in children:
                heappush(waiting, (-float(priority[child]), child))
        else:
            cut.append(node)
    return np.sort(cut)


def cut_through(tree: Ancestry, cut: Ints, node: int) -> Ints:
    """Return the cut that holds a node, and is otherwise as near to `cut` as it can be."""
    common = tree.common_ancestor(cut, np.array(node))
    nodes, above = [node, *cut[(common != cut) & (common != node)].tolist()], cut[common == cut]
    while len(above) and node != above[0]:
        nodes += [sibling for sibling in tree.children[tree.parent[node]] if sibling != node]
        node = int(tree.parent[node])
    return np.sort(nodes)
