"""A document, as the user gave it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

TITLE_BREAK = "\n\n"


def span_in_text(title: str, start: int, end: int) -> tuple[int, int]:
    """Turn a span of a document's `content` into one of its `text`. The title is the empty span at 0.

    >>> span_in_text("Oil", 5, 9), span_in_text("Oil", 0, 3), span_in_text("", 5, 9)
    ((0, 4), (0, 0), (5, 9))
    """
    before = len(title) + len(TITLE_BREAK) if title else 0
    return max(start - before, 0), max(end - before, 0)


class Origin(NamedTuple):
    """What identifies a document that came without an id, so that a base can recognise it again."""

    path: str
    """The absolute path of its file, which no result shows. Empty for standard input."""
    digest: str
    """A hash of its content."""
    is_file: bool
    """A whole file stays the same document when it is edited. A record is known only by its content."""


@dataclass(frozen=True)
class Document:
    """One text with its identity."""

    id: str
    text: str
    title: str = ""
    source: str = ""
    """Where it came from: a file, with the line or row where it holds several documents."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Its other fields, as JSON values."""
    origin: Origin | None = field(default=None, compare=False, repr=False)
    """Set by the reader when it makes up the id."""

    @property
    def content(self) -> str:
        """The title and the text: what is learned from and searched."""
        return f"{self.title}{TITLE_BREAK}{self.text}" if self.title else self.text

    @property
    def empty(self) -> bool:
        return not (self.title.strip() or self.text.strip())
