"""A corpus held on disk, so that it is read and checked once, and takes no memory while it waits."""

import heapq
import pickle
import weakref
from collections.abc import Iterable, Sequence
from io import SEEK_END
from tempfile import TemporaryFile
from threading import Lock
from typing import NamedTuple, TypeVar
from zlib import crc32

from kb.corpus.document import Document
from kb.progress import Progress
from kb.util.batches import SHARD_CHARACTERS, batches

Item = TypeVar("Item")

_SAMPLE_TEXTS = 1_000
_SAMPLE_CHARACTERS = 1_000


class DiskList(Sequence[Item]):
    """A list in a file that has no name, and so goes with the process. Threads may share it."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = Lock()
        self._offsets: list[int] = []

    def append(self, item: Item) -> None:
        with self._lock:
            self._offsets.append(self._file.seek(0, SEEK_END))
            pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, place: int) -> Item:  # type: ignore[override]
        with self._lock:
            self._file.seek(self._offsets[place])
            item: Item = pickle.load(self._file)
        return item


class Batch(NamedTuple):
    numbers: list[int]
    documents: list[Document]


class Spool(NamedTuple):
    """Numbered documents, in batches of about one shard."""

    batches: Sequence[Batch]
    documents: int
    sample: list[str]
    """The openings of some documents, chosen by their content and so not by their order."""


def spool_documents(numbered: Iterable[tuple[int, Document]], progress: Progress) -> Spool:
    stored, count = DiskList[Batch](), 0
    sample: list[tuple[int, str]] = []
    with progress.stage("Reading documents") as advance:
        for batch in batches(numbered, lambda item: len(item[1].content), SHARD_CHARACTERS):
            stored.append(Batch([number for number, _ in batch], [document for _, document in batch]))
            openings = [document.content[:_SAMPLE_CHARACTERS] for _, document in batch]
            sample = heapq.nsmallest(_SAMPLE_TEXTS, sample + [(crc32(t.encode()), t) for t in openings])
            count += len(batch)
            advance(len(batch))
    return Spool(stored, count, [text for _, text in sample])
