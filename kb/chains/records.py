"""What the chainer and its applications return. Offsets are code points into the text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from kb.util.arrays import Ints

DIGITS = 6
"""Scores are rounded to this many decimals."""
_CHANCE_LETTERS = 3
"""A word this short is often inside another by chance, in the scripts that have case."""


class Assignment(NamedTuple):
    """One row for each mention in each of its chains, in text order. Every mention has a chain."""

    mention: Ints
    chain: Ints
    """A text's chains have higher numbers than those of the texts before it."""
    node: Ints
    """The mention's cluster in that chain, or `NO_NODE`."""

    def only(self, first: int, last: int) -> "Assignment":
        """Return the rows of one text's mentions, from `first` to `last`, as if it had been read alone."""
        own = slice(*self.mention.searchsorted([first, last]))
        chain = self.chain[own]
        return Assignment(
            self.mention[own] - first, chain - (chain.min() if len(chain) else 0), self.node[own]
        )


@dataclass(frozen=True)
class Member:
    """One term of a chain, in one sense."""

    term: str
    cluster: str | None
    """The id of the cluster that is its sense here, if the taxonomy has one."""
    mentions: list[tuple[int, int]]


@dataclass(frozen=True)
class Chain:
    """Related terms that run through a text."""

    label: str
    score: float
    cohesion: float
    """The weighted mean Lin similarity of the members' clusters (Eq. 16), or 0 with no pair of them."""
    members: list[Member]


@dataclass(frozen=True)
class Sentence:
    """One sentence of a summary."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Keyphrase:
    """A phrase of the text that says what it is about."""

    text: str
    score: float


@dataclass(frozen=True)
class Segment:
    """A run of sentences on one topic."""

    start: int
    end: int
    label: str


def label(terms: Iterable[str], size: int = 2) -> str:
    """Join the first terms that do not repeat one another.

    >>> label(["Blair", "Tony Blair", "election", "vote"])
    'Blair, election'
    >>> label(["party", "art"]), label(["oil", "oil price", "Iraq", "Iraqi"], 3)
    ('party, art', 'oil, Iraq')
    """
    chosen: dict[str, str] = {}
    for term in terms:
        key = term.lower()
        if not any(_within(key, other) or _within(other, key) for other in chosen):
            chosen[key] = term
            if len(chosen) == size:
                break
    return ", ".join(chosen.values())


def _within(part: str, whole: str) -> bool:
    return part in whole and (len(part) > _CHANCE_LETTERS or not part.islower() or part in whole.split())
