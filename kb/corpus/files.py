"""Opening a file or standard input, compressed or not, with every failure put into words."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from kb import limits
from kb.errors import LONGEST_QUOTED, InputError, LimitError

STDIN = "-"
BOM = "\ufeff"
BLOCK = 2**18
HEAD_CHARACTERS = 2**16
DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
ENCODING_HINT = "Save it as UTF-8, or give its encoding with `encoding=NAME` (such as cp1252 or utf-16)."
_MARKED_ENCODINGS: dict[str, bytes | tuple[bytes, ...]] = {
    "UTF-8": codecs.BOM_UTF8,
    "UTF-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "UTF-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}


@dataclass(frozen=True)
class Loaded:
    """A file held in memory: a member of an archive, or a file on its way to a worker."""

    path: Path
    content: bytes

    def __fspath__(self) -> str:
        return str(self.path)


File = str | Path | Loaded


def file_name(path: File) -> str:
    """Return a path as printable text, even where its bytes are not UTF-8."""
    return (
        "standard input" if os.fspath(path) == STDIN else os.fsencode(path).decode(errors="backslashreplace")
    )


def file_suffix(path: File) -> str:
    """Return the suffix that tells a file's format.

    >>> file_suffix("news.JSONL.gz")
    '.jsonl'
    """
    name = Path(os.fspath(path).lower())
    return Path(name.stem).suffix if name.suffix in DECOMPRESSORS else name.suffix


def too_long(place: str) -> LimitError:
    """Return the error for a document, line or record past the limit."""
    return LimitError(
        f"{place} is longer than the limit of {limits.DOCUMENT_CHARACTERS:,} characters. "
        "Split it into several files, or into JSON Lines with one document a line."
    )


class TextFile:
    """An open text, less its BOM, with line ends as written. Read it once, in one of three ways."""

    def __init__(self, name: str, stream: IO[str]) -> None:
        self.name = name
        self._stream = stream
        self.head = stream.read(HEAD_CHARACTERS).removeprefix(BOM)
        """The beginning of the text, to look at before choosing how to read it."""
        self._require_text(self.head)

    def blocks(self) -> Iterator[str]:
        """Yield the text in pieces of any length."""
        yield self.head
        while block := self._stream.read(BLOCK):
            self._require_text(block)
            yield block

    def lines(self) -> Iterator[str]:
        """Yield each line with its line end."""
        read_line = partial(self._stream.readline, limits.DOCUMENT_CHARACTERS + 1)
        first_lines = io.StringIO(self.head + read_line(), newline="")
        for number, line in enumerate(chain(first_lines, iter(read_line, "")), 1):
            if len(line) > limits.DOCUMENT_CHARACTERS:
                raise too_long(f"{self.name}, line {number}")
            self._require_text(line)
            yield line

    def read(self) -> str:
        """Return the whole text."""
        blocks, length = [], 0
        for block in self.blocks():
            blocks.append(block)
            length += len(block)
            if length > limits.DOCUMENT_CHARACTERS:
                raise too_long(self.name)
        return "".join(blocks)

    def _require_text(self, text: str) -> None:
        if "\0" in text:
            raise InputError(f"{self.name} has NUL bytes, so it is binary or UTF-16. {ENCODING_HINT}")


@contextmanager
def open_text(path: File, encoding: str | None = None) -> Iterator[TextFile]:
    """Open a file, or "-", as its BOM says, or else in `encoding` or UTF-8. Any failure is an InputError."""
    name, encoding = file_name(path), encoding or "UTF-8"
    require_encoding(encoding)
    with open_bytes(path) as binary:
        opening = binary.peek(len(codecs.BOM_UTF32))
        encoding = next(
            (each for each, bom in _MARKED_ENCODINGS.items() if opening.startswith(bom)), encoding
        )
        try:
            yield TextFile(name, io.TextIOWrapper(binary, encoding, newline=""))
        except UnicodeDecodeError as error:
            near = repr(error.object[max(error.start - 20, 0) : error.start + 10])[1:]
            raise InputError(f"{name} is not {encoding} text, near {near}. {ENCODING_HINT}") from None
        except UnicodeError as error:
            raise InputError(f"{name} is not {encoding} text: {error}. {ENCODING_HINT}") from None


def require_encoding(encoding: str) -> None:
    """Refuse a name that is no text encoding."""
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f'"{encoding}" is not an encoding. Try utf-8, cp1252 or utf-16.') from None


@contextmanager
def open_bytes(path: File) -> Iterator[io.BufferedReader]:
    """Open a file, or "-", and decompress it if its suffix says so."""
    name = file_name(path)
    try:
        with ExitStack() as stack:
            stream: IO[bytes]
            if isinstance(path, Loaded):
                stream = io.BytesIO(path.content)
            else:
                stream = (
                    sys.stdin.buffer if str(path) == STDIN else stack.enter_context(Path(path).open("rb"))
                )
            metered = _Metered(name, stream)
            if decompress := DECOMPRESSORS.get(Path(path).suffix.lower()):
                metered = _Metered(name, stack.enter_context(decompress(metered)), packed=metered)
            yield io.BufferedReader(metered, BLOCK)
    except EOFError:
        raise InputError(f"{name} is cut short. Copy or download it again.") from None
    except (OSError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def read_text(path: File, encoding: str | None) -> str:
    """Return the whole of a text file, with every line end as a line feed."""
    with open_text(path, encoding) as file:
        return file.read().replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: File, limit: int | None = None) -> bytes:
    """Return the whole of a file whose format cannot be read as a stream."""
    content, limit = io.BytesIO(), limit or limits.PACKED_FILE_BYTES
    with open_bytes(path) as stream:
        while block := stream.read(BLOCK):
            content.write(block)
            if content.tell() > limit:
                raise LimitError(f"{file_name(path)} is larger than the limit of {limit:,} bytes. Split it.")
    return content.getvalue()


def require_expansion(name: str, packed: int, expanded: int) -> None:
    """Refuse a compressed file that expands past the limit."""
    if expanded > max(limits.EXPANSION_FREE_BYTES, limits.EXPANSION_RATIO * packed):
        raise LimitError(
            f"{name} expands to more than the limit of {limits.EXPANSION_RATIO} times its size. "
            "If you trust it, decompress it first."
        )


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Put a library's failure into words. Damage fails in zipfile, zlib or a parser, each in its own way."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except BaseException as error:
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":  # Rust's.
            raise
        cause = " ".join(str(error).split())[:LONGEST_QUOTED]
        raise InputError(f"{name} is damaged, has a password, or is not {kind} ({cause}).") from None


class _Metered(io.RawIOBase):
    """Counts the bytes of a stream, against those read so far of its `packed` form. Never closes it."""

    def __init__(self, name: str, stream: IO[bytes], packed: "_Metered | None" = None) -> None:
        self.name, self._stream, self._packed, self.count = name, stream, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self.count += len(data)
        if self._packed:
            require_expansion(self.name, self._packed.count, self.count)
        return len(data)
