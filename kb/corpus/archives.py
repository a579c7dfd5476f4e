"""Zip files: archives of other files, and the packages that Office and OpenDocument formats are."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from kb import limits
from kb.corpus.files import File, Loaded, file_name, parsing, read_bytes, require_expansion
from kb.corpus.folders import is_litter
from kb.errors import LimitError

_MARKUP = (".xml", ".rels", ".xhtml", ".html", ".htm")


def members(path: Path) -> Iterator[Loaded]:
    """Yield an archive's files in order of name, each under the archive's path as if that were a folder."""
    name = file_name(path)
    with parsing(name, "a zip archive"), zipfile.ZipFile(path) as archive:
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        require_expansion(name, path.stat().st_size, sum(entry.file_size for entry in entries))
        for entry in entries:
            parts = [part for part in PurePosixPath(entry.filename).parts if part.strip("/.")]
            if not entry.is_dir() and not any(map(is_litter, parts)):
                _require_size(f"{name}/{entry.filename}", entry.file_size, limits.PACKED_FILE_BYTES)
                yield Loaded(path.joinpath(*parts), archive.read(entry))


def read_package(file: File, markup_limit: int) -> bytes:
    """Return the bytes of an office file. One that is a zip package must unpack within the limits."""
    name, content = file_name(file), read_bytes(file)
    if zipfile.is_zipfile(io.BytesIO(content)):
        with parsing(name, "a zip package"), zipfile.ZipFile(io.BytesIO(content)) as package:
            sizes = [(entry.filename, entry.file_size) for entry in package.infolist()]
        unpacked = sum(size for _, size in sizes)
        _require_size(name, unpacked, limits.PACKED_FILE_BYTES)
        _require_size(name, sum(size for part, size in sizes if part.endswith(_MARKUP)), markup_limit)
        require_expansion(name, len(content), unpacked)
    return content


def _require_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(f"{name} unpacks to more than the limit of {limit:,} bytes. Split it.")
