"""All that follows from the clusters' members and the shape of the tree."""

from typing import NamedTuple

from scipy.sparse import csr_array

from kb.taxonomy.hierarchy import Hierarchy
from kb.taxonomy.labels import label_nodes
from kb.taxonomy.model import Units
from kb.taxonomy.outline import build_outline
from kb.taxonomy.probability import build_hierarchy, mean_lin
from kb.util.arrays import Ints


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
