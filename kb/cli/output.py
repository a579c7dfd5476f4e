"""Results to standard output, for people or as JSON Lines; notes to standard error."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any, TypeVar

import typer

from kb.util.batches import batches

Record = TypeVar("Record")

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]+")
_NUMBER = re.compile(r"-?[\d,.]+%?|-|")
_WIDEST_ALIGNED = 48
_NARROWEST_WRAPPED = 30


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def show(format_: StrEnum, records: Iterable[Record], render: Callable[[list[Record]], None]) -> None:
    """Print records as JSON Lines, or have `render` print them for a person."""
    if format_ == Format.JSONL:
        write_jsonl(records)
    else:
        render(list(records))


def write_jsonl(records: Iterable[Any]) -> None:
    from kb.util.serialize import to_json

    for lines in batches(map(to_json, records), len, 2**16):
        sys.stdout.buffer.write(b"\n".join(lines) + b"\n")
    sys.stdout.buffer.flush()


def plain(value: object) -> str:
    """Return a value as one line, in which a user's text cannot steer the terminal."""
    return _CONTROLS.sub(" ", str(value))


def note(message: str) -> None:
    print(plain(message), file=sys.stderr, flush=True)


def bold(value: object) -> str:
    return typer.style(plain(value), bold=True)


def dim(value: object) -> str:
    return typer.style(plain(value), dim=True)


def heading(title: str, detail: str = "") -> None:
    typer.echo(f"{bold(title)}  {dim(detail)}" if detail else bold(title))


def paragraph(text: str, indent: str = "") -> None:
    typer.echo(_wrapped(indent, plain(text), len(indent)))


def table(rows: Sequence[Sequence[object]], header: Sequence[str] = (), indent: str = "") -> None:
    """Print aligned columns, numbers to the right. In a terminal, the last column wraps."""
    from rich.cells import cell_len

    if not rows:
        return
    body = [[plain(cell) for cell in row] for row in rows]
    lines = [[plain(cell) for cell in header], *body] if header else body
    widths = [min(max(map(cell_len, column)), _WIDEST_ALIGNED) for column in zip(*lines, strict=True)]
    numeric = [all(map(_NUMBER.fullmatch, column)) for column in zip(*body, strict=True)]
    printed = []
    for line in lines:
        cells = []
        for cell, width, right in zip(line, widths, numeric, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if right else cell + padding)
        lead = indent + "".join(f"{cell}  " for cell in cells[:-1])
        printed.append(_wrapped(lead, cells[-1], cell_len(lead)).rstrip())
    if header:
        printed[0] = typer.style(printed[0], dim=True)
    typer.echo("\n".join(printed))


def _wrapped(lead: str, text: str, column: int) -> str:
    room = shutil.get_terminal_size().columns - column if sys.stdout.isatty() else 0
    if room < _NARROWEST_WRAPPED or len(text) <= room:
        return lead + text
    return lead + ("\n" + " " * column).join(textwrap.wrap(text, room, break_on_hyphens=False))
