"""The rows of spreadsheets and Parquet files, with their numbers and dates as such."""

import io
from itertools import count
from pathlib import Path
from typing import Any

from kb import limits
from kb.corpus.archives import read_package
from kb.corpus.files import File, file_name, parsing, read_bytes, require_expansion
from kb.corpus.folders import LeftOut, Reject
from kb.corpus.options import ReadOptions
from kb.corpus.records import Records, wanted_columns
from kb.corpus.tables import HEADER_ROWS, Header, cell_names, choose_header, named_rows
from kb.errors import InputError, quoted

_BATCH_ROWS = 256
_PARQUET_END = b"PAR1"


def sheet_records(file: File, options: ReadOptions, reject: Reject) -> Records:
    """Yield the rows of every visible sheet that has the columns needed, and name the other sheets."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    name, content = file_name(file), read_package(file, limits.PACKED_FILE_BYTES)
    with parsing(name, "a spreadsheet"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    unread, found = [], False
    for sheet in book.sheets_metadata:
        place = f"{name}, sheet {quoted(sheet.name)}"
        with parsing(place, "a spreadsheet"):
            rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
        if not rows:
            continue
        if sheet.visible != SheetVisibleEnum.Visible:
            unread.append(LeftOut(f"{place} is hidden."))
            continue
        try:
            header = _header(place, rows[:HEADER_ROWS], options)
        except LeftOut as error:
            unread.append(error)
            continue
        found = True
        for number, cells in named_rows(place, header, ([*map(_cell, row)] for row in rows), reject):
            yield f"{place}, row {number}", {key: None if cell == "" else cell for key, cell in cells.items()}
    if unread and not found:
        raise unread[0]
    for left_out in unread:
        reject(left_out)


def _cell(value: Any) -> Any:
    """Return a cell's value. A spreadsheet holds every number as a float."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def parquet_records(file: File, options: ReadOptions, reject: Reject) -> Records:
    """Yield the rows of a Parquet file, which is read in batches."""
    from arro3.io import read_parquet

    name = file_name(file)
    on_disk = isinstance(file, Path) and file.suffix.lower() == ".parquet"
    with (
        parsing(name, "a Parquet file"),
        Path(file).open("rb") if on_disk else io.BytesIO(read_bytes(file)) as source,
    ):
        size = source.seek(max(source.seek(0, io.SEEK_END) - len(_PARQUET_END), 0))
        if source.read() != _PARQUET_END:  # arro3 would panic, and print that.
            raise InputError(f"{name} is cut short, or is not a Parquet file.")
        batches = read_parquet(str(file) if on_disk else source, batch_size=_BATCH_ROWS)
        _header(name, [batches.schema.names], options)
        number, expanded = count(1), 0
        for batch in batches:
            require_expansion(name, size, expanded := expanded + batch.nbytes)
            names = batch.column_names
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield f"{name}, row {next(number)}", dict(zip(names, row, strict=True))


def _header(place: str, rows: list[list[Any]], options: ReadOptions) -> Header:
    top = [Header(number, "", cell_names(map(_cell, row))) for number, row in enumerate(rows, 1)]
    try:
        return choose_header(place, top, *wanted_columns(options))
    except InputError as error:
        raise LeftOut(error) from None
