"""Decisions, proposals and thesauri, and what is reported of them."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from typing import Literal, NamedTuple

Kind = Literal["term", "node"]
Triple = tuple[str, str, str]
"""A subject, a predicate and an object, each as Turtle writes it in full."""
SEPARATOR = "; "
"""Stands between the terms or forms of a `split`."""

_ID_BYTES = 6
_ID = re.compile(f"c[0-9a-f]{{{2 * _ID_BYTES}}}")


def node_id(seed: str) -> str:
    """Return the public id of a cluster or a topic."""
    return "c" + blake2b(seed.encode(), digest_size=_ID_BYTES).hexdigest()


def is_node_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


class Verb(StrEnum):
    """What a person can decide. `undo` withdraws decisions, and is not kept itself."""

    ACCEPT = "accept"
    REJECT = "reject"
    LABEL = "label"
    MERGE = "merge"
    MOVE = "move"
    SPLIT = "split"
    ADD = "add"
    DEFINE = "define"
    BROADER = "broader"
    NOT_BROADER = "not-broader"
    UNDO = "undo"


@dataclass(frozen=True)
class Edit:
    """What a person asks for, in her words: one row of a sheet."""

    id: str
    """A term, by any of its names, or the id of a cluster or a topic."""
    decision: str
    value: str = ""


@dataclass(frozen=True)
class Decision:
    """One decision about a term, or about a node of the outline: a cluster or a topic."""

    kind: Kind
    id: str
    """A node's id, or a term's, which is the name that it was first learned under."""
    decision: Verb
    value: str = ""
    """A label, a definition, an id, the ids to move to with spaces between, or what to split off."""
    lapsed: str | None = field(default=None, compare=False)
    """Why it does not apply to the present taxonomy. It is kept, and applies again when it can."""


@dataclass(frozen=True)
class Review:
    """All that a person has decided about a base."""

    decisions: list[Decision] = field(default_factory=list)
    """The oldest first."""
    spellings: dict[str, list[str]] = field(default_factory=dict)
    """By id, the learned name and forms of each term that a decision hides, renames or splits."""
    aliases: dict[str, list[str]] = field(default_factory=dict)
    """By id, the folded labels that a term has had, so that an old sheet stays readable."""


@dataclass(frozen=True)
class Reviewed:
    """What applying decisions did."""

    added: list[Decision]
    withdrawn: list[Decision]
    """Undone, or superseded by an added one."""
    lapsed: list[Decision]
    decisions: int
    """How many the base now has."""
    revision: str = ""
    """The base's revision afterwards."""


@dataclass(frozen=True)
class Proposal:
    """Something for a person to look at. To agree, she decides `Edit(id, decision, value)`."""

    kind: str
    """One of merge and broader, or, with a thesaurus, new term, new label and unused concept."""
    id: str
    """A term's name, or the URI of an unused concept, for which there is nothing to decide."""
    decision: str
    value: str
    reason: str
    score: float
    """How sure it is, from 0 to 1."""


class IsA(NamedTuple):
    """A link between two terms, by their ids."""

    narrower: str
    broader: str
    score: float
    origin: str


class Concept(NamedTuple):
    uri: str
    name: str
    """Its preferred label, in the base's language if it has one."""
    labels: list[str]
    """All its labels in the base's language, the preferred one first."""
    broader: list[int]
    """The places of its broader concepts in the list of all."""


class Thesaurus(NamedTuple):
    concepts: list[Concept]
    """Those that are in use. A deprecated one is only in the triples."""
    triples: list[Triple]
    """Everything that the file says."""


@dataclass(frozen=True)
class Imported:
    """How a thesaurus and a base's documents meet."""

    concepts: int
    found: int
    """The concepts of which a label occurs in the documents."""
    unused: int
    new_terms: int
    """The terms that stand for no concept."""
