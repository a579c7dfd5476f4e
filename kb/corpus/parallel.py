"""Reading files on all cores. Workers get the bytes, since they may run on other machines."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, tee
from pathlib import Path

from kb.corpus.document import Document
from kb.corpus.files import File, Loaded, file_suffix
from kb.corpus.folders import Reject
from kb.corpus.formats.read import FORMATS, UNKNOWN, file_documents
from kb.corpus.options import ReadOptions
from kb.errors import InputError
from kb.util.batches import batches
from kb.util.workers import SERIAL, Workers

TASK_BYTES = 2**19
LARGEST_SENT_BYTES = 2**26

Read = Callable[[Reject], Iterator[Document]]
"""Yields the documents of one file, as `file_documents` does."""


def read_files(files: Iterable[File], options: ReadOptions, workers: Workers) -> Iterator[Read]:
    """Yield the reading of each file, in order. Workers parse ahead, and this process reads the streams."""
    if workers is SERIAL:
        yield from (partial(file_documents, file, options) for file in files)
        return
    waiting, ahead = tee(batches(map(_loaded, files), _size, TASK_BYTES))
    tasks = ([file if _is_sent(file) else None for file in batch] for batch in ahead)
    parsed = chain.from_iterable(workers.map(partial(_parse_all, options), tasks))
    for file, done in zip(chain.from_iterable(waiting), parsed, strict=True):
        yield done.replay if done else partial(file_documents, file, options)


class _Parsed:
    """All that reading one file gave."""

    def __init__(self, file: File, options: ReadOptions) -> None:
        self._documents: list[Document] = []
        self._rejected: list[InputError] = []
        self._fault: InputError | None = None
        try:
            self._documents.extend(file_documents(file, options, self._rejected.append))
        except InputError as error:
            self._fault = error

    def replay(self, reject: Reject) -> Iterator[Document]:
        for error in self._rejected:
            reject(error)
        yield from self._documents
        if self._fault:
            raise self._fault


def _parse_all(options: ReadOptions, files: list[File | None]) -> list[_Parsed | None]:
    return [_Parsed(file, options) if file else None for file in files]


def _loaded(file: File) -> File:
    """Load a file that suits a worker. One that cannot be opened fails later, in its turn."""
    if isinstance(file, Path) and not FORMATS.get(file_suffix(file), UNKNOWN).streamed:
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= LARGEST_SENT_BYTES:
                return Loaded(file, file.read_bytes())
    return file


def _is_sent(file: File) -> bool:
    return isinstance(file, Loaded) and not FORMATS[file_suffix(file)].streamed


def _size(file: File) -> int:
    return len(file.content) if isinstance(file, Loaded) else 0
