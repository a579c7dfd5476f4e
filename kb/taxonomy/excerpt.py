"""The part of a taxonomy that concerns a few units."""

from dataclasses import dataclass

from kb.taxonomy.hierarchy import Hierarchy
from kb.taxonomy.senses import Senses
from kb.util.arrays import Floats, Ints


@dataclass(frozen=True)
class Clusters:
    """The clusters of some units, and the part of the tree above them."""

    bounds: Ints
    """The clusters of unit i are `bounds[i]` to `bounds[i + 1]`, the strongest first. It may have none."""
    node: Ints
    """For each of those, its node in `hierarchy`."""
    hierarchy: Hierarchy
    ids: list[str]
    """For each node, its public id."""
    labels: list[str]


@dataclass(frozen=True)
class Excerpt:
    """What the graph knows of the units of some texts, one row a unit. See `Units` for the columns."""

    names: list[str]
    document_frequency: Ints
    termhood: Floats
    vectors: Floats
    topic_vectors: Floats
    kind_vectors: Floats
    senses: Senses
    clusters: Clusters
    cluster_sense: Ints
    """For each of `clusters`, which of its unit's senses it belongs to."""
    centres: Floats
    """For each of `clusters`, the mean of its members' topic vectors, of length 1."""
    documents: int
    mean_lin: float
