"""From what the user names (files, folders, archives, standard input, documents) to a stream of documents."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, tee
from pathlib import Path
from typing import NamedTuple, Self

from kb.corpus.archives import members
from kb.corpus.checks import checked
from kb.corpus.document import Document
from kb.corpus.files import DECOMPRESSORS, STDIN, File, Loaded, file_name, file_suffix, require_encoding
from kb.corpus.folders import LeftOut, locate, walk
from kb.corpus.formats.read import FOREIGN, FORMATS
from kb.corpus.ids import FileIds, RelativeNames
from kb.corpus.options import DEFAULT_OPTIONS, ReadOptions
from kb.corpus.parallel import Read, read_files
from kb.corpus.report import Reading, Skipped
from kb.errors import InputError, quoted
from kb.progress import SILENT, Progress
from kb.util.workers import SERIAL, Workers

Source = str | Path | Document


def read_documents(
    sources: Source | Iterable[Source],
    options: ReadOptions = DEFAULT_OPTIONS,
    progress: Progress = SILENT,
    workers: Workers = SERIAL,
) -> Iterator[Document]:
    """Return the stream of a `SourceReader`, which notes what was skipped when it ends."""

    def stream(reader: SourceReader) -> Iterator[Document]:
        with reader:
            yield from reader.documents(workers)

    return stream(SourceReader(sources, options, progress))


def _located(source: Source) -> Source:
    if not isinstance(source, Source):
        raise InputError(f"A source is a path or a Document, not {type(source).__name__}.")
    if isinstance(source, Document):
        return source
    return STDIN if str(source) == STDIN else locate(source)


class _Found(NamedTuple):
    """A file to read."""

    file: File
    folder: Path
    """The source that it was found in, or its own folder."""
    named: bool
    """The user named it, so it is an error if it holds no documents."""


class SourceReader:
    """One pass over sources. When its `with` block ends, `progress` gets a note on all that was skipped.

    A string is a path, or "-" for standard input. A missing path fails at once, unless `sources` is
    itself an iterator. A file that is reached twice is read once.
    """

    def __init__(self, sources: Source | Iterable[Source], options: ReadOptions, progress: Progress) -> None:
        if options.encoding:
            require_encoding(options.encoding)
        located = map(_located, [sources] if isinstance(sources, Source) else sources)
        self._sources: Iterable[Source] = located if isinstance(sources, Iterator) else list(located)
        self._options, self._progress = options, progress
        self.reading = Reading()
        self._files: set[str] = set()
        self._places: dict[str, str] = {}
        self._passed_over: dict[str, str] = {}
        """Why each of these files was not read, unless it is also named as a source."""
        self._names = RelativeNames()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for note in self.reading.notes():
            self._progress.note(note)

    def documents(self, workers: Workers) -> Iterator[Document]:
        """Yield the documents in the order given, empty ones included."""
        for given, group in groupby(enumerate(self._sources, 1), lambda item: isinstance(item[1], Document)):
            if given:
                for number, document in group:
                    assert isinstance(document, Document)
                    yield from self._admit(document, document.source or f"document {number}", checked)
                continue
            found, ahead = tee(each for _, path in group for each in self._find(path))
            reads = read_files((each.file for each in ahead), self._options, workers)
            for each, read in zip(found, reads, strict=True):
                yield from self._file(each, read)
        passed_over = self._passed_over.items()
        self.reading.skipped += [Skipped(name, why) for name, why in passed_over if name not in self._files]

    def _find(self, source: Source) -> Iterator[_Found]:
        assert not isinstance(source, Document)
        if not (isinstance(source, Path) and source.is_dir()):
            yield from self._unpack(_Found(source, Path(source).parent, named=True))
            return
        outside = "A link that leads outside its folder is not followed. To read it, name it as a source."
        for path in walk(source, partial(self._reject, source), partial(self._pass_over, reason=outside)):
            if path.is_fifo():
                self._pass_over(path, "A pipe is read only if it is named as a source.")
            else:
                yield from self._unpack(_Found(path, source, named=False))

    def _unpack(self, found: _Found) -> Iterator[_Found]:
        """Yield a file if it is new and can be read, or else the files of an archive."""
        file, suffix = found.file, file_suffix(found.file)
        is_archive = isinstance(file, Path) and file.suffix.lower() == ".zip"
        if not (found.named or is_archive or suffix in FORMATS):
            kind = f"{suffix} files" if suffix else "files with no suffix"
            advice = FOREIGN.get(suffix, "To read one as plain text, name it as a source")
            self._pass_over(file, f"kb does not read {kind} in a folder or an archive. {advice}.")
        elif isinstance(file, Loaded) and file.path.suffix.lower() in DECOMPRESSORS:
            self._pass_over(file, "kb does not read compressed files in an archive. Unpack it first.")
        elif file_name(file) not in self._files:
            self._files.add(file_name(file))
            if not is_archive:
                yield found
                return
            try:
                for member in members(Path(file)):
                    yield from self._unpack(_Found(member, found.folder, named=False))
            except InputError as error:
                self._reject(file, error)

    def _file(self, found: _Found, read: Read) -> Iterator[Document]:
        file, before = found.file, self.reading.documents
        identify = FileIds(os.fspath(file), self._names.relative(os.fspath(file), found.folder)).identify
        documents, count = read(partial(self._skip_record, file)), 0
        while True:
            try:
                document = next(documents)
            except StopIteration:
                if not count:
                    self._skip(file, "No record was found.")
                break
            except InputError as error:
                if isinstance(error, LeftOut) and not found.named:
                    self._skip(file, str(error))
                else:
                    rest = f" The rest of the file, after document {count:,}, was not read."
                    self._reject(file, error, rest if count else "")
                break
            count += 1
            yield from self._admit(document, document.source, identify)
        if self.reading.documents > before:
            files, suffix = self.reading.files, file_suffix(file)
            files[suffix] = files.get(suffix, 0) + 1

    def _admit(
        self, document: Document, place: str, prepare: Callable[[Document, str], Document]
    ) -> Iterator[Document]:
        try:
            document = prepare(document, place)
        except InputError as error:
            self._reject(place, error)
            return
        if document.id in self._places:
            raise InputError(
                f"The id {quoted(document.id)} is used twice: in {self._places[document.id]} and in "
                f"{place}. Give each document its own id, or pick another column with `id_column=NAME`."
            )
        self._places[document.id] = place
        self.reading.documents += not document.empty
        self.reading.empty += document.empty
        yield document

    def _skip_record(self, file: File, error: InputError) -> None:
        """Deal with a bad record. What this raises comes back as the fault of its file."""
        if not (self._options.skip_unreadable or isinstance(error, LeftOut)):
            raise error
        self._skip(file, str(error))

    def _reject(self, file: File, error: InputError, consequence: str = "") -> None:
        if not self._options.skip_unreadable:
            raise type(error)(f"{error} To go on without it, add `skip_unreadable=True`.") from None
        self._skip(file, f"{error}{consequence}")

    def _skip(self, file: File, reason: str) -> None:
        self.reading.skipped.append(Skipped(file_name(file), reason))

    def _pass_over(self, file: File, reason: str) -> None:
        self._passed_over[file_name(file)] = reason
