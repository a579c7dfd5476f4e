"""Records from JSON Lines, from a JSON array, or from objects one after another, as a stream."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kb import limits
from kb.corpus.checks import too_deep
from kb.corpus.columns import column_key
from kb.corpus.files import BLOCK, BOM, TextFile, too_long
from kb.corpus.folders import Reject
from kb.corpus.records import ID_NAMES, TEXT_NAMES, Record, Records
from kb.errors import InputError

_DECODER = json.JSONDecoder(strict=False)  # A raw tab in a string can mean only itself.
_OPENS_RECORDS = re.compile(r'\s*(\[\s*)?\{\s*"')
_SPANS_LINES = re.compile(r"\s*(\[|\{[ \t]*[\r\n])")
_LONGEST_LITERAL = len("-Infinity ")
_NOT_SPACE = re.compile(rf"[^\s{BOM}]")


def looks_like_json(head: str) -> bool:
    """Tell whether a text opens as a JSON object or an array of them."""
    return bool(_OPENS_RECORDS.match(head))


def json_records(file: TextFile, reject: Reject, *, by_line: bool) -> Records:
    """Yield each record with its place. Reading `by_line` can go on past a bad one."""
    values = _lines(file, reject) if by_line and not _SPANS_LINES.match(file.head) else _Stream(file).values()
    for place, value in values:
        if isinstance(value, str):
            yield place, {"text": value}
        elif not isinstance(value, dict):
            reject(InputError(f'{place} is not a JSON object such as {{"id": "1", "text": "..."}}.'))
        elif wrapped := _wrapped_records(value):
            yield from ((f"{place}, record {number}", record) for number, record in enumerate(wrapped, 1))
        else:
            yield place, value


def _wrapped_records(value: Record) -> list[Record]:
    """Return the records of an envelope such as {"count": 2, "results": [...]}, if it is one."""
    if "text" in value or any(column_key(name) in (*TEXT_NAMES, *ID_NAMES, "title") for name in value):
        return []
    lists = [
        items
        for items in value.values()
        if isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
    ]
    return lists[0] if len(lists) == 1 else []


def _fault(place: str, error: ValueError | RecursionError) -> InputError:
    if isinstance(error, RecursionError):
        return too_deep(place)
    cause = (
        error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "a number is too long"
    )
    return InputError(f"{place} is not valid JSON: {cause}.")


def _lines(file: TextFile, reject: Reject) -> Iterator[tuple[str, Any]]:
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            continue
        place = f"{file.name}, line {number}"
        try:
            value = _DECODER.decode(line.removeprefix(BOM))  # Joined files keep their BOMs.
        except (ValueError, RecursionError) as error:
            reject(_fault(place, error))
        else:
            yield place, value


class _Stream:
    """Decodes one value at a time from a window on the text, so that an array may be of any size."""

    def __init__(self, file: TextFile) -> None:
        self._name, self._blocks = file.name, file.blocks()
        self._window, self._at, self._lines_before = "", 0, 0
        self._count = 0

    def values(self) -> Iterator[tuple[str, Any]]:
        """Yield each value of the text, and for an array each of its items."""
        while opening := self._peek():
            if opening != "[":
                yield self._value()
                continue
            self._at += 1
            while self._peek() != "]":
                yield self._value()
                if self._peek() == ",":
                    self._at += 1
                elif self._peek() != "]":
                    raise InputError(f"{self._line(self._at)} is not valid JSON: Expecting ',' or ']'.")
            self._at += 1

    def _peek(self) -> str:
        """Move to the next character that is not a space, and return it; "" at the end."""
        while not (match := _NOT_SPACE.search(self._window, self._at)):
            self._at = len(self._window)
            if not self._extend():
                return ""
        self._at = match.start()
        return match.group()

    def _value(self) -> tuple[str, Any]:
        self._count += 1
        place = f"{self._name}, record {self._count}"
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._window, self._at)
            except json.JSONDecodeError as error:
                # An open string, or a fault within one literal of the window's end, may be just the cut.
                cut = error.msg.startswith("Unterminated") or len(self._window) - error.pos < _LONGEST_LITERAL
                if cut and len(self._window) - self._at > limits.DOCUMENT_CHARACTERS:
                    raise too_long(place) from None
                if not (cut and self._extend()):
                    raise _fault(self._line(error.pos), error) from None
            except (ValueError, RecursionError) as error:
                raise _fault(place, error) from None
            else:
                return place, value

    def _extend(self) -> bool:
        """Drop what has been read and double the rest, which keeps a long record's time linear."""
        rest = self._window[self._at :]
        wanted = min(max(len(rest), BLOCK), limits.DOCUMENT_CHARACTERS - len(rest))
        blocks = []
        for block in self._blocks:
            blocks.append(block)
            wanted -= len(block)
            if wanted < 0:
                break
        if blocks:
            self._lines_before += self._window.count("\n", 0, self._at)
            self._window, self._at = "".join([rest, *blocks]), 0
        return bool(blocks)

    def _line(self, position: int) -> str:
        number = self._lines_before + self._window.count("\n", 0, position) + 1
        return f"{self._name}, line {number}"
