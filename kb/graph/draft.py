"""Changing a base: stage new parts where no reader looks, then publish them in one transaction.

A small change to a live part is made in that same transaction: see `Draft.edit`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from functools import cached_property
from typing import Any
from uuid import uuid4

import neo4j

from kb.errors import ConflictError, UnavailableError
from kb.graph.connection import Graph, Transaction
from kb.graph.damage import raise_if_damaged
from kb.graph.housekeeping import ensure_schema, sweep, sweep_others, writer_lock
from kb.graph.manifest import FORMAT, Manifest, Part
from kb.graph.snapshot import Snapshot, no_such_base, read_manifest
from kb.progress import SILENT, Progress
from kb.util.batches import batches, chunks

_EDGES_A_BATCH = 25_000
BYTES_A_BATCH = 4_000_000
_BYTES_A_NODE = 400
_DOCUMENTS_A_COMMIT = 100_000
"""Setting `kb` takes Neo4j 600 bytes a node. More documents get it before a commit, and lose it after."""
_MIGRATION_WAIT_SECONDS = 600
_SWEPT = "Nodes of the base were deleted while it was written. Run this again."

Properties = dict[str, Any]


class PartWriter:
    """Adds nodes and relationships to one part. With `kb`, the base's name, the nodes show at once."""

    def __init__(self, run: Callable[..., list[neo4j.Record]], part: Part, kb: str | None = None) -> None:
        self.run = run
        self.part = part
        self._kb = kb
        self._own: set[str] = set()

    def adopt(self, ids: Iterable[str]) -> None:
        """Note that the part already has these nodes, so that relationships among them are counted."""
        self._own.update(ids)

    def add_nodes(self, labels: Sequence[str], rows: Iterable[Properties]) -> list[str]:
        """Create a node from each row, which must hold a readable `name`. Return their element ids."""
        ids: list[str] = []
        for batch in batches(rows, row_size, BYTES_A_BATCH):
            made = self.run("store/create_nodes", part=self.part.id, kb=self._kb, labels=labels, rows=batch)[
                0
            ][0]
            if not made:
                raise ConflictError(_SWEPT)
            ids += made
        self._own.update(ids)
        self.part.nodes += len(ids)
        return ids

    def add_edges(self, kind: str, edges: Iterable[tuple[str, str, Properties]]) -> None:
        """Create relationships from (start, end, properties), the ends given by element id.

        At least one end must be a node of this draft, so that the relationship goes if the draft does.
        """
        for batch in chunks(edges, _EDGES_A_BATCH):
            places: dict[str, int] = {}
            starts = [places.setdefault(start, len(places)) for start, _, _ in batch]
            ends = [places.setdefault(end, len(places)) for _, end, _ in batch]
            columns = {"starts": starts, "ends": ends, "properties": [values for _, _, values in batch]}
            if not self.run("store/create_edges", type=kind, ids=list(places), **columns)[0][0]:
                raise ConflictError(_SWEPT)
            self.part.edges += sum(start in self._own and end in self._own for start, end, _ in batch)


class Draft:
    """The next state of a base. Change `manifest` freely; nothing shows until the draft is published."""

    def __init__(self, graph: Graph, name: str, live: Manifest | None, at_exit: ExitStack) -> None:
        self.graph = graph
        self.live = live
        self.manifest = deepcopy(live) if live else Manifest(name)
        self.erased: dict[str, list[int]] = {}
        """For a live part, the numbers of the documents to delete from it."""
        self._staged: list[str] = []
        self._background = ThreadPoolExecutor(1)
        self._pending: list[Future[object]] = []
        self._closed = False
        self._edited = False
        self._at_exit = at_exit
        at_exit.callback(self._close)

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a statement that touches staged nodes only."""
        if self._closed:
            raise CancelledError
        return self.graph.write(name, **parameters)

    def in_background(self, work: Callable[[], object]) -> None:
        """Do some writing in the background, so that Neo4j works while we compute."""
        self._pending.append(self._background.submit(work))

    def wait(self) -> None:
        """Finish the background writing, and raise what it raised."""
        while self._pending:
            self._pending.pop(0).result()

    @contextmanager
    def edit(self, part: Part) -> Iterator[Transaction]:
        """Yield a transaction in which to change the nodes of one of the manifest's parts in place.

        For a live part it is the one that publishes the draft, so only it sees the edit until then.
        """
        self.wait()
        part.edits += 1
        if part.id in self._staged:
            with self.graph.transaction() as transaction:
                yield transaction
                transaction.commit()
        else:
            self._edited = True
            yield self._publishing

    def writer_in(self, transaction: Transaction, part: Part) -> PartWriter:
        """Return a writer that adds to a part as one step of an edit."""
        return PartWriter(transaction.run, part, None if part.id in self._staged else self.manifest.name)

    def discard(self) -> None:
        """Leave the base as it is, with its revision."""
        self.manifest = deepcopy(self.live or Manifest(self.manifest.name))

    def new_part(self, kind: str, **facts: Any) -> PartWriter:
        """Stage one more part of a kind."""
        part = Part(uuid4().hex[:16], kind, facts)
        self.graph.write("store/stage_part", base=self.manifest.name, part=part.id)
        self._staged.append(part.id)
        self.manifest.parts.append(part)
        return PartWriter(self.write, part)

    def replace_part(self, kind: str, **facts: Any) -> PartWriter:
        """Stage a part that takes the place of all of its kind."""
        self.retire(self.manifest.all(kind))
        return self.new_part(kind, **facts)

    def retire(self, parts: Iterable[Part]) -> None:
        """Leave these parts out of the next state. They stay readable until it is published."""
        for part in list(parts):
            self.manifest.parts.remove(part)

    def snapshot(self) -> Snapshot:
        """Return the state staged so far, to read from."""
        self.wait()
        return Snapshot(self.graph, deepcopy(self.manifest))

    def publish(self) -> None:
        """Make this the live state. A draft with no parts drops the base."""
        self.wait()
        manifest, name = self.manifest, self.manifest.name
        if manifest == self.live:
            return
        manifest.revision = uuid4().hex
        wanted = [part.id for part in manifest.parts]
        new = [part for part in self._staged if part in wanted]
        old = [part.id for part in self.live.parts if part.id not in wanted] if self.live else []
        bulk_new, bulk_old = _in_bulk(manifest, new), _in_bulk(self.live or manifest, old)
        if bulk_new:
            self.graph.write("store/show_in_batches", name=name, parts=bulk_new)
        transaction = self._publishing
        if self._edited:
            # Readers wait while the mark stands. The lock lets them tell a slow commit from a killed writer.
            transaction.run("store/lock_commit", name=name)
            self.graph.write("store/begin_commit", name=name)
        revision, claimed = transaction.run("store/claim", name=name, parts=new)[0]
        if revision != (self.live.revision if self.live else None) or claimed != len(new):
            raise ConflictError(f'Another command changed "{name}" meanwhile. Run this one again.')
        transaction.run("store/hide_parts", name=name, parts=old, skipped=bulk_old)
        transaction.run("store/show_parts", name=name, parts=[id_ for id_ in new if id_ not in bulk_new])
        if self.erased:
            bulk = sum(map(len, self.erased.values())) > _DOCUMENTS_A_COMMIT
            transaction.run("documents/hide", name=name, erased=list(self.erased.items()), skipped=bulk)
        if wanted:
            # Each kind's newest part also stands as a property, for people's own Cypher.
            properties = {part.kind: part.id for part in manifest.parts} | {
                "name": name,
                "kb": name,
                "format": manifest.format,
                "committing": self._edited or None,
                "revision": manifest.revision,
                "parts": wanted,
                "manifest": manifest.encode(),
            }
            transaction.run("store/write_base", name=name, properties=properties)
        else:
            transaction.run("store/delete_base", name=name)
        transaction.commit()
        self.live = deepcopy(manifest)
        if self._edited:
            self.graph.write("store/end_commit", name=name)

    @cached_property
    def _publishing(self) -> Transaction:
        return self._at_exit.enter_context(self.graph.transaction())

    def _close(self) -> None:
        """Stop the background writing after its current batch."""
        self._closed = True
        self._background.shutdown(cancel_futures=True)


@contextmanager
def change(graph: Graph, name: str, progress: Progress = SILENT, *, create: bool = False) -> Iterator[Draft]:
    """Yield a draft of a base as its only writer, and publish it unless an error interrupts."""
    ensure_schema(graph)
    sweep_others(graph, name, progress)
    with writer_lock(graph, name):
        live = _prepare(graph, name, progress)
        if live is None and not create:
            raise no_such_base(graph, name)
        with _drafting(graph, name, live, progress) as draft:
            yield draft


def drop_base(graph: Graph, name: str, progress: Progress = SILENT) -> None:
    """Delete a base as it is. One that is too damaged to migrate must still be able to go."""
    ensure_schema(graph)
    sweep_others(graph, name, progress)
    with writer_lock(graph, name):
        if (live := read_manifest(graph, name)) is None:
            sweep(graph, name, progress)
            raise no_such_base(graph, name)
        with _drafting(graph, name, live, progress) as draft:
            draft.retire(draft.manifest.parts)


def migrate_base(graph: Graph, name: str) -> None:
    """Bring a stored base to the present format, or wait for the command that is doing so."""
    ensure_schema(graph)
    with writer_lock(graph, name, _MIGRATION_WAIT_SECONDS):
        _prepare(graph, name, SILENT)


def _prepare(graph: Graph, name: str, progress: Progress) -> Manifest | None:
    """Clear what killed writers left, migrate the base if need be, and return its manifest."""
    live = read_manifest(graph, name)
    sweep(graph, name, progress)
    if live is None or live.format == FORMAT:
        return live
    from kb.graph.migrations import migrate

    with _drafting(graph, name, live, progress) as draft, progress.stage("Migrating the base"):
        migrate(draft)
    return draft.manifest


@contextmanager
def _drafting(graph: Graph, name: str, live: Manifest | None, progress: Progress) -> Iterator[Draft]:
    try:
        with ExitStack() as at_exit:
            draft = Draft(graph, name, live, at_exit)
            yield draft
            with progress.stage("Publishing"):
                draft.publish()
    except Exception as failure:
        with suppress(UnavailableError):
            sweep(graph, name)
            raise_if_damaged(graph, live, failure)
        raise
    try:
        sweep(graph, name, progress)
    except UnavailableError as error:
        progress.note(f"The change is stored, and the next one will clear what it replaced. {error}")


def _in_bulk(manifest: Manifest, ids: list[str]) -> list[str]:
    """Return those of these parts that hold documents, if they are too many for one transaction."""
    parts = [part for part in manifest.all("documents") if part.id in ids]
    return [part.id for part in parts] if sum(part.nodes for part in parts) > _DOCUMENTS_A_COMMIT else []


def row_size(row: Properties) -> int:
    """Return about how many bytes a node takes to send."""
    return _BYTES_A_NODE + sum(len(value) for value in row.values() if isinstance(value, str | bytes))
