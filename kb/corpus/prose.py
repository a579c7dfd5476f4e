"""The running text of a formatted document."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

PARAGRAPH_BREAK = "\n\n"
SYMBOL_FONT = {
    0xF000 + ord(code): letter
    for code, letter in zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-£³°±´®",
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ−≤≥°±×→",
        strict=True,
    )
}
"""What the Symbol font draws for the private-use code points in which Word stores its characters."""
_RAISED = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_NUMBERS = re.compile(r"[\d\s,+−–-]+")


class Prose(NamedTuple):
    """What is left of a file without its markup."""

    text: str
    title: str = ""
    unread: str = ""
    """A message that names any part of the file that could not be read."""
    fields: Mapping[str, Any] = {}


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """Return paragraphs one to a line with blank lines between, so that no sentence spans two."""
    return PARAGRAPH_BREAK.join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))


def superscript(text: str) -> str:
    """Return raised text as plain text. Numbers stay raised, and a label in brackets is dropped.

    >>> superscript("12"), superscript("th"), superscript("[citation needed]")
    ('¹²', 'th', '')
    """
    if text.strip().startswith("["):
        return ""
    return text.translate(_RAISED) if _NUMBERS.fullmatch(text) else text
