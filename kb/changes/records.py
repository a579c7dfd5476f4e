"""What changes to a base report."""

from dataclasses import dataclass, field

from kb.corpus.report import Reading
from kb.queries.records import Info
from kb.review.records import Decision

LINKED_TERMS = 10
LINKED_TOPICS = 3
"""How many links of each type a user's node gets at most, unless she says otherwise."""


@dataclass(frozen=True)
class Added:
    added: int
    updated: int
    unchanged: int
    reading: Reading = field(default_factory=Reading, compare=False)


@dataclass(frozen=True, kw_only=True)
class Built(Info):
    """The base after a build, and what was read for it."""

    reading: Reading


@dataclass(frozen=True)
class Cluster:
    id: str
    label: str
    members: list[str]


@dataclass(frozen=True)
class Differences:
    """How a taxonomy differs from the one before it."""

    new_terms: list[str]
    gone_terms: list[str]
    new_clusters: list[Cluster]
    gone_clusters: list[Cluster]
    kept_clusters: int
    """How many kept the id of the cluster that they continue."""
    lapsed: list[Decision]
    """The review decisions that do not apply."""


@dataclass(frozen=True)
class Rebuilt(Differences, Info):
    """The base after a rebuild, and what the rebuild changed."""


@dataclass(frozen=True)
class Linked:
    nodes: int
    """The user's nodes, and the documents from files, that have links."""
    mentions: int
    about: int
