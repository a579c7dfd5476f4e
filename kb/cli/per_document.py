"""Answer for each document of a stream, in order."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, islice
from typing import Generic, TypeVar

import typer

from kb.cli.output import Format, heading, paragraph
from kb.corpus.document import Document
from kb.util.batches import READING_CHARACTERS, batches
from kb.util.workers import Workers, start_workers

Item = TypeVar("Item")
Answers = list[tuple[Document, list[Item]]]

_LEAST_TASK_CHARACTERS = 400_000
"""Less than this is read before a worker has started."""


@dataclass(frozen=True)
class Question(Generic[Item]):
    """What a command asks of every text."""

    key: str
    """The JSON field of the answer."""
    ask: Callable[[Iterator[str]], Iterable[list[Item]]]
    render: Callable[[Document, list[Item]], None]
    titled: bool = False
    """Whether the title is read too, which suits only answers without offsets."""

    def run(self, documents: Iterator[Document], output: StrEnum) -> None:
        """Print the answers. A long stream is answered on all cores."""
        opening = list(islice(documents, 2))
        named, terminal = len(opening) > 1, sys.stdout.isatty()
        with start_workers() as workers:
            tasks = _tasks(chain(opening, documents), workers)
            _print(workers.map(lambda some: self._page(self._answers(some), output, named, terminal), tasks))

    def gather(self, documents: Iterator[Document]) -> Answers[Item]:
        """Return all the answers, for a command that does more than print them."""
        with start_workers() as workers:
            return list(chain.from_iterable(workers.map(self._answers, _tasks(documents, workers))))

    def _answers(self, documents: list[Document]) -> Answers[Item]:
        texts = (each.content if self.titled else each.text for each in documents)
        return list(zip(documents, self.ask(texts), strict=True))

    def show(self, answers: Answers[Item], output: StrEnum) -> None:
        _print([self._page(answers, output, len(answers) > 1, sys.stdout.isatty())])

    def _page(self, answers: Answers[Item], output: StrEnum, named: bool, terminal: bool) -> bytes | str:
        """Return one JSON object for each document, or else its answer, under its name if `named`."""
        if output == Format.JSONL:
            from kb.util.serialize import to_json

            return b"".join(to_json({"id": each.id, self.key: found}) + b"\n" for each, found in answers)
        with redirect_stdout(_TerminalPage() if terminal else io.StringIO()) as page:
            for number, (document, found) in enumerate(answers):
                if number:
                    typer.echo()
                if named:
                    heading(document.id, document.title)
                if found:
                    self.render(document, found)
                else:
                    paragraph(f"No {self.key}.")
        return page.getvalue()


class _TerminalPage(io.StringIO):
    """Is styled and wrapped as the terminal would be."""

    def isatty(self) -> bool:
        return True


def _print(pages: Iterable[bytes | str]) -> None:
    for number, page in enumerate(pages):
        typer.echo(f"\n{page}" if number and isinstance(page, str) else page, nl=False)


def _tasks(documents: Iterator[Document], workers: Workers) -> Iterator[list[Document]]:
    """Yield even shares for the workers, as large as they read at once: a word costs most when it is new."""
    opening = next(batches(documents, _size, 2 * _LEAST_TASK_CHARACTERS), [])
    if sum(map(_size, opening)) >= 2 * _LEAST_TASK_CHARACTERS:
        workers.prepare("kb.queries.texts")
    for some in batches(chain(opening, documents), _size, workers.count * READING_CHARACTERS):
        total = sum(map(_size, some))
        shares = min(workers.count, total // _LEAST_TASK_CHARACTERS) or 1
        yield from batches(some, _size, -(-total // shares))


def _size(document: Document) -> int:
    return len(document.title) + len(document.text) + 1
