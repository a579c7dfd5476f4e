"""The tree over the clusters."""

from dataclasses import dataclass
from functools import cached_property

from kb.taxonomy.ancestry import NO_NODE, Ancestry
from kb.util.arrays import Floats, Ints

__all__ = ["NO_NODE", "Hierarchy"]


@dataclass(frozen=True)
class Hierarchy:
    """The whole tree, or any part of it that holds all the ancestors of its nodes."""

    parent: Ints
    """For each node, its parent. The root has `NO_NODE`."""
    probability: Floats
    """For each node, P(C): the share of all distinct clustered units that are under it (Eq. 14)."""
    depth: Ints
    """For each node, the number of edges between it and the root."""
    height: int
    """The greatest depth in the whole tree."""

    @cached_property
    def ancestry(self) -> Ancestry:
        return Ancestry(self.parent)
