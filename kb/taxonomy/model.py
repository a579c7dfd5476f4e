"""Everything that is learned about a corpus's nominal units."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scipy.sparse import csr_array

from kb.taxonomy.hierarchy import Hierarchy
from kb.taxonomy.sense_induction import InducedSenses
from kb.terms.vocabulary import Form
from kb.util.arrays import Bools, Floats, Ints, unit_rows


@dataclass(frozen=True)
class Units:
    """The nominal units, one row each."""

    names: list[str]
    forms: list[list[Form]]
    frequency: Ints
    document_frequency: Ints
    weight: Floats
    """tf.idf × density (Eq. 4)."""
    termhood: Floats
    """How characteristic of the corpus the unit is, from 0 to 1."""
    vectors: Floats
    """Rows of length 1, whose dot product is the default distributional similarity."""
    topic_vectors: Floats
    """Rows of length 1, close for units that occur in the same passages."""
    kind_vectors: Floats
    """Rows of length 1, close for units that stand beside the same words: things of one kind."""
    is_name: Bools
    """Whether the unit is a proper name. None is, in a base that was learned in format 1."""
    homographs: Mapping[int, list[str]] = field(default_factory=dict)
    """See `Vocabulary`."""


@dataclass(frozen=True)
class ContextVectors:
    """What InfoSimBA needs to compare any two units (Eq. 5). Both are units × units."""

    weights: csr_array
    """X: each unit's context words, with their weights."""
    scp: csr_array
    """S: the symmetric conditional probability of each co-occurring pair."""


class TopicModel(NamedTuple):
    """The space in which passages are compared with clusters."""

    mean: Floats
    axes: Floats
    """The principal axes of the corpus's passages, each as long as their spread along it.

    This is the opposite of whitening: the directions that divide the corpus most count for the most.
    """
    least_density: float
    """A text with less evidence per word than this fits no topic."""

    def project(self, vectors: Floats) -> Floats:
        """Return topic vectors in this space, with length 1."""
        return unit_rows((unit_rows(vectors) - self.mean) @ self.axes)


class TopicEvidence(NamedTuple):
    """What the corpus's passages say of each cluster, one row a cluster."""

    weights: Floats
    """How much the cluster counts in a text's mix, from 0 to 1."""
    directions: Floats
    """The mean of its passages in the topic space, with length 1."""
    mass: Floats
    """The sum of its shares of passages."""
    counts: csr_array
    """Clusters × units: that sum over the passages that hold the unit."""


@dataclass(frozen=True)
class Taxonomy:
    """Units, their overlapping clusters, and the tree over those. Cluster i is node i of the tree."""

    units: Units
    documents: int
    """The number of documents, or passages, that `document_frequency` counts in."""
    neighbors: csr_array
    """Units × units: each unit's similarity to its nearest few."""
    poles: csr_array
    """Clusters × units: true for the units of the pole that seeds the cluster."""
    members: csr_array
    """Clusters × units: the membership (Eq. 10) of each member."""
    hierarchy: Hierarchy
    labels: list[str]
    """For each node, what it is about."""
    outline: Ints
    """For each node, its parent in the shallow tree that people browse, which holds every cluster.

    The root, and a node that the outline skips, have `NO_NODE`.
    """
    mean_lin: float
    """The mean Lin similarity over pairs of clusters (Eq. 15)."""
    contexts: ContextVectors | None
    """Present with the paper's method."""
    near: csr_array | None = None
    """Clusters × units: each unit's membership in the next best clusters. Only Lin reads it."""
    topic_model: TopicModel | None = None
    evidence: TopicEvidence | None = None
    """What the passages say of each cluster. The tree and its labels are made from it."""
    key_terms: dict[int, Ints] = field(default_factory=dict)
    """For the nodes that many passages are about, the units that mark those passages, the best first."""
    senses: InducedSenses | None = None
    """Absent with the paper's method, where each of a unit's clusters is a sense."""
