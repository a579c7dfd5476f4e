"""What a base consists of.

A base is a list of parts. A part is a set of nodes that carry its id. The manifest, on the base's one
`KbBase` node, names the live parts, so replacing it switches the whole base at once.
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from kb.errors import FormatError, InputError
from kb.settings import Linkage, Method, Settings

FORMAT = 2
_LONGEST_NAME = 100


@dataclass
class Part:
    id: str
    kind: str
    facts: dict[str, Any] = field(default_factory=dict)
    """A few JSON values that readers need before their first query. Never another part's id."""
    nodes: int = 0
    edges: int = 0
    """How many relationships join two of its own nodes."""
    edits: int = 0
    """How many times it has been changed in place."""


@dataclass
class Manifest:
    name: str
    format: int = FORMAT
    """Earlier than `FORMAT` until the base is migrated."""
    revision: str = ""
    """New with every change. Empty until the base is first published."""
    settings: Settings = field(default_factory=Settings)
    language: str = ""
    parts: list[Part] = field(default_factory=list)
    documents: int = 0
    next_number: int = 0
    """The number that the next stored document gets."""
    added: int = 0
    """How many documents came since the taxonomy was learned."""
    removed: list[int] = field(default_factory=list)
    """The numbers of the documents that went since then, which learned parts may still mention."""
    generation: int = 0
    """How many times the taxonomy has been learned."""
    learned_at: str = ""
    source_query: str | None = None
    """The Cypher that read the documents from the user's own nodes."""

    def all(self, kind: str) -> list[Part]:
        """Return the parts of a kind, the oldest first."""
        return [part for part in self.parts if part.kind == kind]

    def find(self, kind: str) -> Part | None:
        """Return the newest part of a kind."""
        return next(reversed(self.all(kind)), None)

    def part(self, kind: str) -> Part:
        """Return the newest part of a kind that every base has."""
        return self.all(kind)[-1]

    def encode(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def decode(cls, text: str) -> "Manifest":
        values = {"format": 1} | json.loads(text)
        settings = values["settings"]
        values["settings"] = Settings(
            **settings
            | {
                "method": Method(settings["method"]),
                "linkage": Linkage(settings["linkage"]),
                "stop_terms": tuple(settings["stop_terms"]),
                "keep_terms": tuple(settings["keep_terms"]),
            }
        )
        values["parts"] = [Part(**part) for part in values["parts"]]
        return cls(**values)


def check_format(version: object, what: str) -> None:
    """Refuse a stored format that this release does not know."""
    if version not in range(1, FORMAT + 1):
        raise FormatError(
            f"{what} is in format {version}, and this release of kb knows formats up to {FORMAT}. "
            "Open it with the release that wrote it, or a later one."
        )


def check_name(name: str) -> str:
    """Refuse a base name that could not be typed or shown."""
    if not (name.strip() and name.isprintable() and len(name) <= _LONGEST_NAME):
        raise InputError(f"A base's name is 1 to {_LONGEST_NAME} printable characters, such as news.")
    return name
