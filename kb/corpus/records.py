"""From records, the rows of a table or the objects of a JSON file, to documents."""

import math
import re
from collections.abc import Iterator
from datetime import date, time
from functools import lru_cache
from typing import Any, NamedTuple

from kb.corpus.columns import SHOWN_COLUMNS, column_key, find_columns
from kb.corpus.document import Document
from kb.corpus.embedded_html import without_html
from kb.corpus.folders import Reject
from kb.corpus.options import ReadOptions
from kb.corpus.prose import PARAGRAPH_BREAK
from kb.errors import InputError, some

TEXT_NAMES = ("text", "body", "content", "contents", "abstract")
TITLE_NAMES = ("title", "document title", "article title")
ID_NAMES = ("id", "_id")

Record = dict[str, Any]
Records = Iterator[tuple[str, Record]]
"""Each record of a file, after its place."""


class _Layout(NamedTuple):
    """Which of a record's fields plays which part."""

    id: str | None
    title: str | None
    text: list[str]
    """The fields that the user chose, or else those whose names say that they may hold the text."""
    others: list[str]


def wanted_columns(options: ReadOptions) -> tuple[list[tuple[str, ...]], str]:
    """Return the groups of names of which a table must have one each, and what to tell the user if not."""
    wanted: list[tuple[str, ...]] = [(name,) for name in options.text_columns] or [TEXT_NAMES]
    if options.id_column:
        return [
            *wanted,
            (options.id_column,),
        ], "Pick from them with `text_columns=NAME` and `id_column=NAME`."
    return wanted, "Pick the text with `text_columns=NAME`."


def reference_record(title: str, year: str, abstract: str = "", **fields: Any) -> Record:
    """Return a publication's record, with the year of its date as a number and without blank fields."""
    fields["year"] = int(found[0]) if (found := re.search(r"\d{4}", year)) else None
    return {"title": title, "abstract": abstract} | {name: value for name, value in fields.items() if value}


def record_documents(records: Records, file: str, options: ReadOptions, reject: Reject) -> Iterator[Document]:
    """Yield a document for each place and record. The id is empty if the record has none."""
    found: set[str] = set()
    for place, record in records:
        layout = _layout(tuple(record), options.text_columns, options.id_column)
        found.update(layout.text)
        chosen = layout.text
        if not options.text_columns:
            chosen = [name for name in chosen if record[name] not in (None, "", [])][:1] or chosen[:1]
        fields = {name: record[name] for name in layout.others if name not in chosen}
        try:
            if not chosen and not (layout.title and _is_title_alone(fields, after_texts=bool(found))):
                raise InputError(
                    f"{place} has no {some(options.text_columns or TEXT_NAMES[:1])} field. "
                    f"It has {some(record, SHOWN_COLUMNS)}; pick the text with `text_columns=NAME`."
                )
            id_ = _id(record, layout.id, place) if layout.id else ""
            if options.id_column and not id_:
                raise InputError(
                    f'{place} has no id in "{options.id_column}". It has {some(record, SHOWN_COLUMNS)}.'
                )
            text = PARAGRAPH_BREAK.join(filter(None, [_prose(record, name, place) for name in chosen]))
            title = _prose(record, layout.title, place) if layout.title else ""
        except InputError as error:
            reject(error)
        else:
            yield Document(id_, text, title, place, fields)
    keys = set(map(column_key, found))
    if found and (absent := [name for name in options.text_columns if column_key(name) not in keys]):
        raise InputError(f"No record of {file} has the field {some(absent)}. Check `text_columns=NAME`.")


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...], text_columns: tuple[str, ...], id_column: str | None) -> _Layout:
    text = find_columns(text_columns or TEXT_NAMES, names)
    id_ = next(iter(find_columns([id_column] if id_column else ID_NAMES, names)), None)
    title = next((name for name in find_columns(TITLE_NAMES, names) if name not in text), None)
    return _Layout(id_, title, text, [name for name in names if name not in (id_, title)])


def _is_title_alone(fields: Record, after_texts: bool) -> bool:
    """Tell whether a record has no text, rather than text under a name that we do not know."""
    wordy = (isinstance(value, str | list | dict) and " " in str(value).strip() for value in fields.values())
    return not fields or (after_texts and not any(wordy))


def _prose(record: Record, name: str, place: str) -> str:
    return without_html(_text(record[name], name, place), place)


def _id(record: Record, name: str, place: str) -> str:
    value = record[name]
    if isinstance(value, dict) and len(value) == 1:  # MongoDB exports {"$oid": "..."}.
        (value,) = value.values()
    if isinstance(value, float) and value.is_integer():  # Data frames widen a column that has gaps.
        value = int(value)
    if isinstance(value, list | dict | bool):
        raise InputError(f'{place}: "{name}" is not a string or a number. Pick the id with `id_column=NAME`.')
    return _text(value, name, place).strip()


def _text(value: Any, name: str, place: str) -> str:
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int | float | date | time) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return PARAGRAPH_BREAK.join(value)
    raise InputError(f'{place}: "{name}" must be a string or a list of strings.')
