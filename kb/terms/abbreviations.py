"""Find where texts define acronyms: "polymerase chain reaction (PCR)", or the other way round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kb.language.tokens import Tag, Tokens
from kb.terms.initials import initials, letters_of, plain
from kb.util.arrays import Bools, Ints
from kb.util.numbering import compact

_LONGEST_LONG_FORM = 12
"""In tokens."""
_OPENING, _CLOSING, _PAUSE = range(1, 4)
_MARKS = {"(": _OPENING, "[": _OPENING, "（": _OPENING, ")": _CLOSING, "]": _CLOSING, "）": _CLOSING}
_MARKS |= {",": _PAUSE, ";": _PAUSE}
_INNER_MARKS = frozenset(",&")
_MINOR = frozenset({Tag.ADP, Tag.DET, Tag.PUNCT, Tag.OTHER})


class Definition(NamedTuple):
    """One place where a text spells out an acronym. Words are numbered as the shard's forms."""

    text: int
    acronym: int
    words: tuple[int, ...]
    content: tuple[str, ...]
    """Those words without the function words, in lower case."""


def find_definitions(tokens: Tokens, counted: Bools) -> list[Definition]:
    """Return the definitions in the counted sentences of a shard."""
    mark = np.array([_MARKS.get(form, 0) for form in tokens.forms], np.int8).take(tokens.form)
    mark = np.append(mark, np.zeros(_LONGEST_LONG_FORM + 2, np.int8))
    bracket = np.flatnonzero(mark == _OPENING)
    sentence = np.searchsorted(tokens.sentence_bounds, bracket, "right") - 1
    first, end = tokens.sentence_bounds[sentence], tokens.sentence_bounds[sentence + 1]
    inside = counted[sentence] & (bracket > first) & (bracket + 2 < end)
    bracket, first, end = bracket[inside], first[inside], end[inside]

    best: dict[int, tuple[int, slice]] = {}
    for acronym, start, stop in [
        *_before(tokens, mark, bracket, first),
        *_within(tokens, mark, bracket, end),
    ]:
        words = tokens.form[start:stop].tolist()
        score = _fit(tokens.forms, int(tokens.form[acronym]), words, tokens.tag[start:stop].tolist())
        if score > best.get(acronym, (0,))[0]:
            best[acronym] = score, slice(start, stop)
    texts = np.searchsorted(tokens.token_bounds, list(best), "right") - 1
    found = []
    for text, (acronym, (_, run)) in zip(texts.tolist(), best.items(), strict=True):
        words, tags = tokens.form[run].tolist(), tokens.tag[run].tolist()
        written = [tokens.forms[word] for word in words]
        content = [
            plain(word) for word, minor in zip(written, _minor(written, tags), strict=True) if not minor
        ]
        found.append(Definition(text, int(tokens.form[acronym]), tuple(words), tuple(content)))
    return found


def _before(tokens: Tokens, mark: Ints, bracket: Ints, first: Ints) -> Iterator[tuple[int, int, int]]:
    """Yield each acronym in brackets with the runs of words before it that may fit, the shortest first."""
    closed = np.isin(mark[bracket + 2], (_CLOSING, _PAUSE)) & _are_acronyms(tokens, bracket + 1)
    bracket, first = bracket[closed], first[closed]
    start = bracket[:, None] - np.arange(1, _LONGEST_LONG_FORM + 1)
    fits = start >= first[:, None]
    fits &= _initials(tokens, start.clip(min=0)) == _initials(tokens, bracket + 1)[:, None]
    row, column = np.nonzero(fits)
    return zip((bracket[row] + 1).tolist(), start[row, column].tolist(), bracket[row].tolist(), strict=True)


def _within(tokens: Tokens, mark: Ints, bracket: Ints, end: Ints) -> Iterator[tuple[int, int, int]]:
    """Yield each acronym before brackets with the words that fill them."""
    closing = mark[bracket[:, None] + np.arange(2, _LONGEST_LONG_FORM + 2)] == _CLOSING
    stop = bracket + 2 + closing.argmax(axis=1)
    fits = closing.any(axis=1) & (stop < end) & _are_acronyms(tokens, bracket - 1)
    fits &= _initials(tokens, bracket - 1) == _initials(tokens, bracket + 1)
    return zip((bracket[fits] - 1).tolist(), (bracket[fits] + 1).tolist(), stop[fits].tolist(), strict=True)


def _are_acronyms(tokens: Tokens, places: Ints) -> Bools:
    forms, form = compact(tokens.form[places], len(tokens.forms))
    return np.array([bool(letters_of(tokens.forms[each])) for each in forms.tolist()], bool).take(form)


def _initials(tokens: Tokens, places: Ints) -> Ints:
    forms, form = compact(tokens.form[places], len(tokens.forms))
    return (
        np.array([plain(tokens.forms[each][:1]) for each in forms.tolist()], "U1").view(np.int32).take(form)
    )


def _minor(words: Sequence[str], tags: list[int]) -> tuple[bool, ...]:
    """Return which words need give no letter. The A of "protein kinase A" is often tagged as an article."""
    pairs = enumerate(zip(words, tags, strict=True))
    return tuple([tag in _MINOR and not (place and word.isupper()) for place, (word, tag) in pairs])


def _fit(forms: list[str], acronym: int, words: list[int], tags: list[int]) -> int:
    """Return how well a run of words spells out an acronym, or 0 if it is no name for a thing."""
    written, letters = tuple([forms[word] for word in words]), letters_of(forms[acronym])
    minor = _minor(written, tags)
    if minor[0] or minor[-1] or min(tags) > Tag.ADJ:
        return 0
    if sum(map(len, written)) < 2 * len(letters) or any(letters_of(word) == letters for word in written):
        return 0
    if any(tag == Tag.PUNCT and word not in _INNER_MARKS for word, tag in zip(written, tags, strict=True)):
        return 0
    return initials(letters, written, minor)
