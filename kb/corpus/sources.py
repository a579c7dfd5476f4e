"""From what the user names (files, folders, standard input, documents) to one stream of documents."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from kb.corpus.checks import checked
from kb.corpus.document import Document
from kb.corpus.files import STDIN, file_name, file_suffix, require_encoding
from kb.corpus.folders import locate, walk
from kb.corpus.formats import FORMATS, file_documents
from kb.corpus.ids import FileIds, RelativeNames
from kb.corpus.options import DEFAULT_OPTIONS, ReadOptions
from kb.errors import InputError, first_few, quoted
from kb.progress import SILENT, Progress

Source = str | Path | Document
NAMES_OF_A_KIND = 20  # A folder may hold thousands of pictures.


def read_documents(
    sources: Source | Iterable[Source], options: ReadOptions = DEFAULT_OPTIONS, progress: Progress = SILENT
) -> Iterator[Document]:
    """Return the documents of the sources as a stream, in the order given, empty ones included.

    A string is a path, or "-" for standard input. A missing path fails at once, unless `sources` is
    itself an iterator, which is never read ahead. A file that is reached twice is read once.
    """
    if isinstance(sources, Source):
        sources = [sources]
    if options.encoding:
        require_encoding(options.encoding)
    located = map(_located, sources)
    return _Reader(options, progress).read(located if isinstance(sources, Iterator) else list(located))


def _located(source: Source) -> Source:
    if not isinstance(source, Source):
        raise InputError(f"A source is a path or a Document, not {type(source).__name__}.")
    if isinstance(source, Document):
        return source
    return STDIN if str(source) == STDIN else locate(source)


class _Reader:
    """One pass over the sources, which remembers the files and ids that it has met."""

    def __init__(self, options: ReadOptions, progress: Progress) -> None:
        self._options, self._progress = options, progress
        self._files: set[str] = set()
        self._places: dict[str, str] = {}
        self._unknown: list[Path] = []
        self._outside: list[Path] = []
        self._names = RelativeNames()

    def read(self, sources: Iterable[Source]) -> Iterator[Document]:
        for number, source in enumerate(sources, 1):
            if isinstance(source, Document):
                yield from self._admit(source, source.source or f"document {number}", checked)
            elif isinstance(source, Path) and source.is_dir():
                yield from self._folder(source)
            else:
                yield from self._file(source, Path(source).parent)
        self._note_left_out()

    def _folder(self, folder: Path) -> Iterator[Document]:
        for path in walk(folder, self._reject, self._outside.append):
            if file_suffix(path) not in FORMATS or path.is_fifo():
                self._unknown.append(path)
            else:
                yield from self._file(path, folder)

    def _file(self, path: Path | str, folder: Path) -> Iterator[Document]:
        if str(path) in self._files:
            return
        self._files.add(str(path))
        identify = FileIds(path, self._names.relative(path, folder)).identify
        documents, count = file_documents(path, self._options, self._skip_or_raise, self._progress), 0
        while True:
            try:
                document = next(documents)
            except StopIteration:
                return
            except InputError as error:
                self._reject(error, f"the rest of a file, after document {count:,}" if count else "a file")
                return
            count += 1
            yield from self._admit(document, document.source, identify)

    def _admit(
        self, document: Document, place: str, prepare: Callable[[Document, str], Document]
    ) -> Iterator[Document]:
        try:
            document = prepare(document, place)
        except InputError as error:
            self._reject(error, "a document")
            return
        if document.id in self._places:
            raise InputError(
                f"The id {quoted(document.id)} is used twice: in {self._places[document.id]} and in "
                f"{place}. Give each document its own id, or pick another column with `id_column=NAME`."
            )
        self._places[document.id] = place
        yield document

    def _skip_or_raise(self, error: InputError) -> None:
        """Deal with a bad record. What this raises comes back as the fault of its file."""
        if not self._options.skip_unreadable:
            raise error
        self._reject(error, "a record")

    def _reject(self, error: InputError, what: str = "a folder") -> None:
        if not self._options.skip_unreadable:
            raise type(error)(f"{error} To go on without it, add `skip_unreadable=True`.") from None
        self._progress.note(f"Skipped {what}: {error}")

    def _note_left_out(self) -> None:
        if links := [file_name(path) for path in self._outside if str(path) not in self._files]:
            self._progress.note(
                f"Left out links that lead outside their folder: {first_few(links, NAMES_OF_A_KIND)}. "
                "To read one, name it as a source."
            )
        kinds: dict[str, list[str]] = {}
        for path in self._unknown:
            if str(path) not in self._files:
                kinds.setdefault(file_suffix(path), []).append(file_name(path))
        for suffix, names in sorted(kinds.items()):
            kind = f"{suffix} files" if suffix else "files with no suffix"
            self._progress.note(
                f"Left out {kind}, which kb does not read in a folder: {first_few(names, NAMES_OF_A_KIND)}"
            )
