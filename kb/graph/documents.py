"""The stored documents. Each has a number in its base, and each part holds a range of numbers."""

import json
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from kb.corpus.document import Document
from kb.graph.draft import Draft, PartWriter
from kb.graph.manifest import Manifest
from kb.graph.snapshot import Snapshot

DOCUMENTS = "documents"
_NUMBERS_A_FETCH = 500


class Passage(NamedTuple):
    """A stretch of text, and the document that it is from."""

    id: str
    title: str
    source: str
    text: str


def new_documents_part(draft: Draft) -> PartWriter:
    return draft.new_part(DOCUMENTS, first=draft.manifest.next_number)


def write_documents(writer: PartWriter, numbers: Iterable[int], documents: Sequence[Document]) -> None:
    rows = (
        {
            "number": number,
            "id": document.id,
            "name": document.title[:200] or document.id,
            "title": document.title,
            "source": document.source,
            "text": document.text,
            "fields": json.dumps(document.fields),
        }
        for number, document in zip(numbers, documents, strict=True)
    )
    writer.add_nodes(["CorpusDocument"], rows)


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
    rows = snapshot.read("documents/read", places=places(snapshot.manifest, numbers))[0][0]
    return {
        number: Document(id_, text, title, source, json.loads(fields))
        for number, id_, text, title, source, fields in rows
    }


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
    parts = [part.id for part in snapshot.manifest.all(DOCUMENTS)]
    removed = set(snapshot.manifest.removed)
    found = snapshot.read("documents/find", parts=parts, ids=list(ids))[0][0]
    return {id_: number for id_, number in found if number not in removed}


def stored_documents(snapshot: Snapshot) -> Iterator[tuple[int, Document]]:
    """Yield the documents in order, holding a few hundred at a time."""
    manifest = snapshot.manifest
    first = manifest.all(DOCUMENTS)[0].facts["first"]
    for start in range(first, manifest.next_number, _NUMBERS_A_FETCH):
        yield from sorted(fetch_documents(snapshot, range(start, start + _NUMBERS_A_FETCH)).items())


def places(manifest: Manifest, numbers: Iterable[int]) -> list[tuple[str, int]]:
    """Return (part, number) for those of these documents that have not been removed."""
    parts = manifest.all(DOCUMENTS)
    firsts = [part.facts["first"] for part in parts]
    removed = set(manifest.removed)
    return [(parts[bisect_right(firsts, n) - 1].id, n) for n in numbers if n not in removed]
