"""The options that commands share, and what they open."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, wraps
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kb.cli.bars import Bars
from kb.cli.output import Format
from kb.corpus.document import Document
from kb.corpus.options import ReadOptions
from kb.settings import Method

if TYPE_CHECKING:
    from kb.base import KnowledgeBase

Name = Annotated[str, typer.Option("--kb", envvar="KB_NAME", metavar="NAME", help="The base.")]
Output = Annotated[Format, typer.Option("--format", help="For a person, or one JSON object a line.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Of text files that are not UTF-8.")]
Language = Annotated[str | None, typer.Option(metavar="XX", help="An ISO 639 code, such as en.")]
QueryMethod = Annotated[Method | None, typer.Option(help="The base's own, if not given.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace the base if it exists.")]
WorkerCount = Annotated[
    int | None, typer.Option("--workers", min=1, help="Processes; one a core if not given.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")]

DEFAULT_NAME = "default"
PROGRESS = Bars()
OPEN = ExitStack()
"""What the running command has opened. `main` closes it."""

_FILES = "Reading files"


@cache
def open_base(name: str, workers: int | None = None, scheduler: str | None = None) -> "KnowledgeBase":
    from kb.base import KnowledgeBase

    return OPEN.enter_context(KnowledgeBase(name, progress=PROGRESS, workers=workers, scheduler=scheduler))


@dataclass(frozen=True)
class Sources:
    paths: list[str]
    options: ReadOptions

    def required(self) -> list[str]:
        """Return the paths, for a command that has no other source."""
        if not self.paths:
            raise typer.BadParameter("name a file, a folder, or - for standard input.", param_hint="SOURCE")
        return self.paths

    def documents(self) -> Iterator[Document]:
        from kb.corpus.sources import read_documents

        return read_documents(self.required(), self.options, PROGRESS)


def _sources(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="SOURCE...", help="Files, folders, or - for standard input.")
    ] = None,
    text_column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Holds the text; repeat it to join several.", rich_help_panel=_FILES
        ),
    ] = None,
    id_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="Holds the id.", rich_help_panel=_FILES)
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of text files that are not UTF-8.", rich_help_panel=_FILES),
    ] = None,
    skip_unreadable: Annotated[
        bool,
        typer.Option(
            "--skip-unreadable", help="Go on past what cannot be read, and list it.", rich_help_panel=_FILES
        ),
    ] = False,
) -> Sources:
    return Sources(paths or [], ReadOptions(tuple(text_column or ()), id_column, encoding, skip_unreadable))


def reads_sources(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command SOURCE... and the reading options, which it gets as its first parameter."""
    shared = inspect.signature(_sources).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def with_sources(**arguments: Any) -> None:
        command(_sources(**{name: arguments.pop(name) for name in shared}), **arguments)

    parameters = [*shared.values(), *own]
    with_sources.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_sources.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_sources
