"""The patterns of patterns.toml: which of them the words between two noun phrases match."""

import re
import tomllib
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np

from kb.language.tokens import Tag
from kb.util.arrays import Bools, Ints

_COMMON_CLASSES = {
    "comma": ",",
    "article": "$a|$the|DET",
    "modifiers": "ADV|ADJ|VERB|NUM|,|$and|$modifier",
}
_MEMORY = 1 << 16


class Cue(IntEnum):
    """What joins two noun phrases. Where two patterns match, the earlier cue wins."""

    SUCH_AS = 0
    """The broader term comes first: drugs such as aspirin."""
    INCLUDING = 1
    LIKE = 2
    CALLED = 3
    AND_OTHER = 4
    """From here on, the narrower term comes first: aspirin and other drugs."""
    IS_A = 5
    IS_THE = 6
    IS_BARE = 7
    """Statins are drugs."""
    DEFINED = 8
    APPOSITION = 9
    """Aspirin, a drug."""
    LIST = 10
    TITLE = 11
    """Nothing stands between them: the drug aspirin."""
    CLASSIFIER = 12
    """The same the other way round: HeLa cells."""
    NONE = 13


@dataclass(frozen=True, eq=False)
class Cues:
    """One language's patterns."""

    words: list[str]
    """The names of the tags, in their order, and then all the words of the patterns."""
    classes: dict[str, frozenset[str]]
    kinds: frozenset[str]
    namers: frozenset[str]
    noun_first: bool
    """Whether a noun that modifies another follows it, though adjectives go before."""
    expression: re.Pattern[str]

    def marks(self, name: str, word: Ints) -> Bools:
        """Return which of some places in `words` are of a class."""
        return np.array([each in self.classes[name] for each in self.words]).take(word)


@cache
def cues_of(language: str) -> Cues | None:
    """Return a language's patterns, if it has any."""
    text = (files("kb.relations") / "patterns.toml").read_text(encoding="utf-8")
    entry: dict[str, Any] | None = tomllib.loads(text).get(language)
    if entry is None:
        return None
    definitions = _COMMON_CLASSES | entry["classes"]

    def expand(choice: str) -> list[str]:
        return [
            word
            for part in filter(None, choice.split("|"))
            for word in (expand(definitions.get(part[1:], "")) if part[0] == "$" else [part])
        ]

    def element(written: str) -> str:
        choice = written.rstrip("?*")
        either = (rf"\S+/{w}" if w in Tag.__members__ else rf"{re.escape(w)}/\w+" for w in expand(choice))
        return f"(?:(?:{'|'.join(either)}) ){written[len(choice) :]}"

    patterns = {cue.name: [row.split() for row in entry.get(cue.name.lower(), [])] for cue in Cue}
    groups = [
        f"(?P<{name}>{'|'.join(''.join(map(element, row)) for row in rows)})"
        for name, rows in patterns.items()
        if rows
    ]
    choices = [each.rstrip("?*") for rows in patterns.values() for row in rows for each in row]
    words = {word for choice in [*choices, *definitions.values()] for word in expand(choice)}
    return Cues(
        words=[*Tag.__members__, *sorted(words - Tag.__members__.keys())],
        classes={
            name: frozenset(expand(f"${name}")) for name in ("a", "the", "and", "or", "of", "past", "comma")
        },
        kinds=frozenset(entry["kinds"].split()),
        namers=frozenset(entry["namers"].split()),
        noun_first=entry.get("noun_first", False),
        expression=re.compile("|".join(groups)),
    )


@lru_cache(_MEMORY)
def cue_of(cues: Cues, words: tuple[int, ...], tags: tuple[int, ...]) -> Cue:
    """Return the cue that some words make, given as places in `Cues.words`, with their tags."""
    gap = "".join(f"{cues.words[word]}/{cues.words[tag]} " for word, tag in zip(words, tags, strict=True))
    match = cues.expression.fullmatch(gap)
    return Cue[str(match.lastgroup)] if match else Cue.NONE
