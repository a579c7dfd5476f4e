"""Ids for documents that come without one: a file's relative path, or a hash of a record's content."""

import json
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from kb.corpus.checks import checked
from kb.corpus.document import Document, Origin
from kb.corpus.files import STDIN, file_name

STDIN_ID = "stdin"
FOLDER_FIELD = "folder"
_DIGITS_IN_AN_ID = 12


class RelativeNames:
    """Gives each file of one command a relative path that no other file has."""

    def __init__(self) -> None:
        self._roots: dict[str, Path] = {}
        """The folder in which each first component of a name lies."""

    def relative(self, path: Path | str, folder: Path) -> str:
        """Return a file's path from the working folder, or else from the parent of `folder`, its source."""
        if path == STDIN:
            return STDIN_ID
        path, here = Path(path), Path.cwd()
        start = here if path.is_relative_to(here) and here != here.parent else folder.parent
        for root in (start, *start.parents):
            relative = path.relative_to(root)
            if self._roots.setdefault(relative.parts[0], root) == root:
                break
        return file_name(relative.as_posix())


class FileIds:
    """Gives the documents of one file their ids, and sources that begin with its relative `name`."""

    def __init__(self, path: Path | str, name: str) -> None:
        self._name, self._full_name = name, file_name(path)
        self._path = "" if path == STDIN else self._full_name
        self._repeats: Counter[str] = Counter()

    def identify(self, read: Document, place: str) -> Document:
        """Return a checked document. One that had no id gets an id and an origin."""
        within = read.source.removeprefix(self._full_name)
        source = self._name + within if self._path else read.source
        document = checked(replace(read, id=read.id or self._name, source=source), place)
        if read.id:
            return document
        origin = Origin(self._path, digest(document), is_file=bool(self._path) and not within)
        if origin.is_file:
            folder = str(PurePosixPath(self._name).parent)
            return replace(document, origin=origin, fields={**document.fields, FOLDER_FIELD: folder})
        if not within:
            return replace(document, origin=origin)
        id_ = with_digest(self._name, origin)
        self._repeats[id_] += 1
        repeat = self._repeats[id_]
        return replace(document, id=id_ if repeat == 1 else f"{id_}-{repeat}", origin=origin)


def digest(document: Document) -> str:
    """Return a hash of a document's title, text and fields, whatever the order of the fields."""
    content = json.dumps([document.title, document.text, document.fields], sort_keys=True)
    return sha256(content.encode()).hexdigest()[:32]


def with_digest(name: str, origin: Origin) -> str:
    """Return a name followed by the beginning of a content's hash."""
    return f"{name}#{origin.digest[:_DIGITS_IN_AN_ID]}"
