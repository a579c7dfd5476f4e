"""What a token's spelling alone says about it."""

from enum import IntEnum
from functools import lru_cache

import numpy as np
import regex

from kb.limits import TOKEN_CHARACTERS
from kb.util.arrays import Ints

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
    return np.frombuffer(bytes(map(shape_of, forms)), np.int8)
