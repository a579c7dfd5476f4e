"""Terms, clusters and topics, as far as decisions can change them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from kb.terms.vocabulary import Form, with_name

ItemKind = Literal["term", "cluster", "topic"]
Links = dict[str, dict[str, Any]]
"""The properties of the relationships of one type that leave an item, by the id at their other end."""

PROPERTIES = (
    *("name", "accepted", "rejected", "mergedInto", "depth", "level", "key", "learnedKey", "definition"),
    *("frequency", "documentFrequency", "forms", "formFrequencies", "formKinds", "nearClusters"),
)
"""The node properties that a decision can change."""
LINKS = ("MEMBER_OF", "IS_A", "CHILD_OF", "SUBTOPIC_OF")
"""The relationships that a decision can change."""


class State(NamedTuple):
    properties: dict[str, Any]
    links: dict[str, Links]
    """For each type in `LINKS`. A link to a hidden item is kept, so that undoing can find its way back."""

    def having(self, **changes: Any) -> "State":
        """Return the state with these properties set, or taken away where the value is None."""
        return self._replace(
            properties={k: v for k, v in (self.properties | changes).items() if v is not None}
        )

    @property
    def withdrawn(self) -> bool:
        return "rejected" in self.properties or "mergedInto" in self.properties

    @property
    def forms(self) -> list[Form]:
        """A term's forms, its name among them."""
        columns = (self.properties[name] for name in ("forms", "formFrequencies", "formKinds"))
        return with_name(self.properties["name"], list(map(Form, *columns)))


@dataclass(frozen=True)
class Item:
    id: str
    kind: ItemKind
    learned: State
    now: State
    size: int = 0
    """How many distinct terms are under a cluster or a topic."""
    label_terms: dict[str, str] = field(default_factory=dict)
    """For the terms of a node's learned label that have changed: the new name, or "" if it left the node."""

    @property
    def hidden(self) -> bool:
        return self.now.withdrawn if self.kind == "term" else not self.size


class Catalog(Protocol):
    """Looks things up in a stored taxonomy, many at a time. Hidden items are found too."""

    def kinds(self, ids: Collection[str]) -> Mapping[str, ItemKind]:
        """Return the kind of each id that was learned."""

    def owners(self, keys: Collection[str]) -> Mapping[str, str]:
        """Return the id of the term that has each of these folded names or forms now."""

    def concepts(self, cells: Collection[str]) -> Mapping[str, tuple[str, str | None]]:
        """Return the name and any term's id of the imported concepts with these URIs or folded names."""

    def items(self, ids: Collection[str]) -> Mapping[str, Item]:
        """Return at least these items, where they exist, and all that is or was above them in the tree."""

    def below(self, ids: Collection[str]) -> set[str]:
        """Return the ids of all that is linked below these items."""


def form_properties(forms: list[Form]) -> dict[str, Any]:
    return {
        "forms": [form.text for form in forms],
        "formFrequencies": [int(form.frequency) for form in forms],
        "formKinds": [form.kind for form in forms],
    }
