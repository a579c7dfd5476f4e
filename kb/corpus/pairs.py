"""Lists of words: pairs to compare, and terms one to a line."""

import re
from pathlib import Path

from kb.corpus.files import file_name, read_text
from kb.corpus.tables import DELIMITERS, HEADER_ROWS, SEP_LINE, split_line
from kb.errors import InputError

HEADER = ("word1", "word2")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_NEEDS_QUOTES = re.compile(r'[",;\t]')


def read_pairs(path: str | Path, encoding: str | None = None) -> list[tuple[str, str]]:
    """Return the two words of every row, in order, less a `word1`, `word2` header and further columns."""
    text = read_text(path, encoding)
    lines = text.split("\n")
    start, delimiter, (first, second) = _layout(lines)
    quotes = '"' in text
    pairs: list[tuple[str, str]] = []
    for line in lines[start:]:
        cells = _cells(line, delimiter) if quotes else line.split(delimiter)
        try:
            if (a := cells[first].strip()) and (b := cells[second].strip()):
                pairs.append((a, b))
                continue
        except IndexError:
            pass
        if any(cell.strip().strip('"') for cell in cells):
            number = lines.index(line, start) + 1
            raise InputError(
                f"{file_name(path)}, line {number} does not hold two words with {delimiter!r} between them: "
                f"{line[:60]!r}."
            )
    if quotes and delimiter == "\t":
        words = _unquoted([word for pair in pairs for word in pair])
        return list(zip(words[::2], words[1::2], strict=True))
    return pairs


def read_terms(path: str | Path, encoding: str | None = None) -> list[str]:
    """Return the term on each line that is not blank, in order."""
    return _unquoted([term for line in read_text(path, encoding).split("\n") if (term := line.strip())])


def _layout(lines: list[str]) -> tuple[int, str, tuple[int, int]]:
    """Return the first line of pairs, the delimiter, and the columns of the two words."""
    declared = SEP_LINE.match(lines[0] + "\n")
    start, delimiters = (1, declared[1]) if declared else (0, DELIMITERS)
    top = lines[start : start + HEADER_ROWS]
    for below, line in enumerate(top, 1):
        for delimiter in delimiters:
            keys = [re.sub(r"[\W_]", "", cell).lower() for cell in _cells(line, delimiter)]
            if set(HEADER) <= set(keys):
                return start + below, delimiter, (keys.index(HEADER[0]), keys.index(HEADER[1]))
    return start, max(delimiters, key=lambda mark: sum(mark in line for line in top)), (0, 1)


def _cells(line: str, delimiter: str) -> list[str]:
    return line.split(delimiter) if delimiter == "\t" or '"' not in line else split_line(line, delimiter)


def _unquoted(words: list[str]) -> list[str]:
    """Remove the quotes that a spreadsheet wrote: around every word, or around those that need them."""
    matches = [_QUOTED.fullmatch(word) for word in words]
    everywhere = all(matches)
    return [
        match[1].replace('""', '"') if match and (everywhere or _NEEDS_QUOTES.search(match[1])) else word
        for word, match in zip(words, matches, strict=True)
    ]
