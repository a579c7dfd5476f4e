"""Add, replace and remove a base's documents. Adding and removing take time that follows their own size."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kb.changes.index import extend_index, shrink_index
from kb.changes.recognition import Match, recognise
from kb.changes.records import Added
from kb.changes.removed_terms import forget_removed_terms
from kb.changes.spool import Spool, spool_documents
from kb.changes.stale_chains import drop_chains_of_other_texts, keep_chains_of_kept_texts
from kb.changes.tagging import tag
from kb.changes.topics import assign_added
from kb.corpus.document import Document
from kb.corpus.files import file_name
from kb.corpus.ids import FOLDER_FIELD
from kb.corpus.sources import read_documents
from kb.errors import ConflictError, InputError, NotFoundError, counted, some
from kb.graph.documents import (
    DOCUMENTS,
    erase_documents,
    fetch_in_order,
    find_numbers,
    find_origins,
    new_documents_part,
    relocate_documents,
    stored_documents,
    write_documents,
)
from kb.graph.draft import Draft
from kb.graph.saved_chains import CHAINS, chains_of, forget_chains
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.graph.user_nodes import exclude_nodes, node_of
from kb.progress import Progress
from kb.util.workers import Workers


@dataclass
class Update:
    """What incoming documents do to the stored ones, which are given by number."""

    erased: list[int] = field(default_factory=list)
    relocated: dict[int, Document] = field(default_factory=dict)
    """Unchanged documents that now come from elsewhere, without their text."""
    added: int = 0
    unchanged: int = 0

    def take(self, match: Match) -> bool:
        """Account for an incoming document, and tell whether it has to be stored."""
        document, number, stored = match
        if stored is None:
            self.added += 1
            return True
        if _content(document) != _content(stored):
            self.erased.append(number)
            return not document.empty
        self.unchanged += 1
        if _has_moved(document, stored):
            self.relocated[number] = replace(document, text="", title="")
        return False


def add(
    draft: Draft, documents: Iterable[Document], update: bool, workers: Workers, progress: Progress
) -> Added:
    """Store and index documents.

    With `update`, a changed one replaces the stored one, and one that is now empty removes it.
    """
    snapshot, changes = draft.snapshot(), Update()
    known: list[str] = []

    def new_or_changed() -> Iterator[Document]:
        for match in recognise(snapshot, documents):
            if match.document.empty and not (update and match.stored):
                yield match.document
            elif match.stored and not update:
                known.append(match.document.id)
            elif changes.take(match):
                yield match.document

    incoming = _with_content(new_or_changed(), progress)
    spool = spool_documents(enumerate(incoming, start=draft.manifest.next_number), progress)
    if known:
        raise ConflictError(
            f'"{draft.manifest.name}" already has {some(known)}. '
            "Nothing was added. To replace changed documents, use `update=True`."
        )
    apply_update(draft, changes, spool, workers, progress)
    exclude_nodes(draft, (each for _, each in fetch_in_order(snapshot, changes.erased)))
    forget_removed_terms(draft, progress)
    return Added(changes.added, len(changes.erased), changes.unchanged)


def apply_update(draft: Draft, update: Update, spool: Spool, workers: Workers, progress: Progress) -> None:
    """Erase and relocate stored documents, and store and index the spool."""
    snapshot = draft.snapshot()
    _erase(draft, update.erased)
    if spool.documents:
        drop_chains_of_other_texts(draft, spool)
        _stage(draft, spool)
        draft.manifest.added += spool.documents
        extend_index(draft, tag(spool, analyzer_of(snapshot), workers, progress), workers, progress)
        assign_added(draft, spool, progress)
    relocate_documents(draft, update.relocated)


def remove(draft: Draft, names: Collection[str], progress: Progress) -> int:
    """Remove documents and saved chains, by id or by their file's path, and return how many.

    An unknown name removes none.
    """
    snapshot = draft.snapshot()
    numbers = find_numbers(snapshot, names)
    numbers |= {name: n for name in names if name not in numbers for n in _find_file(snapshot, name)}
    only_chains = chains_of(snapshot, [name for name in names if name not in numbers])
    if unknown := [name for name in names if name not in numbers and name not in only_chains]:
        raise NotFoundError(f'"{draft.manifest.name}" has no document {some(unknown)}. Nothing was removed.')
    erased = sorted(set(numbers.values()))
    _erase(draft, erased, names)
    exclude_nodes(draft, (each for _, each in fetch_in_order(snapshot, erased)))
    forget_removed_terms(draft, progress)
    return len(erased) + len(only_chains)


def replace_documents(draft: Draft, documents: Iterable[Document], progress: Progress) -> Spool:
    """Make these the base's only documents."""
    manifest = draft.manifest
    spool = spool_documents(enumerate(_with_content(documents, progress)), progress)
    keep_chains_of_kept_texts(draft, spool)
    draft.retire(manifest.all(DOCUMENTS))
    manifest.documents, manifest.next_number = 0, 0
    _stage(draft, spool)
    return spool


def spool_stored(draft: Draft, progress: Progress) -> Spool:
    """Return the stored documents. If some of their nodes were deleted by hand, store the rest anew."""
    spool = spool_documents(stored_documents(draft.snapshot()), progress)
    if spool.documents == draft.manifest.documents:
        return spool
    return replace_documents(draft, (each for batch in spool.batches for each in batch.documents), progress)


def _with_content(documents: Iterable[Document], progress: Progress) -> Iterator[Document]:
    """Yield the documents that are not empty, and count the others."""
    empty = []
    for document in documents:
        if document.empty:
            empty.append(document.id)
        else:
            yield document
    if empty:
        progress.note(f"Skipped {counted(len(empty), 'empty document')}: {some(empty)}.")


def _stage(draft: Draft, spool: Spool) -> None:
    """Store the spool, whose numbers follow the base's last. The writing goes on in the background."""
    writer = new_documents_part(draft)
    draft.manifest.documents += spool.documents
    draft.manifest.next_number += spool.documents

    def write() -> None:
        for batch in spool.batches:
            write_documents(writer, *batch)

    draft.in_background(write)


def _erase(draft: Draft, numbers: Collection[int], names: Collection[str] = ()) -> None:
    """Erase documents, and the chains saved under their ids, their files' names and `names`."""
    snapshot = draft.snapshot()
    if snapshot.manifest.all(CHAINS):
        ids, files = set(names), set()
        for _, document in fetch_in_order(snapshot, numbers):
            ids.add(document.id)
            if document.origin and document.origin.is_file:
                files.add(document.source)
        forget_chains(draft, ids | (files - find_numbers(snapshot, files).keys()))
    shrink_index(draft, numbers)
    erase_documents(draft, numbers)


def _find_file(snapshot: Snapshot, name: str) -> list[int]:
    """Return the number of the document that is this file, which may have been deleted or moved here."""
    with suppress(InputError, OSError, ValueError):
        path = Path(name).parent.resolve() / Path(name).name
        if found := find_origins(snapshot, [file_name(path)], ()):
            return list(found)
        if (
            path.is_file()
            and (first := next(read_documents(path), None))
            and first.origin
            and first.origin.is_file
        ):
            (match,) = recognise(snapshot, [first])
            return [match.number] if match.stored else []
    return []


def _content(document: Document) -> tuple[object, ...]:
    """Return what makes a document count as changed. A file's folder says only where it is."""
    is_file = document.origin is not None and document.origin.is_file
    fields = {
        name: value for name, value in document.fields.items() if not (is_file and name == FOLDER_FIELD)
    }
    return document.title, document.text, fields


def _has_moved(document: Document, stored: Document) -> bool:
    """Tell whether a document comes from another file or node, or was stored under an absolute path."""
    if document.origin and stored.origin:
        return document.origin.path != stored.origin.path or Path(stored.source).is_absolute()
    return node_of(document) is not None and document.source != stored.source
