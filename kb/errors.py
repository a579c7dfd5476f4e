"""The errors that `kb` raises. Each message is one line: what happened, and what mends it.

The library knows no surface. An error or a note names the cure as Python would, between backticks: a
keyword argument as `update=True`, and an operation as `rebuild()`, in a sentence of its own. The command
line and the HTTP service each say that in their own terms.
"""

import re
from collections.abc import Callable, Collection
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")

LONGEST_QUOTED = 80
"""The most characters of a user's input that a message repeats."""

ADVICE = re.compile(
    r""" "[^"]*"  # A user's own text is passed over.
    | `(?P<keyword> \w+=[^`]+ )`
    | `(?P<function> [\w.]+ (?:\(\)\.\w+)? ) \( (?P<arguments> [^`]* ) \)`""",
    re.VERBOSE,
)


class KbError(Exception):
    """A failure that the user can act on."""


class InputError(KbError):
    """A file, a text or an argument cannot be used."""


class LimitError(InputError):
    """An input is past one of the stated limits."""


class NotFoundError(KbError):
    """There is no such base, term, cluster, document or dictionary."""


class ConflictError(KbError):
    """The change would overwrite something, or another command is changing the base."""


class FormatError(KbError):
    """A base or a dump is in a format that this release does not know."""


class UnavailableError(KbError):
    """Neo4j cannot be reached, started or used."""


class MissingExtraError(KbError):
    """A feature needs packages that are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)

    def __str__(self) -> str:
        feature, extra = self.args
        return f"{feature} needs the \"{extra}\" extra. In kb's source folder, run: pip install '.[{extra}]'"


def without_calls(message: str) -> str:
    """Drop the closing advice to call an operation, for a service's client, who cannot.

    >>> without_calls('"a. `b()`" has no dictionary. Load one with `load_synonyms(PATH)`.')
    '"a. `b()`" has no dictionary.'
    """
    call = next((found for found in ADVICE.finditer(message) if found["function"]), None)
    end = message.rfind(". ", 0, call.start()) if call else -1
    return message if end < 0 else message[: end + 1]


def quoted(text: str) -> str:
    """Put a user's text in quotes, on one short line. It loses its middle, so a path keeps its name."""
    half = LONGEST_QUOTED // 2
    short = text if len(text) <= LONGEST_QUOTED else f"{text[:half]}…{text[-half:]}"
    return f'"{" ".join(short.split())}"'


def first_few(items: Collection[Item], most: int, show: Callable[[Item], str] = str) -> str:
    """List the first of many things, and count the others.

    >>> first_few(range(5), 2)
    '0, 1 and 3 more'
    """
    shown = ", ".join(map(show, islice(items, most)))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def some(names: Collection[str], most: int = 3) -> str:
    """Quote the first of many names.

    >>> some(["a", "b", "c"], most=2), some([])
    ('"a", "b" and 1 more', 'none')
    """
    return first_few(names, most, quoted) or "none"


def counted(count: int, noun: str) -> str:
    """Put a number before a noun, for a message.

    >>> counted(1, "term"), counted(1200, "term")
    ('1 term', '1,200 terms')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
