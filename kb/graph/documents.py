"""The stored documents. Each has a number in its base, and each part holds a range of numbers."""

import json
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kb.corpus.document import Document, Origin
from kb.graph.draft import Draft, PartWriter, Properties
from kb.graph.fields import field_properties
from kb.graph.manifest import Manifest
from kb.graph.snapshot import Snapshot
from kb.util.batches import chunks

DOCUMENTS = "documents"
_NUMBERS_A_FETCH = 500
_ORIGIN_PROPERTIES = ("originPath", "originDigest", "originIsFile")
_LONGEST_PATH = 8_000
"""Neo4j cannot look up more bytes than this, and no file system allows as many."""


class Passage(NamedTuple):
    """A stretch of text, and the document that it is from."""

    id: str
    title: str
    source: str
    text: str


def new_documents_part(draft: Draft) -> PartWriter:
    """Stage a part for the documents that follow the base's last."""
    return draft.new_part(DOCUMENTS, first=draft.manifest.next_number)


def write_documents(writer: PartWriter, numbers: Iterable[int], documents: Sequence[Document]) -> None:
    """Create a node for each document."""
    rows = (
        {
            "number": number,
            "id": document.id,
            "name": document.title[:200] or document.id,
            "title": document.title,
            "text": document.text,
            **location,
        }
        for number, document, location in zip(numbers, documents, _locations(documents), strict=True)
    )
    writer.add_nodes(["CorpusDocument"], rows)


def relocate_documents(draft: Draft, documents: Mapping[int, Document]) -> None:
    """Give stored documents the source, fields and origin of these. They keep their id and their text."""
    rows = location_rows(draft.manifest, documents)
    for part in draft.manifest.all(DOCUMENTS):
        for batch in chunks((row for row in rows if row[0] == part.id), _NUMBERS_A_FETCH):
            with draft.edit(part) as transaction:
                transaction.run("documents/set_properties", rows=batch)


def location_rows(manifest: Manifest, documents: Mapping[int, Document]) -> list[tuple[str, int, Properties]]:
    """Return each document's part, its number and the properties that say where it comes from."""
    locations = dict(zip(documents, _locations(list(documents.values())), strict=True))
    return [(part, number, locations[number]) for part, number in places(manifest, documents)]


def erase_documents(draft: Draft, numbers: Collection[int]) -> None:
    """Have the draft delete these documents when it is published."""
    parts = {part.id: part for part in draft.manifest.all(DOCUMENTS)}
    for part, number in places(draft.manifest, numbers):
        draft.erased.setdefault(part, []).append(number)
        parts[part].nodes -= 1
    draft.manifest.removed += numbers
    draft.manifest.documents -= len(numbers)


def fetch_documents(snapshot: Snapshot, numbers: Iterable[int]) -> dict[int, Document]:
    """Return the documents with these numbers, less the removed ones, in one round trip."""
    wanted = places(snapshot.manifest, numbers)
    rows = snapshot.read("documents/read", places=wanted)[0][0] if wanted else []
    return {
        number: Document(id_, text, title, source, json.loads(fields), Origin(*origin) if origin[1] else None)
        for number, id_, text, title, source, fields, *origin in rows
    }


def fetch_in_order(snapshot: Snapshot, numbers: Iterable[int]) -> Iterator[tuple[int, Document]]:
    """Yield the documents with these numbers, holding a few hundred at a time."""
    for batch in chunks(numbers, _NUMBERS_A_FETCH):
        yield from sorted(fetch_documents(snapshot, batch).items())


def fetch_ids(snapshot: Snapshot, numbers: Iterable[int]) -> dict[int, str]:
    """Return the ids of these documents without reading their text."""
    return dict(snapshot.read("documents/read_ids", places=places(snapshot.manifest, numbers))[0][0])


def fetch_passages(snapshot: Snapshot, spans: Sequence[Sequence[int]]) -> list[Passage]:
    """Return the passage at each (number, start, end) in a document's `content`, unless that was removed."""
    parts = {number: part for part, number in places(snapshot.manifest, [span[0] for span in spans])}
    wanted = [(parts[span[0]], *span) for span in spans if span[0] in parts]
    return [Passage(*row) for row in snapshot.read("documents/read_passages", spans=wanted)[0][0]]


def find_numbers(snapshot: Snapshot, ids: Collection[str]) -> dict[str, int]:
    """Return the numbers of those ids that the base has."""
    if not ids:
        return {}
    removed = set(snapshot.manifest.removed)
    found = snapshot.read("documents/find", parts=_part_ids(snapshot), ids=list(ids))[0][0]
    return {id_: number for id_, number in found if number not in removed}


def find_origins(snapshot: Snapshot, paths: Collection[str], digests: Collection[str]) -> dict[int, Origin]:
    """Return, by number, the origins of the whole files with these paths and of all with these digests."""
    paths = [path for path in paths if len(path.encode()) < _LONGEST_PATH]
    if not paths and not digests:
        return {}
    removed = set(snapshot.manifest.removed)
    found = snapshot.read(
        "documents/find_origins", parts=_part_ids(snapshot), paths=paths, digests=list(digests)
    )
    return {number: Origin(*origin) for number, *origin in found[0][0] if number not in removed}


def stored_documents(snapshot: Snapshot) -> Iterator[tuple[int, Document]]:
    """Yield all the documents in order."""
    manifest = snapshot.manifest
    return fetch_in_order(snapshot, range(manifest.all(DOCUMENTS)[0].facts["first"], manifest.next_number))


def places(manifest: Manifest, numbers: Iterable[int]) -> list[tuple[str, int]]:
    """Return (part, number) for those of these documents that have not been removed."""
    parts = manifest.all(DOCUMENTS)
    firsts = [part.facts["first"] for part in parts]
    removed = set(manifest.removed)
    return [(parts[bisect_right(firsts, n) - 1].id, n) for n in numbers if n not in removed]


def _part_ids(snapshot: Snapshot) -> list[str]:
    return [part.id for part in snapshot.manifest.all(DOCUMENTS)]


def _locations(documents: Sequence[Document]) -> list[Properties]:
    """Return the properties that change when a document's file is moved: its source, fields and origin."""
    return [
        {**fields, "source": document.source, "fields": json.dumps(document.fields)}
        | dict(zip(_ORIGIN_PROPERTIES, document.origin or (), strict=False))
        for document, fields in zip(documents, field_properties([d.fields for d in documents]), strict=True)
    ]
