"""Topics and documents as tables for a spreadsheet."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated, Any

import typer

from kb.cli.output import plain
from kb.queries.records import DocumentTopics, Topic, TopicWeight
from kb.review.cells import guarded

_NUMBER_OR_DATE = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?|\d{4}-\d\d-\d\d")
_TOPICS_A_ROW = 3
_TOPIC_COLUMNS = [f"{what} {n}" for n in range(1, _TOPICS_A_ROW + 1) for what in ("topic", "label", "weight")]


class TableFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    CSV = "csv"


TableOutput = Annotated[
    TableFormat, typer.Option("--format", help="For a person, a program or a spreadsheet.")
]


def write_topics(topics: Sequence[Topic]) -> None:
    """Print a row for each topic, with a further column for each value that it is broken down by."""
    values = list(topics[0].by or {}) if topics else []
    rows = (
        [each.id, each.label, ", ".join(each.terms), each.documents, each.share, *(each.by or {}).values()]
        for each in topics
    )
    _write([["id", "label", "terms", "documents", "share", *map(_field, values)], *rows])


def write_documents(documents: Sequence[DocumentTopics]) -> None:
    """Print a row for each document: its heaviest topics, its fields, and its text if that was asked for."""
    names = list(dict.fromkeys(name for each in documents for name in each.fields))
    texts = any(each.text is not None for each in documents)
    rows = (
        [each.id, each.title, *_heaviest(each.topics), *(_field(each.fields.get(name)) for name in names)]
        + [each.text] * texts
        for each in documents
    )
    _write([["id", "title", *_TOPIC_COLUMNS, *names] + ["text"] * texts, *rows])


def write_classified(answers: Iterable[tuple[str, Sequence[TopicWeight]]]) -> None:
    _write([["id", *_TOPIC_COLUMNS], *([id_, *_heaviest(topics)] for id_, topics in answers)])


def _heaviest(topics: Sequence[TopicWeight]) -> list[Any]:
    cells = [cell for each in topics[:_TOPICS_A_ROW] for cell in (each.id, each.label, each.weight)]
    return cells + [None] * (len(_TOPIC_COLUMNS) - len(cells))


class _Typed(str):
    """Text that a spreadsheet is meant to read as a number or a date."""


def _field(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return _Typed(value) if isinstance(value, str) and _NUMBER_OR_DATE.fullmatch(value) else value


def _write(rows: Iterable[Sequence[Any]]) -> None:
    """Print rows as Excel reads them. Excel needs the byte-order mark only beyond ASCII."""
    table = io.StringIO()
    csv.writer(table).writerows([guarded(plain(c)) if type(c) is str else c for c in row] for row in rows)
    text = table.getvalue()
    sys.stdout.buffer.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))
    sys.stdout.buffer.flush()
