"""Reference lists and citation marks, which belong to a text but are not what it is about."""

import re
from collections.abc import Iterator
from itertools import chain

LONGEST_ENTRY = 400
"""In characters. A reference list has a year or an address at least this often."""
NAMES_AND_NUMBERS = 0.3
"""The least share of an entry's words that have a capital or a digit. English prose has about 0.1."""

_HEADINGS = (
    "references?(?: list| cited| and notes)?|notes and references|bibliography|(?:works|literature) cited|"
    "citations|sources|further reading|literatur(?:verzeichnis)?|quellen(?:verzeichnis)?|einzelnachweise|"
    "(?:notes et )?références(?: bibliographiques)?|bibliogra(?:ph|f)(?:ie|[ií]a)|refer[eê]ncias"
    "(?: bibliográficas)?|riferimenti|literatuur|referenties|(?:список )?литератур[аы]|"
    "参考文献|참고 ?문헌|المراجع"
)
_NUMBER = r"(?:\[\d{1,3}\]|\d{1,3}\.)[ \t]+"
_AUTHOR = r"(?:[^\W\d_a-z][\w'’-]+,? [A-Z]{1,3}[.,:]|[A-Z]\. ?(?:[A-Z]\. ?)?[^\W\d_a-z][\w'’-]+,)"
_LIST_OPENING = re.compile(
    rf"\n[ \t#]*(?:(?:[\dIVX]+\.? +)?(?i:{_HEADINGS})(?::?[ \t\r]*(?=\n)| +(?={_NUMBER}))"
    rf"|(?={_NUMBER}{_AUTHOR}))"
)
_RESUMPTION = re.compile(rf"{_LIST_OPENING.pattern}|\n(?={_NUMBER})")  # A box or a table may part a list.
_LINE = re.compile(r"\S.*")
_YEAR = r"(?:1[5-9]|20)\d\d"
_PUBLICATION = re.compile(rf"(?<!\d){_YEAR}(?!\d)|https?:|doi|ISBN|\d[-–]\d+\.$")

_BRACKETED = re.compile(r"\[\d{1,3}(?: ?[,;–-] ?\d{1,3})*\](?:[,–-](?=\[))?")
_RAISED = re.compile(r"[⁰¹²³⁴-⁹⁻]+(?:, ?[⁰¹²³⁴-⁹⁻]+)*⁺?")
_TAKES_A_POWER = re.compile(r"(?:\d|(?<![^\W\d])(?:[^\W\d]{1,2}|mol|min|sec|sin|cos))$")
_NAME = r"(?:(?:van|von|de|der|da|di) ){0,2}[^\W\d_a-z][\w'’-]{1,30}"
_WORK = (
    rf"(?:(?:see|e\.g\.|cf\.),?\s)?{_NAME}(?:,?\s(?:(?:and|&|et|und)\s)?{_NAME}){{0,5}}(?:\set\sal\.?)?,?\s"
    rf"{_YEAR}[a-z]?(?:[,;:]\s?(?:pp?\.\s?)?\d[\d–-]*[a-z]?)*"
)
_AUTHOR_YEAR = re.compile(rf"\({_WORK}(?:[;,]\s{_WORK})*\)")
_SCHOLARLY = re.compile(rf"et\sal|, {_YEAR}|[&;]")
_NARRATIVE = re.compile(rf"\b{_NAME}\set\sal\b\.?(?:,?\s\({_YEAR}[a-z]?\))?")
_NOT_LINE_END = re.compile(r"[^\r\n]")


def without_citations(text: str) -> str:
    """Return the text with spaces in place of its reference lists and citation marks, so offsets hold.

    >>> without_citations("Iron³ cures anaemia [4] (Li et al., 2004), at 5 mg/m².")
    'Iron  cures anaemia                      , at 5 mg/m².'
    """
    pieces, done = [], 0
    for start, end in sorted(chain(_reference_lists(text), _marks(text))):
        if end > done:
            start = max(start, done)
            pieces += [text[done:start], _NOT_LINE_END.sub(" ", text[start:end])]
            done = end
    text = "".join([*pieces, text[done:]])
    # A dash stands for "Li et al." as a subject, so that its sentence still has a beginning.
    return _NARRATIVE.sub(lambda mark: "—".ljust(len(mark[0])), text) if "et al" in text else text


def _reference_lists(text: str) -> Iterator[tuple[int, int]]:
    """Yield the runs of entries that follow a heading such as "References", or that open "1. Li J,"."""
    end, openings = 0, _LIST_OPENING
    while opening := openings.search(text, end):
        end, since = opening.end(), 0
        for line in _LINE.finditer(text, end):
            if _is_entry(line[0]):
                end, since = line.end(), 0
            elif (since := since + len(line[0]) + 40) > LONGEST_ENTRY:  # So headings count too.
                break
        if end > opening.end():
            yield opening.start(), end
            openings = _RESUMPTION


def _is_entry(line: str) -> bool:
    """Tell whether a line is one or more references, or the part of one that has its date."""
    words = line.split()
    dated = len(_PUBLICATION.findall(line.rstrip())) * LONGEST_ENTRY * 1.5 >= len(line)
    return dated and sum(not word[0].islower() for word in words) >= NAMES_AND_NUMBERS * len(words)


def _marks(text: str) -> Iterator[tuple[int, int]]:
    yield from (mark.span() for mark in _BRACKETED.finditer(text))
    for mark in () if text.isascii() else _RAISED.finditer(text):
        start, end = mark.span()
        is_power = mark[0][0] == "⁻" or mark[0][-1] in "⁺⁻" or text[end : end + 1].isupper()
        if not (is_power or (len(mark[0]) == 1 and _TAKES_A_POWER.search(text, max(start - 4, 0), start))):
            yield start, end
    # "(Athens 2004)" is a citation only in a text that has a surer one.
    cited = list(_AUTHOR_YEAR.finditer(text))
    if any(_SCHOLARLY.search(mark[0]) for mark in cited):
        yield from (mark.span() for mark in cited)
