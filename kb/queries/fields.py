"""Pick and group a base's documents by their fields."""

from collections.abc import Collection, Sequence

import numpy as np

from kb.corpus.columns import SHOWN_COLUMNS, find_columns
from kb.corpus.fields import Column, Condition, Field
from kb.errors import InputError, quoted, some
from kb.graph.fields import read_columns
from kb.graph.snapshot import Snapshot
from kb.util.arrays import Ints


def matching_documents(snapshot: Snapshot, where: Sequence[str]) -> Ints | None:
    """Return the numbers of the documents that meet every condition. With no condition, return None."""
    conditions = [Condition.parse(each) for each in ([where] if isinstance(where, str) else where)]
    if not conditions:
        return None
    numbers, columns = read_columns(snapshot)
    matching = set(numbers)
    for field, comparison, value in conditions:
        column = _column(columns, field)
        if comparison == "!=":
            matching -= column.select("=", value)
        else:
            matching &= column.select(comparison, value)
    return _sorted(matching)


def group_documents(snapshot: Snapshot, by: str) -> dict[str, Ints]:
    """Return the numbers of the documents with each value of FIELD, FIELD:year, FIELD:month or FIELD:day."""
    columns = read_columns(snapshot)[1]
    field, _, period = (by, "", "") if find_columns([by], columns) or ":" not in by else by.rpartition(":")
    return {label: _sorted(numbers) for label, numbers in _column(columns, field).groups(period).items()}


def describe_fields(snapshot: Snapshot) -> list[Field]:
    """Return the fields, the commonest first."""
    return sorted((each.summary for each in read_columns(snapshot)[1].values()), key=lambda f: -f.documents)


def _column(columns: dict[str, Column], field: str) -> Column:
    for name in find_columns([field], columns):
        return columns[name]
    raise InputError(
        f"No document has the field {quoted(field)}. The fields: {some(columns, SHOWN_COLUMNS)}."
    )


def _sorted(numbers: Collection[int]) -> Ints:
    return np.array(sorted(numbers), dtype=np.int64)
