"""What is learned of is-a and definitions."""

from typing import Literal, NamedTuple

Origin = Literal["head", "pattern", "vectors"]


class Link(NamedTuple):
    """One term is a kind, or an instance, of another."""

    narrower: int
    broader: int
    score: float
    """The probability that this is right."""
    origin: Origin
    evidence: list[int]
    """The sentences that show it, the best first. A head's link names none."""


class Relations(NamedTuple):
    """Terms are numbered as in the vocabulary.

    A sentence is learned as its number in the stream, and stored as its document's number, start and end.
    """

    links: list[Link]
    """The surest first."""
    definitions: dict[int, list[int]]
    """For some terms, the sentences that define them, the best first."""
