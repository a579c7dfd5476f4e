"""The shape of a token, and what its capitals mean where it stands."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
import regex

from kb.limits import TOKEN_CHARACTERS
from kb.util.arrays import Ints, run_sums

CACHED_WORDS = 1 << 18
"""How many spellings each per-word cache holds."""

ADDRESS = r"""
    (?: [a-zA-Z]{2,8}:// | www\. | mailto: ) [!\#-;=?-~\p{Latin}]* [\w/]
    | \w [\w.+\-]{0,63} @ \w [\w\-]* (?:\.[\w\-]+)+
"""


class Shape(IntEnum):
    """The first four are words."""

    LOWER = 0
    CAPITAL = 1
    UPPER = 2
    UNCASED = 3
    NUMBER = 4
    NOISE = 5
    """An address, a reference number or a blob."""
    STOP = 6
    CLOSER = 7
    PAUSE = 8
    SYMBOL = 9


class Casing(IntEnum):
    """How much a token's capitals mean where it stands."""

    MEANINGFUL = 0
    INITIAL = 1
    NONE = 2
    """The sentence is all in capitals, all in lower case, or a headline with every word capitalised."""


_NOT_WORDS = regex.compile(
    rf"""
    # Reference numbers such as AB1234 and 7f3a9c1e are noise, and so are runs of mixed case.
    (?P<NOISE> {ADDRESS} | .{{{TOKEN_CHARACTERS + 1}}}.* | (?=.*[\d+/]) [a-zA-Z0-9+/=]{{40,}}
        | (?=.*\p{{L}}) (?: (?:\D*\d){{5}} | (?:\d*+\D++\d){{4}} | .*\p{{L}}[-_]?\d{{4}} ) .*
        | (?=.{{16}}) (?:.*?\p{{Ll}}\p{{Lu}}){{4}} .* )
    | (?P<NUMBER> \p{{N}} \P{{L}}* (?: \p{{Ll}}{{1,3}} | h\d\d | [KMGT] (?:B|Hz|bps) )? )  # 3.5m, 19h30, 80GB
    | (?P<STOP>[\p{{Sentence_Terminal}}…]+)
    | (?P<CLOSER>[\p{{Pe}}\p{{Pf}}"'“]+)
    | (?P<PAUSE>[,;:、،])
    | (?P<SYMBOL>[^\p{{L}}]+)
    """,
    regex.VERBOSE,
)


@lru_cache(CACHED_WORDS)
def shape_of(form: str) -> Shape:
    """Return the shape of a token.

    >>> [shape_of(form).name for form in ("bank", "COVID-19", "3.5m", "INC-20417", "me@example.org")]
    ['LOWER', 'UPPER', 'NUMBER', 'NOISE', 'NOISE']
    """
    if not (form.isalpha() and len(form) < 16) and (match := _NOT_WORDS.fullmatch(form)):
        return Shape[str(match.lastgroup)]
    if form.islower():
        return Shape.LOWER
    if form.isupper():
        return Shape.UPPER
    return Shape.UNCASED if form == form.lower() else Shape.CAPITAL


def shapes_of(forms: list[str]) -> Ints:
    """Return the shape of each form."""
    return np.fromiter(map(shape_of, forms), np.int8, len(forms))


def casings(shape: Ints, sentence_bounds: Ints) -> Ints:
    """Return each token's casing."""
    lower, capital, upper = (
        run_sums(shape == kind, sentence_bounds) for kind in (Shape.LOWER, Shape.CAPITAL, Shape.UPPER)
    )
    caseless = (
        (capital + upper == 0) | ((lower + capital == 0) & (upper > 1)) | ((lower == 0) & (capital > 3))
    )
    casing = np.zeros(len(shape), np.int8)
    first = sentence_bounds[:-1]
    first = np.minimum(first + (shape[first] >= Shape.STOP), sentence_bounds[1:] - 1)
    casing[first[shape[first] == Shape.CAPITAL]] = Casing.INITIAL
    casing[np.repeat(caseless, np.diff(sentence_bounds)) & (shape <= Shape.UPPER)] = Casing.NONE
    return casing
