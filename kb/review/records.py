"""Review decisions, and what is reported of them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

Kind = Literal["term", "node"]


class Verb(StrEnum):
    """What a row of a sheet can say. `undo` withdraws decisions, and is not kept itself."""

    ACCEPT = "accept"
    REJECT = "reject"
    LABEL = "label"
    MERGE = "merge"
    MOVE = "move"
    UNDO = "undo"


@dataclass(frozen=True)
class Decision:
    """One decision about a term, or about a node of the outline: a cluster or a topic."""

    kind: Kind
    id: str
    """A node's id, or a term's name as it was learned."""
    decision: Verb
    value: str = ""
    """The label, the term to merge into, or the ids of the clusters to move to, with spaces between."""
    lapsed: str | None = field(default=None, compare=False)
    """Why it does not apply to the present taxonomy. It is kept, and applies again when it can."""

    @property
    def renames_term(self) -> bool:
        """Whether the term `id` now goes by the name `value`."""
        return self.kind == "term" and self.decision == Verb.LABEL and not self.lapsed


@dataclass(frozen=True)
class Review:
    """All that a person has decided about a base."""

    decisions: list[Decision] = field(default_factory=list)
    """The oldest first."""
    aliases: dict[str, str] = field(default_factory=dict)
    """The `id` behind every folded name that was ever decided on or given, so old sheets stay readable."""


@dataclass(frozen=True)
class Reviewed:
    """What applying a sheet did."""

    added: list[Decision]
    withdrawn: list[Decision]
    """Undone, or superseded by an added one."""
    lapsed: list[Decision]
    decisions: int
    """How many the base now has."""
