"""Documents' fields. `kb` reads them from each node's JSON; as properties they serve people's own Cypher."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from kb.corpus.fields import Column, Scalar, columns_of
from kb.graph.snapshot import Snapshot

MOST_PROPERTIES = 100
"""Neo4j keeps every property name for good, so a record with ids as keys must not fill its store of names."""

_LONGEST_NAME = 100
_LARGEST_NUMBER = 2**63
_OURS = re.compile(r"id|name|title|source|text|fields|number|part|kb|origin[A-Z].*")

_columns: WeakKeyDictionary[Snapshot, tuple[list[int], dict[str, Column]]] = WeakKeyDictionary()


def read_columns(snapshot: Snapshot) -> tuple[list[int], dict[str, Column]]:
    """Return the numbers of all the documents, and a column for each field. They are read once a state."""
    if snapshot not in _columns:
        fields = dict(read_fields(snapshot))
        _columns[snapshot] = list(fields), columns_of(fields.items(), snapshot.manifest.language)
    return _columns[snapshot]


def read_fields(snapshot: Snapshot) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each document's number and fields."""
    parts, removed = snapshot.manifest.all("documents"), set(snapshot.manifest.removed)
    starts = [part.facts["first"] for part in parts]
    spans = list(
        zip([part.id for part in parts], starts, [*starts[1:], snapshot.manifest.next_number], strict=True)
    )
    for (rows,) in snapshot.read("documents/read_fields", spans=spans):
        yield from ((number, json.loads(fields)) for number, fields in rows if number not in removed)


def field_properties(fields: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Return some documents' fields as properties: numbers, ISO dates, text, or lists of them.

    >>> field_properties([{"year": "2021", "source": "BBC", "tags": ["a"]}])
    [{'year': 2021, 'field_source': 'BBC', 'tags': ['a']}]
    """
    columns = [c for c in columns_of(enumerate(fields), "en").values() if 0 < len(c.name) <= _LONGEST_NAME]
    properties: list[dict[str, Any]] = [{} for _ in fields]
    for column in columns[:MOST_PROPERTIES]:
        typed = column.typed_in_any_language
        values: dict[int, list[Scalar]] = defaultdict(list)
        for value, places in column.documents.items():
            for place in places:
                values[place].append(typed.get(value, str(value)))
        name = f"field_{column.name}" if _OURS.fullmatch(column.name) else column.name
        for place, own in values.items():
            listed = len(own) > 1 or isinstance(fields[place].get(column.name), list)
            properties[place][name] = _of_one_type(own) if listed else _of_one_type(own)[0]
    return properties


def _of_one_type(values: list[Scalar]) -> list[Scalar]:
    """Neo4j stores lists of one type, and integers of 64 bits."""
    if any(isinstance(value, str) or abs(value) >= _LARGEST_NUMBER for value in values):
        return [str(value) for value in values]
    return [float(value) for value in values] if any(isinstance(v, float) for v in values) else values
