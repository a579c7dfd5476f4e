"""Undo what wrapping and quoting did to a text, without moving any character."""

import re

from kb.language.grammar import UNSPACED
from kb.language.lemma_dictionary import dictionary_of
from kb.limits import TOKEN_CHARACTERS

_INVISIBLE = "\u00ad"
"""Tokens span soft hyphens, and forms leave them out."""
_QUOTE_MARKS = re.compile(r"^>[> ]*", re.MULTILINE)
_BROKEN_WORD = re.compile(r"[-‐\u00ad](?<=[^\W\d_].)[ \t]{0,3}\r?\n[ \t\f]{0,12}(?=([^\W\d_]{1,64}))")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_BROKEN_RUN = re.compile(r"(?<=[\u3041-\u9fff])\r?\n(?=[\u3041-\u9fff])")
_NARROWEST_WRAP = 30
_COORDINATORS = frozenset({"and", "or", "und", "oder"})
"""The hyphen of "short- and long-term" joins nothing."""


def unwrap(text: str, language: str) -> str:
    r"""Return the text without the marks of quoted mail, and with words whole across line ends.

    >>> unwrap("> inter-\n> national oil-\nrich", "en").replace("\u00ad", "~")
    '  inter~~~~national oil-~rich'
    """
    if "\n" not in text:
        return text
    if text[0] == ">" or "\n>" in text:
        text = _QUOTE_MARKS.sub(lambda match: " " * len(match[0]), text)
    if language in UNSPACED:
        return _BROKEN_RUN.sub(_mend_run, text)
    return _BROKEN_WORD.sub(lambda match: _mend_word(match, language), text)


def _mend_word(match: re.Match[str], language: str) -> str:
    """Join two halves, keeping the hyphen where they are two words and not one."""
    text, end = match.string, match.start()
    before = _LAST_WORD.search(text, max(0, end - TOKEN_CHARACTERS), end)
    first, second, listed = before[0] if before else "", match[1], dictionary_of(language).lemma
    if match[0][0] == _INVISIBLE or listed(first + second):
        return _INVISIBLE * len(match[0])
    if second in _COORDINATORS:
        return match[0]
    two_words = (second[0].isupper() and not first.isupper()) or (listed(first) and listed(second))
    return ("-" if two_words else "").ljust(len(match[0]), _INVISIBLE)


def _mend_run(match: re.Match[str]) -> str:
    """Join the lines, unless the first is short enough to be a heading."""
    short = (
        match.start() < _NARROWEST_WRAP
        or "\n" in match.string[match.start() - _NARROWEST_WRAP : match.start()]
    )
    return match[0] if short else _INVISIBLE * len(match[0])
