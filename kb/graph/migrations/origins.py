"""Format 1 named a file by its absolute path, and a record with no id by that path, `#` and its position."""

import re
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath

from kb.corpus.document import Document, Origin
from kb.corpus.files import STDIN, file_name
from kb.corpus.ids import STDIN_ID, digest
from kb.graph.documents import location_rows, stored_documents
from kb.graph.draft import Draft
from kb.util.batches import chunks

_DOCUMENTS_A_TRANSACTION = 500
_POSITION = re.compile(r"#\d+$")


def add_origins(draft: Draft) -> None:
    """Give such documents an origin, so that an update recognises them. Their ids stay.

    Every document also gets its fields as properties.
    """
    found = ((n, replace(d, origin=_origin(d))) for n, d in stored_documents(draft.snapshot()))
    for batch in chunks(found, _DOCUMENTS_A_TRANSACTION):
        draft.graph.write("documents/set_properties", rows=location_rows(draft.manifest, dict(batch)))


def _origin(document: Document) -> Origin | None:
    file = _POSITION.sub("", document.id)
    if file == STDIN_ID and document.source.startswith(file_name(STDIN)):
        return Origin("", digest(document), is_file=False)
    if not (PurePosixPath(file).is_absolute() or PureWindowsPath(file).is_absolute()):
        return None
    if document.id == document.source:
        return Origin(document.id, digest(document), is_file=True)
    return Origin(file, digest(document), is_file=False) if document.source.startswith(f"{file}, ") else None
