"""A whole base in one file.

The file is `MAGIC`, then gzip around a stream of MessagePack arrays: [format, manifest], any number of
["nodes", part, labels, rows] and ["edges", part, type, [[start, end, properties], ...]], and ["end"].
Parts are counted as in the manifest, and nodes in the order in which they stand in the file.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import IO, Any

import msgpack

from kb.errors import ConflictError, InputError
from kb.graph.documents import DOCUMENTS
from kb.graph.draft import BYTES_A_BATCH, Draft, row_size
from kb.graph.manifest import FORMAT, Manifest, check_format
from kb.graph.migrations import migrate
from kb.graph.snapshot import Reader, Snapshot
from kb.progress import Progress
from kb.util.batches import batches, chunks
from kb.util.files import replacing

MAGIC = b"kb dump\n"
_EDGES_A_RECORD = 50_000
_LARGEST_RECORD = 2**29
_COMPRESSION = 1
_ADDED_ON_WRITING = ("part", "kb")
_DAMAGE = (gzip.BadGzipFile, zlib.error, EOFError, StopIteration, ValueError, LookupError, TypeError)


def dump(reader: Reader, path: Path, progress: Progress) -> None:
    """Write the live state to a file that only its owner can read, and that appears only when it is whole.

    It replaces only an earlier dump of the same base.
    """
    _require_replaceable(path, reader.ask(lambda snapshot: snapshot.manifest.name))

    def write(snapshot: Snapshot) -> None:
        file.seek(0)
        file.truncate()
        file.write(MAGIC)
        with gzip.GzipFile("", "wb", _COMPRESSION, file, mtime=0) as packed:
            for record in _records(snapshot):
                packed.write(msgpack.packb(record))

    with progress.stage("Dumping"), replacing(path, private=True) as file:
        reader.ask(write)


def restore(draft: Draft, path: Path, progress: Progress) -> None:
    """Make the draft a copy of a dump. The file is verified whole before anything is written."""
    try:
        with path.open("rb") as file:
            if file.read(len(MAGIC)) != MAGIC:
                raise InputError(f"{path} is not a dump. A dump is what `dump(FILE)` writes.")
            with gzip.open(file) as packed:
                packed.seek(0, 2)  # Reading to the end tests the checksum.
            file.seek(len(MAGIC))
            with progress.stage("Restoring"), gzip.open(file) as packed:
                _load(draft, packed, str(path))
    except _DAMAGE as error:
        raise InputError(
            f"{path} is cut short or damaged, so nothing was restored. Copy it again."
        ) from error
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    migrate(draft)


def _require_replaceable(path: Path, base: str) -> None:
    if not (path.is_file() and path.stat().st_size):
        return
    try:
        with path.open("rb") as file:
            is_dump = file.read(len(MAGIC)) == MAGIC
            with gzip.open(file) as packed:
                name = json.loads(next(_unpacker(packed))[1])["name"] if is_dump else None
    except _DAMAGE:
        name = None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    if name != base:
        found = "is not a dump, or is a damaged one" if name is None else f'is a dump of "{name}"'
        raise ConflictError(f"{path} exists and {found}. Name another file, or delete it first.")


def _unpacker(packed: IO[bytes] | gzip.GzipFile) -> Iterator[Any]:
    records: Iterator[Any] = msgpack.Unpacker(packed, max_buffer_size=_LARGEST_RECORD)
    return records


def _records(snapshot: Snapshot) -> Iterator[list[Any]]:
    manifest = snapshot.manifest
    yield [FORMAT, manifest.encode()]
    place: dict[str, int] = {}
    for index, part in enumerate(manifest.parts):
        removed = manifest.removed if part.kind == DOCUMENTS else []
        nodes = snapshot.graph.stream("archive/read_nodes", part=part.id, removed=removed)
        for labels, alike in groupby(nodes, key=lambda node: node["labels"]):
            for batch in batches(alike, lambda node: row_size(node["row"]), BYTES_A_BATCH):
                for node in batch:
                    place[node["id"]] = len(place)
                rows = [
                    {k: v for k, v in node["row"].items() if k not in _ADDED_ON_WRITING} for node in batch
                ]
                yield ["nodes", index, labels, rows]
    for index, part in enumerate(manifest.parts):
        # Relationships with the user's own nodes stay behind with those nodes.
        edges = (
            (kind, [place[start], place[end], properties])
            for start, outgoing in snapshot.graph.stream("archive/read_edges", part=part.id)
            for kind, end, properties in outgoing
            if start in place and end in place
        )
        for some in chunks(edges, _EDGES_A_RECORD):
            for kind, same in groupby(sorted(some, key=lambda edge: edge[0]), key=lambda edge: edge[0]):
                yield ["edges", index, kind, [edge for _, edge in same]]
    yield ["end"]


def _load(draft: Draft, packed: IO[bytes] | gzip.GzipFile, name: str) -> None:
    records = _unpacker(packed)
    version, encoded = next(records)
    check_format(version, name)
    dumped = Manifest.decode(encoded)
    draft.manifest = replace(dumped, name=draft.manifest.name, parts=[])
    writers = [draft.new_part(part.kind) for part in dumped.parts]
    ids: list[str] = []

    def write(what: str, index: int, kind: Any, items: list[Any]) -> None:
        if what == "nodes":
            ids.extend(writers[index].add_nodes(kind, items))
        else:
            writers[index].add_edges(kind, ((ids[start], ids[end], values) for start, end, values in items))

    # Each record is unpacked while the one before it is written.
    while (record := next(records)) != ["end"]:
        draft.wait()
        draft.in_background(partial(write, *record))
    draft.wait()
    draft.manifest.parts = [
        replace(part, id=w.part.id) for part, w in zip(dumped.parts, writers, strict=True)
    ]
