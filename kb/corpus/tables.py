"""Rows of a CSV or TSV file, as spreadsheets and scripts save it."""

import csv
import io
import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from kb import limits
from kb.corpus.columns import SHOWN_COLUMNS, column_key, find_columns
from kb.corpus.files import BOM, HEAD_CHARACTERS, TextFile, open_text, too_long
from kb.corpus.folders import Reject, fail
from kb.errors import InputError, some
from kb.util.batches import batches

DELIMITERS = "\t;,|"
NO_DELIMITER = "\x1f"  # For a table of one column, whose commas are text.
HEADER_ROWS = 30  # How far down the header may stand.
SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)  # Tells Excel the delimiter.


class Row(NamedTuple):
    """One row below the header."""

    number: int
    """As a spreadsheet shows it, from 1."""
    cells: dict[str, Any]
    """By the name of their column."""


class Header(NamedTuple):
    """A row that may name the columns."""

    number: int
    delimiter: str
    names: list[str]


def read_table(path: str | Path, columns: Sequence[str], encoding: str | None = None) -> Iterator[Row]:
    """Yield the rows of a table that has these columns, whose cells are found under the names given."""
    with open_text(path, encoding) as file:
        for number, cells in table_rows(file, [[name] for name in columns]):
            spelling = dict(zip(find_columns(columns, cells), columns, strict=True))
            yield Row(number, {spelling.get(name, name): cell for name, cell in cells.items()})


def table_rows(
    file: TextFile, wanted: Sequence[Collection[str]], hint: str = "", reject: Reject = fail
) -> Iterator[Row]:
    """Yield the rows that are not blank, below the first row that has one name of each wanted group."""
    if not file.head.strip():
        return
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    lines, delimiters = file.lines(), DELIMITERS
    top = next(batches(lines, len, HEAD_CHARACTERS))
    if declared := SEP_LINE.match(top[0]):
        top, delimiters = top[1:], declared[1]
    header = choose_header(file.name, _top_rows("".join(top), delimiters), wanted, hint)
    yield from named_rows(file.name, header, _Splitter(file.name, chain(top, lines), header), reject)


def opens_with_columns(head: str, columns: Collection[str]) -> bool:
    """Tell whether the first line of a text is the header of a table that has these columns."""
    rows = _top_rows(head.lstrip().partition("\n")[0], DELIMITERS)
    return any(len(find_columns(columns, row.names)) == len(columns) for row in rows)


def named_rows(name: str, header: Header, rows: Iterable[list[Any]], reject: Reject) -> Iterator[Row]:
    """Yield the rows below the header, less blank ones and repeats of the header."""
    names = _distinct(header.names)
    for number, cells in enumerate(rows, 1):
        written = cell_names(cells)
        if number <= header.number or not any(written) or written == header.names:
            continue
        if any(written[len(names) :]) or len(cells) == 1 < len(names):
            reject(
                InputError(
                    f"{name}, row {number} has {len(cells)} cell(s), and the header {len(names)}. "
                    f"Put quotes around a cell that holds {header.delimiter!r} or a line break."
                )
            )
            continue
        cells += [""] * (len(names) - len(cells))
        named = zip(names, header.names, cells, strict=False)
        yield Row(number, {column: cell for column, heading, cell in named if heading or cell != ""})


def split_line(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line. Quotes that make no sense as a spreadsheet's are a script's, and stay."""
    try:
        return next(csv.reader([line], delimiter=delimiter, strict=True, skipinitialspace=True))
    except csv.Error:
        return line.split(delimiter)


def cell_names(cells: Iterable[Any]) -> list[str]:
    """Return a row's cells as the names of columns."""
    return [str(cell).removeprefix(BOM).strip() for cell in cells]


def _distinct(names: list[str]) -> list[str]:
    """Name blank and repeated columns by their position, so that no cell hides another."""
    seen, distinct = {""}, []
    for position, name in enumerate(names, 1):
        distinct.append(f"{name or 'column'} ({position})" if name in seen else name)
        seen.add(name)
    return distinct


def _top_rows(head: str, delimiters: str) -> list[Header]:
    rows = []
    for delimiter in delimiters:
        reader = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(islice(reader, HEADER_ROWS), 1):
                rows.append(Header(number, delimiter, cell_names(cells)))
    return sorted(rows, key=lambda row: (row.number, -len(row.names)))


def choose_header(name: str, rows: list[Header], wanted: Sequence[Collection[str]], hint: str) -> Header:
    """Return the first row that has one name of each wanted group."""

    def missing(row: Header) -> list[str]:
        keys = set(map(column_key, row.names))
        return [next(iter(group)) for group in wanted if keys.isdisjoint(map(column_key, group))]

    for row in rows:
        if not missing(row):
            return row if len(row.names) > 1 else row._replace(delimiter=NO_DELIMITER)
    empty = Header(0, "", [])
    likely = min(rows, key=lambda row: (len(missing(row)), sum(map(bool, row.names)) < 2), default=empty)
    raise InputError(
        f"{name} has no column {some(missing(likely))}. "
        f"Its columns are {some(list(filter(None, likely.names)), SHOWN_COLUMNS)}. {hint}".strip()
    )


class _Splitter:
    """Splits lines into rows of cells.

    Tab-separated files come in two kinds: spreadsheets quote cells as in CSV, and scripts write quotes as
    they are. A row is taken as the second kind when it makes no sense as the first.
    """

    def __init__(self, name: str, lines: Iterator[str], header: Header) -> None:
        self._name, self._lines, self._header = name, lines, header
        self._taken: list[str] = []
        self._returned: deque[str] = deque()
        self._number = 0

    def __iter__(self) -> Iterator[list[str]]:
        delimiter = self._header.delimiter
        while True:
            self._number += 1
            self._taken.clear()
            try:
                cells = next(
                    csv.reader(self._feed(), delimiter=delimiter, strict=True, skipinitialspace=True)
                )
            except StopIteration:
                return
            except csv.Error:
                if delimiter != "\t" and self._number > self._header.number:
                    raise InputError(
                        f"{self._name}, row {self._number} has a quote that is not closed, or text after "
                        "a closing quote. Inside a quoted cell, write each quote twice."
                    ) from None
                cells = self._unquoted()
            else:
                if delimiter == "\t" and self._took_whole_rows():
                    cells = self._unquoted()
            yield cells

    def _feed(self) -> Iterator[str]:
        length = 0
        while line := self._returned.popleft() if self._returned else next(self._lines, ""):
            length += len(line)
            if length > limits.DOCUMENT_CHARACTERS:
                raise too_long(f"{self._name}, row {self._number}")
            self._taken.append(line)
            yield line

    def _took_whole_rows(self) -> bool:
        tabs = len(self._header.names) - 1
        lines = [line for line in self._taken if line.strip("\r\n")]
        return len(lines) > 1 and all(line.count("\t") == tabs for line in lines)

    def _unquoted(self) -> list[str]:
        first, *rest = self._taken
        self._returned.extendleft(reversed(rest))
        return first.rstrip("\r\n").split(self._header.delimiter)
