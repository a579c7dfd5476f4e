"""What a search asks for and what it returns."""

from dataclasses import dataclass, field
from enum import StrEnum


class Over(StrEnum):
    """What documents and queries are made of."""

    WORDS = "words"
    CONCEPTS = "concepts"


@dataclass(frozen=True)
class Highlight:
    """A word of a snippet that explains its hit. Offsets are code points in the snippet."""

    start: int
    end: int
    term: str | None
    """The entry of `Hit.matched` that the word stands for, or None if it is only related to the query."""


@dataclass(frozen=True)
class Hit:
    """One document found. A search without snippets gives only its id, its score and `related`."""

    id: str
    score: float
    title: str = ""
    source: str = ""
    snippet: str = ""
    matched: list[str] = field(default_factory=list)
    """The query's words that the document has. Over concepts, each is followed by its concept's name."""
    highlights: list[Highlight] = field(default_factory=list)
    related: bool = False
    """Whether the document has none of the query's words, and only words that go with them."""
    start: int = 0
    end: int = 0
    """The snippet's sentence is the document's `text[start:end]`, which is empty if it is the title."""


@dataclass(frozen=True)
class Results:
    """The answer to one query."""

    hits: list[Hit]
    """The best first."""
    unknown: list[str]
    """The query's words that match no document."""
    matches: int = 0
    """How many documents have a word of the query and pass its conditions. Related hits do not count."""
    did_you_mean: str | None = None
    """The query with its misspelt words corrected, if it seems to have any."""


@dataclass(frozen=True)
class Span:
    """A stretch of a document's `text`, in code points."""

    id: str
    start: int
    end: int


@dataclass(frozen=True)
class Via:
    """The way that led to a passage."""

    terms: list[str]
    """The name that it shares with `passage`, or else the question's words that it has."""
    passage: Span | None = None
    """The passage before it on the way from the question, if it was not found directly."""


@dataclass(frozen=True)
class Passage:
    """A stretch of a document that helps to answer a question."""

    id: str
    """The document's."""
    start: int
    end: int
    text: str
    """The document's `text[start:end]`."""
    score: float
    """The estimated probability that the answer needs it."""
    via: Via
    title: str = ""
    source: str = ""
