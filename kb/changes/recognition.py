"""Find the stored document that each incoming one is a version of.

A document with an id of its own is known by that id. One that came without is known by its origin, tried
in this order:

1. The same file; for a record, the same file and the same content.
2. The same content, from a file that no longer exists: it was moved or renamed.
3. A file that was moved and edited: its folder moved, as its unedited files show, or the whole working
   folder did.

Anything else is a new document, so a doubt never overwrites one.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kb.changes.spool import DiskList
from kb.corpus.document import Document, Origin
from kb.errors import InputError, quoted
from kb.graph.documents import fetch_documents, find_numbers, find_origins
from kb.graph.snapshot import Snapshot
from kb.util.batches import chunks

_DOCUMENTS_A_LOOKUP = 500
NEW = -1

FolderMove = tuple[Path, Path]
"""A folder's old path and its new one."""


class Match(NamedTuple):
    """An incoming document, with the id that it has or gets in the base."""

    document: Document
    number: int = NEW
    stored: Document | None = None


def recognise(snapshot: Snapshot, documents: Iterable[Document]) -> Iterator[Match]:
    """Yield a match for each document. Files that rules 1 and 2 do not find come last."""
    recogniser, unknown_files = _Recogniser(snapshot), DiskList[list[Document]]()
    for batch in chunks(documents, _DOCUMENTS_A_LOOKUP):
        pairs = list(zip(batch, recogniser.by_id_or_origin(batch), strict=True))
        yield from recogniser.matches([pair for pair in pairs if not _is_unknown_file(*pair)])
        if unknown := [document for document, number in pairs if _is_unknown_file(document, number)]:
            unknown_files.append(unknown)
    moved = recogniser.moved_and_edited([(each.id, _path(each)) for batch in unknown_files for each in batch])
    for batch in unknown_files:
        yield from recogniser.matches([(each, moved.get(_path(each), NEW)) for each in batch])


class _Recogniser:
    """One pass over incoming documents, in which each stored one is matched at most once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._claimed = bytearray(snapshot.manifest.next_number)
        self._unedited_moves: Counter[FolderMove] = Counter()
        self._is_gone = cache(_is_gone)

    def by_id_or_origin(self, documents: Sequence[Document]) -> list[int]:
        """Return each document's number by its own id or by rules 1 and 2, or `NEW`."""
        by_id = find_numbers(self._snapshot, [each.id for each in documents if not each.origin])
        origins = [each.origin for each in documents if each.origin]
        stored = find_origins(
            self._snapshot, {o.path for o in origins if o.is_file}, {o.digest for o in origins}
        )
        candidates: dict[Hashable, list[int]] = defaultdict(list)
        for number, origin in sorted(stored.items(), reverse=True):
            for key in _keys(origin)[: None if self._is_gone(origin.path) else 1]:
                candidates[key].append(number)
        numbers = []
        for document in documents:
            if document.origin is None:
                numbers.append(self._claim_id(document.id, by_id.get(document.id, NEW)))
                continue
            number = self._claim_first(candidates[key] for key in _keys(document.origin))
            if number != NEW and document.origin.is_file:
                self._unedited_moves.update(_folder_moves(stored[number].path, document.origin.path))
            numbers.append(number)
        return numbers

    def moved_and_edited(self, files: Sequence[tuple[str, str]]) -> dict[str, int]:
        """Apply rule 3 to the id and path of each file that is still unknown. Return numbers by path."""
        found: dict[str, int] = {}
        for (old, new), unedited in self._unedited_moves.most_common():
            paths = (Path(path) for _, path in files if path not in found)
            new_paths = {str(old / p.relative_to(new)): str(p) for p in paths if p.is_relative_to(new)}
            edited = self._gone(find_origins(self._snapshot, new_paths, ()))
            # One licence file that two folders share is no evidence that they are the same folder.
            if len(edited) < unedited:
                found |= {new_paths[path]: self._claim_first([[number]]) for number, path in edited.items()}
        here = {id_: path for id_, path in files if path not in found and Path(id_).absolute() == Path(path)}
        for ids in chunks(here, _DOCUMENTS_A_LOOKUP):
            stored = fetch_documents(self._snapshot, find_numbers(self._snapshot, ids).values())
            for number in self._gone({n: each.origin for n, each in stored.items() if each.origin}):
                found[here[stored[number].id]] = self._claim_first([[number]])
        return found

    def matches(self, pairs: Sequence[tuple[Document, int]]) -> Iterator[Match]:
        """Give each known document its stored id, and each new one an id that is free."""
        stored = fetch_documents(self._snapshot, [number for _, number in pairs if number != NEW])
        taken = find_numbers(self._snapshot, [d.id for d, number in pairs if number == NEW and d.origin])
        for document, number in pairs:
            if number != NEW:
                yield Match(replace(document, id=stored[number].id), number, stored[number])
            elif document.id in taken:
                yield Match(replace(document, id=f"{document.id}~{self._snapshot.manifest.next_number}"))
            else:
                yield Match(document)

    def _claim_id(self, id_: str, number: int) -> int:
        if number != NEW and self._claim_first([[number]]) == NEW:
            raise InputError(f"The id {quoted(id_)} is used twice: the base has it for one of these files.")
        return number

    def _claim_first(self, candidates: Iterable[list[int]]) -> int:
        """Take numbers from the end of each list in turn, and return the first that is not yet claimed."""
        for numbers in candidates:
            while numbers:
                if not self._claimed[number := numbers.pop()]:
                    self._claimed[number] = True
                    return number
        return NEW

    def _gone(self, origins: dict[int, Origin]) -> dict[int, str]:
        """Return the paths of those unclaimed whole files that no longer exist."""
        return {
            number: origin.path
            for number, origin in origins.items()
            if origin.is_file and not self._claimed[number] and self._is_gone(origin.path)
        }


def _keys(origin: Origin) -> list[Hashable]:
    """Return what equal origins share: under rule 1, under rule 2 with one file name, and under rule 2."""
    return [
        origin.path if origin.is_file else origin,
        (origin.is_file, origin.digest, Path(origin.path).name),
        (origin.is_file, origin.digest),
    ]


def _folder_moves(old: str, new: str) -> list[FolderMove]:
    """Return the highest folder whose move explains that of a file, if the file kept its name.

    >>> [(a.name, b.name) for a, b in _folder_moves("/a/docs/x/1.txt", "/a/docs2/x/1.txt")]
    [('docs', 'docs2')]
    """
    before, after = Path(old), Path(new)
    if before == after or before.name != after.name:
        return []
    while before.name == after.name != "":
        before, after = before.parent, after.parent
    return [(before, after)]


def _is_gone(path: str) -> bool:
    """Tell whether a file has left its place, even if a link to its folder was put there."""
    folder = Path(path).parent
    return not os.path.lexists(path) or os.path.realpath(folder) != str(folder)


def _is_unknown_file(document: Document, number: int) -> bool:
    return number == NEW and document.origin is not None and document.origin.is_file


def _path(document: Document) -> str:
    return document.origin.path if document.origin else ""
