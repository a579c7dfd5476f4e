"""From records, the rows of a table or the objects of a JSON file, to documents."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from kb.corpus.columns import SHOWN_COLUMNS, column_key, find_columns
from kb.corpus.document import Document
from kb.corpus.folders import Reject
from kb.corpus.options import ReadOptions
from kb.corpus.prose import PARAGRAPH_BREAK
from kb.errors import InputError, some

TEXT_NAMES = ("text", "body", "content", "contents")
ID_NAMES = ("id", "_id")

Record = dict[str, Any]


class _Layout(NamedTuple):
    """Which of a record's fields plays which part."""

    id: str | None
    title: str | None
    text: list[str]
    others: list[str]


def record_documents(
    records: Iterable[tuple[str, Record]], file: str, options: ReadOptions, reject: Reject
) -> Iterator[Document]:
    """Yield a document for each place and record. The id is empty if the record has none."""
    found: set[str] = set()
    for place, record in records:
        layout = _layout(tuple(record), options.text_columns, options.id_column)
        found.update(layout.text)
        # A title may stand alone, unless the text is likely under a name that we do not know.
        title_alone = layout.title and (found or not layout.others)
        try:
            if not layout.text and not title_alone:
                raise InputError(
                    f"{place} has no {some(options.text_columns or TEXT_NAMES[:1])} field. "
                    f"It has {some(record, SHOWN_COLUMNS)}; pick the text with `text_columns=NAME`."
                )
            id_ = _id(record, layout.id, place) if layout.id else ""
            if options.id_column and not id_:
                raise InputError(
                    f'{place} has no id in "{options.id_column}". It has {some(record, SHOWN_COLUMNS)}.'
                )
            document = Document(
                id=id_,
                text=PARAGRAPH_BREAK.join(filter(None, [_text(record[n], n, place) for n in layout.text])),
                title=_text(record[layout.title], layout.title, place) if layout.title else "",
                source=place,
                fields={name: record[name] for name in layout.others},
            )
        except InputError as error:
            reject(error)
        else:
            yield document
    keys = set(map(column_key, found))
    if found and (absent := [name for name in options.text_columns if column_key(name) not in keys]):
        raise InputError(f"No record of {file} has the field {some(absent)}. Check `text_columns=NAME`.")


@lru_cache(maxsize=64)
def _layout(names: tuple[str, ...], text_columns: tuple[str, ...], id_column: str | None) -> _Layout:
    text = find_columns(text_columns, names) if text_columns else find_columns(TEXT_NAMES, names)[:1]
    id_ = next(iter(find_columns([id_column] if id_column else ID_NAMES, names)), None)
    title = next((name for name in find_columns(["title"], names) if name not in text), None)
    return _Layout(id_, title, text, [name for name in names if name not in (id_, title, *text)])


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
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return PARAGRAPH_BREAK.join(value)
    raise InputError(f'{place}: "{name}" must be a string or a list of strings.')
