"""What every document must satisfy, wherever it came from."""

import math
import re
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from typing import Any

from kb import limits
from kb.corpus.document import Document
from kb.corpus.files import too_long
from kb.errors import InputError, LimitError

# NUL and halves of surrogate pairs, which JSON can spell but which are not text.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def checked(document: Document, place: str) -> Document:
    """Return the document fit to be stored, or raise an InputError that names `place`.

    NUL and lone surrogates become spaces, one for one, so offsets into the given text still hold.
    """
    for name in ("id", "text", "title", "source"):
        if not isinstance(value := getattr(document, name), str):
            raise InputError(f"{place}: the {name} must be a string, not {type(value).__name__}.")
    if not document.id.strip() or _only_text(document.id) != document.id:
        raise InputError(f"{place}: the id {document.id[:40]!r} is blank or is not text.")
    if len(document.id.encode()) > limits.ID_BYTES:
        raise LimitError(f"{place}: the id is longer than the limit of {limits.ID_BYTES:,} bytes.")
    if len(document.title) + len(document.text) > limits.DOCUMENT_CHARACTERS:
        raise too_long(place)
    return replace(
        document,
        text=_only_text(document.text),
        title=_only_text(document.title),
        source=_only_text(document.source),
        fields=_json_value(document.fields, place, 0),
    )


def too_deep(place: str) -> LimitError:
    """Return the error for a record nested past the limit."""
    return LimitError(f"{place} is nested deeper than the limit of {limits.NESTING} levels.")


def _only_text(text: str) -> str:
    if "\0" not in text:
        try:  # Many times faster than the search.
            if text.isascii() or text.encode():
                return text
        except UnicodeEncodeError:
            pass
    return _NOT_TEXT.sub(" ", text)


def _json_value(value: Any, place: str, depth: int) -> Any:
    """Return a value that strict JSON can carry: NaN, as data frames write a gap, becomes null.

    So do binary values. Dates and times are written as in ISO 8601, and a duration is in seconds.
    """
    if isinstance(value, str):
        return _only_text(value)
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, int):
        return value
    if depth > limits.NESTING:
        raise too_deep(place)
    if isinstance(value, dict):
        return {_only_text(str(key)): _json_value(item, place, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(item, place, depth + 1) for item in value]
    if isinstance(value, timedelta):
        return value.total_seconds()
    if hasattr(value, "isoformat"):  # Python's dates and times, and Neo4j's.
        return value.isoformat()
    if isinstance(value, bytes | bytearray):
        return None
    raise InputError(f"{place}: fields must hold JSON values, not {type(value).__name__}.")
