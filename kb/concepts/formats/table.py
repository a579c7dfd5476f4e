"""A table of word, sense and synonyms, with or without a header."""

import re
from collections.abc import Iterator

from kb.concepts.dictionary import ANY_PART, Entry
from kb.concepts.formats.items import BadLineError, Place, check_length, checked_word, read_item, read_items
from kb.corpus.columns import column_key
from kb.corpus.files import TextFile
from kb.corpus.tables import DELIMITERS, HEADER_ROWS, split_line, table_rows

_COLUMNS = (
    ("word", "headword", "lemma", "term"),
    ("sense", "sense id", "sense number"),
    ("synonyms", "synonym"),
)
_KEYS = [{column_key(name) for name in names} for names in _COLUMNS]
_ITEM = re.compile(r"(?:\([^()]*\)|[^,;|\t\r\n])+")  # A note in brackets may hold commas.
_TAB_AS_DELIMITER = re.compile(r"[^,>\s] *\t+ *[^,=\s]")


def is_table(head: str) -> bool:
    """Tell a table from a Solr file, which may have tabs beside its commas and arrows."""
    lines = _top(head)
    tabbed = sum(bool(_TAB_AS_DELIMITER.search(line)) for line in lines)
    return (_has_header(head) and "synonym" in head.lower()) or 2 * tabbed > len(lines) - tabbed


def read_table(file: TextFile) -> list[Entry]:
    """Return the senses in order. Rows with the same word and sense are joined."""
    headed = _has_header(file.head) and not _is_ragged(file.head)
    place = Place(file.name, "row" if headed else "line")
    entries: dict[tuple[str, str], Entry] = {}
    with place.blamed():
        for cells in (_rows_below_header if headed else _plain_rows)(file, place):
            word, sense = read_item(cells[0])[0], checked_word(cells[1])
            if not word or not sense:
                raise BadLineError(f"has no {'sense' if word else 'word'}.")
            synonyms, related = read_items(_ITEM.findall("\t".join(cells[2:])))
            entry = entries.setdefault((word.lower(), sense), Entry(word, sense, ANY_PART, [], []))
            entry.synonyms[:] = dict.fromkeys(entry.synonyms + synonyms)
            entry.related[:] = dict.fromkeys(entry.related + related)
            check_length(entry.synonyms + entry.related)
    return list(entries.values())


def _top(head: str) -> list[str]:
    return [line for line in head.splitlines() if line.strip() and not line.startswith("#")][:HEADER_ROWS]


def _has_header(head: str) -> bool:
    """Tell whether a top row names two of the columns. The third is then required."""
    for line in _top(head):
        keys = {column_key(cell.strip(' "')) for cell in re.split(f"[{DELIMITERS}]", line)}
        if _KEYS[0] & keys and (_KEYS[1] & keys or "synonyms" in keys):
            return True
    return False


def _is_header(cells: list[str]) -> bool:
    return len(cells) == len(_KEYS) and all(
        column_key(cell) in keys for cell, keys in zip(cells, _KEYS, strict=True)
    )


def _is_ragged(head: str) -> bool:
    """Tell whether synonyms have a column each, of which the header names only the first."""
    header, *rows = (line.rstrip().split("\t") for line in _top(head))
    return _is_header(header) and any(len(row) > len(header) for row in rows)


def _rows_below_header(file: TextFile, place: Place) -> Iterator[list[str]]:
    for place.number, cells in table_rows(file, _COLUMNS):
        named = [(column_key(name), cell) for name, cell in cells.items()]
        yield [next(cell for key, cell in named if key in keys) for keys in _KEYS]


def _plain_rows(file: TextFile, place: Place) -> Iterator[list[str]]:
    top = _top(file.head)
    delimiter = next((mark for mark in DELIMITERS if any(mark in line for line in top)), "\t")
    for line in place.follow(file.lines()):
        cells = split_line(line, delimiter)
        if len(cells) >= len(_COLUMNS) and not line.startswith("# "):
            if any(map(str.strip, cells)) and not _is_header(cells[: len(_KEYS)]):
                yield cells
        elif not line.startswith("#"):
            raise BadLineError(
                f"should be a word, a sense and its synonyms, with {delimiter!r} between them: {line[:60]!r}."
            )
