"""Add documents to a base and remove them, in time that follows their own size."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from kb.changes.index import extend_index
from kb.changes.records import Added
from kb.changes.spool import Spool, spool_documents
from kb.changes.tagging import tag
from kb.corpus.document import Document
from kb.errors import ConflictError, NotFoundError, counted, some
from kb.graph.documents import (
    erase_documents,
    fetch_documents,
    find_numbers,
    new_documents_part,
    write_documents,
)
from kb.graph.draft import Draft
from kb.graph.saved_chains import forget_chains
from kb.graph.stored_tagger import analyzer_of
from kb.progress import Progress
from kb.util.batches import chunks
from kb.util.workers import Workers

_IDS_A_LOOKUP = 500


def with_content(documents: Iterable[Document], progress: Progress) -> Iterator[Document]:
    """Yield the documents that are not empty, and count the others."""
    empty = []
    for document in documents:
        if document.empty:
            empty.append(document.id)
        else:
            yield document
    if empty:
        progress.note(f"Skipped {counted(len(empty), 'empty document')}: {some(empty)}.")


def stage_documents(draft: Draft, spool: Spool) -> None:
    """Store the spool, whose numbers follow the base's last. The writing goes on in the background."""
    writer = new_documents_part(draft)
    draft.manifest.documents += spool.documents
    draft.manifest.next_number += spool.documents

    def write() -> None:
        for batch in spool.batches:
            write_documents(writer, *batch)

    draft.in_background(write)


def add(
    draft: Draft, documents: Iterable[Document], update: bool, workers: Workers, progress: Progress
) -> Added:
    """Store and index documents. With `update`, a changed one replaces the one with its id."""
    snapshot = draft.snapshot()
    changed: dict[str, int] = {}
    unchanged = 0

    def new_or_changed() -> Iterator[Document]:
        nonlocal unchanged
        for batch in chunks(with_content(documents, progress), _IDS_A_LOOKUP):
            numbers = find_numbers(snapshot, [document.id for document in batch])
            if numbers and not update:
                raise ConflictError(
                    f'"{draft.manifest.name}" already has {some(numbers)}. '
                    "Nothing was added. To replace changed documents, use `update=True`."
                )
            stored = {old.id: old for old in fetch_documents(snapshot, numbers.values()).values()}
            for document in batch:
                if document.id in stored:
                    if replace(stored[document.id], source=document.source) == document:
                        unchanged += 1
                        continue
                    changed[document.id] = numbers[document.id]
                yield document

    spool = spool_documents(enumerate(new_or_changed(), start=draft.manifest.next_number), progress)
    if spool.documents:
        _erase(draft, changed)
        stage_documents(draft, spool)
        draft.manifest.added += spool.documents
        extend_index(draft, tag(spool, analyzer_of(snapshot), workers, progress), workers, progress)
    return Added(spool.documents - len(changed), len(changed), unchanged)


def remove(draft: Draft, ids: Collection[str]) -> int:
    """Remove documents, with their saved chains, and return how many. An unknown id removes none."""
    numbers = find_numbers(draft.snapshot(), ids)
    if unknown := [id_ for id_ in ids if id_ not in numbers]:
        raise NotFoundError(f'"{draft.manifest.name}" has no document {some(unknown)}. Nothing was removed.')
    _erase(draft, numbers)
    return len(numbers)


def _erase(draft: Draft, numbers: dict[str, int]) -> None:
    if numbers:
        forget_chains(draft, numbers)
        erase_documents(draft, list(numbers.values()))
