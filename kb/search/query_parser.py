"""The operators of a query: `"a phrase"`, `-word` and `prefix*`. Any text is a query; none is an error."""

import re
from typing import NamedTuple

_OPERATOR = re.compile(
    r"""
      (?P<minus> (?<!\S) - (?=[^\W\d_]|["“„«]) )?
      (?: (?<![A-Za-z0-9]) ["“„«] (?P<phrase> [^"“”„«»]* ) ["”“»]
        | (?(minus) | (?<![^\s(]) ) (?P<prefix> \w[\w'’-]* ) \* (?![\w*])
      )
    | (?<!\S) - (?P<unwanted> [^\W\d_]\S* )
    """,
    re.VERBOSE,
)


class Operand(NamedTuple):
    text: str
    is_prefix: bool
    """Whether it matches the words that begin so. Otherwise its words must stand in a row."""
    is_excluded: bool


class ParsedQuery(NamedTuple):
    words: str
    """The query with a comma in the place of each operand, so that the words on its sides stay apart."""
    operands: list[Operand]


def parse_query(query: str) -> ParsedQuery:
    """Return a query's plain words and its operands.

    A quotation mark with no partner, a hyphen inside a word or before a digit, and a star inside a word
    are plain text.

    >>> words, operands = parse_query('oil "price of gas" -Yukos refin*')
    >>> words, [tuple(operand) for operand in operands]
    ('oil , , ,', [('price of gas', False, False), ('Yukos', False, True), ('refin', True, False)])
    """
    operands = []

    def take(found: re.Match[str]) -> str:
        text = found["phrase"] or found["prefix"] or found["unwanted"] or ""
        operands.append(Operand(text, bool(found["prefix"]), bool(found["minus"] or found["unwanted"])))
        return ","

    return ParsedQuery(_OPERATOR.sub(take, query), operands)
