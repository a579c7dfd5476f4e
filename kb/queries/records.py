"""What questions about a base and its taxonomy return. Field names are those of the JSON."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from kb.corpus.fields import Field


@dataclass(frozen=True)
class Info:
    name: str
    language: str
    method: str
    linkage: str
    encoder: str | None
    documents: int
    units: int
    clusters: int
    hierarchy_nodes: int
    height: int
    """The greatest depth of a node."""
    learned_at: str
    added: int
    """Documents added since the taxonomy was learned."""
    removed: int
    dictionary: dict[str, Any] | None
    saved_chains: int
    decisions: int
    revision: str
    fields: list[Field] | None
    """What the documents can be picked and grouped by. None in a list of bases."""


@dataclass(frozen=True)
class Neighbor:
    term: str
    score: float


@dataclass(frozen=True)
class Example:
    document: str
    source: str
    text: str
    start: int
    end: int
    """The sentence is the document's `text[start:end]`, which is empty if it is the title."""


@dataclass(frozen=True)
class Sense:
    """One meaning of a term."""

    cluster: str | None
    """The strongest of its `clusters`, which `membership`, `members` and `accepted` describe."""
    label: str
    membership: float
    members: list[str]
    accepted: bool
    clusters: list[str]
    share: float | None
    """Of the term's mentions. None where senses were not induced, and each cluster stands for one."""
    examples: list[Example]


@dataclass(frozen=True)
class Relation:
    """One term is a kind, or an instance, of another."""

    narrower: str
    broader: str
    score: float
    """The probability that this is right."""
    origin: str
    """`head`, `pattern` or `vectors` if it was learned, and else `thesaurus` or `review`."""
    evidence: list[Example]


@dataclass(frozen=True)
class Relative:
    """The other end of one of a term's relations."""

    term: str
    score: float
    origin: str
    evidence: list[Example]


@dataclass(frozen=True)
class Term:
    term: str
    frequency: int
    forms: list[str]
    senses: list[Sense]
    neighbors: list[Neighbor]
    examples: list[Example]
    accepted: bool
    broader: list[Relative]
    narrower: list[Relative]
    """The surest few, ..."""
    narrower_count: int
    """... of this many."""
    definitions: list[Example]
    """A reviewer's comes first, with the source "review" and no document."""


@dataclass(frozen=True)
class RankedTerm:
    term: str
    frequency: int
    score: float
    accepted: bool
    is_name: bool


@dataclass(frozen=True)
class TreeNode:
    """A node of the outline. One with `members` is a cluster."""

    id: str
    label: str
    parent: str | None
    level: int
    probability: float
    children: int
    members: list[str]
    accepted: bool
    share: float | None = None
    """Its mean weight in the documents, if that was asked for and the base has learned it."""


@dataclass(frozen=True)
class Node:
    """A hierarchy node, as the reason for a score."""

    id: str
    label: str
    probability: float
    depth: int
    """The edges between it and the root, in the binary hierarchy of which the outline shows a part."""


class Similarity(NamedTuple):
    """The score of two words, with the senses that gave it and their lowest common ancestor."""

    a: str
    b: str
    score: float | None
    measure: str
    ancestor: Node | None = None
    a_sense: Node | None = None
    b_sense: Node | None = None


@dataclass(frozen=True)
class Unit:
    """One mention of a nominal unit."""

    term: str
    start: int
    end: int


@dataclass(frozen=True)
class Topic:
    id: str
    label: str
    terms: list[str]
    documents: int
    """How many documents have it as their first topic."""
    share: float
    """Its mean weight in the documents."""
    by: dict[str, float] | None = None
    """For each value of a field, that mean over the documents with the value."""


@dataclass(frozen=True)
class TopicWeight:
    id: str
    label: str
    weight: float


@dataclass(frozen=True)
class DocumentTopics:
    id: str
    title: str
    fields: dict[str, Any]
    topics: list[TopicWeight]
    """The heaviest first. The weights sum to 1, and a document that fits no topic has none."""
    text: str | None = None
    """Given for a document that was asked for by id."""


@dataclass(frozen=True)
class UnitSense(Unit):
    """A mention with its sense."""

    sense: int | None
    """Its place in the term's `senses`, or None if the base does not know the term."""


@dataclass(frozen=True)
class Finding:
    """The result of testing one invariant."""

    invariant: str
    violations: int
