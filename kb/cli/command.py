"""Make a command of an operation. Its options and help come from the operation's declaration."""

import inspect
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from glob import glob
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

import typer

from kb.base import KnowledgeBase
from kb.cli.bars import Bars
from kb.cli.output import Format, write_jsonl
from kb.corpus.document import Document
from kb.corpus.options import ReadOptions
from kb.operation import REQUIRED, Parameter, parameters, result_type, summary

Result = TypeVar("Result")

Output = Annotated[Format, typer.Option("--format", help="For a person, or one JSON object a line.")]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Of text files that are not UTF-8.")]
Language = Annotated[str | None, typer.Option(metavar="XX", help="An ISO 639 code, such as en.")]
Name = Annotated[str, typer.Option("--kb", envvar="KB_NAME", metavar="NAME", help="The base.")]

PROGRESS = Bars()
OPEN = ExitStack()
"""What the running command has opened. `main` closes it."""


@cache
def open_base(name: str, workers: int | None = None, scheduler: str | None = None) -> KnowledgeBase:
    return OPEN.enter_context(KnowledgeBase(name, progress=PROGRESS, workers=workers, scheduler=scheduler))


@dataclass(frozen=True)
class Call(Generic[Result]):
    """An operation with the arguments that were typed for it."""

    operation: Callable[..., Result]
    arguments: dict[str, Any]
    name: str = "default"
    output: StrEnum = Format.TEXT
    workers: int | None = None
    scheduler: str | None = None

    @property
    def base(self) -> KnowledgeBase:
        """Opened on first use, so that each worker process has a connection of its own."""
        return open_base(self.name, self.workers, self.scheduler)

    def run(self, **further: Any) -> Result:
        return self.operation(self.base, **self.arguments | further)

    def show(self, render: Callable[[Result], None], **further: Any) -> None:
        """Print the result for a person with `render`, or else as JSON: a line for each item."""
        result = self.run(**further)
        if self.output == Format.JSONL:
            write_jsonl(result if isinstance(result, list) else [result])
        else:
            render(result)


@dataclass(frozen=True)
class Sources:
    """A command's parameter `sources` stands for SOURCE... and the reading options."""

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


def _reading(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel="Reading files")


def _sources(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="SOURCE...", help="Files, folders, or - for standard input.")
    ] = None,
    text_column: Annotated[
        list[str] | None, _reading("Holds the text; repeat it to join several.", metavar="NAME")
    ] = None,
    id_column: Annotated[str | None, _reading("Holds the id.", metavar="NAME")] = None,
    encoding: Annotated[str | None, _reading("Of text files that are not UTF-8.", metavar="NAME")] = None,
    skip_unreadable: Annotated[
        bool, _reading("Go on past what cannot be read, and list it.", "--skip-unreadable")
    ] = False,
) -> Sources:
    paths = paths or []
    if sys.platform == "win32":  # Its shells leave wildcards to the program.
        paths = [found for path in paths for found in glob(path, recursive=True) or [path]]  # noqa: PTH207
    return Sources(paths, ReadOptions(tuple(text_column or ()), id_column, encoding, skip_unreadable))


def _common(
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; one a core if not given.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")
    ] = None,
    name: Name = "default",
    output: Output = Format.TEXT,
) -> None:
    """The options that go to a `Call`, and not to its operation."""


_SOURCES = inspect.signature(_sources).parameters
_COMMON = inspect.signature(_common).parameters


def command(
    operation: Callable[..., Any], example: str, *, omit: Collection[str] = (), parallel: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Decorate a function that takes a `Call` of the operation, and prints its result.

    The command has the operation's parameters, less those to `omit`, and --kb and --format. A `parallel`
    one has --workers and --scheduler too. The function's further parameters are the command's own, and
    replace any of the same name. Its docstring, if it has one, replaces the operation's.
    """
    omitted = {*omit, "options"}
    if not parallel:
        omitted |= {"workers", "scheduler"}
    if result_type(operation) is None:
        omitted.add("output")

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        own = dict(list(inspect.signature(function).parameters.items())[1:])
        declared = {p.name: _option(p) for p in parameters(operation) if p.name not in {*omitted, *own}}
        common = {name: each for name, each in _COMMON.items() if name not in {*omitted, *own}}
        reading = _SOURCES if own.pop("sources", None) else {}

        def run(**typed: Any) -> None:
            settings = {name: typed[name] for name in _COMMON if name in typed}
            call = Call(operation, {name: typed[name] for name in declared}, **settings)
            PROGRESS.base = call.name
            sources = {"sources": _sources(**{name: typed[name] for name in reading})} if reading else {}
            function(call, **sources, **{name: typed[name] for name in own})

        options = {**reading, **declared, **own, **common}.values()
        run.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in options])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in options}
        run.__name__ = function.__name__.rstrip("_")
        run.__doc__ = f"{function.__doc__ or summary(operation)}\n\nExample: {example}"
        return run

    return decorate


def _option(parameter: Parameter) -> inspect.Parameter:
    """Return an operation's parameter as Typer reads it."""
    help_, annotation, default = parameter.help, parameter.annotation, parameter.default
    if default is REQUIRED or help_.positional:
        info = typer.Argument(metavar=help_.metavar, help=help_.text)
    else:
        # Named so, a flag that is off by default gets no --no-… beside it.
        names = [f"--{parameter.name.replace('_', '-')}"] if default is False else []
        info = typer.Option(*names, metavar=help_.metavar, help=help_.text, min=help_.minimum)
    if default == ():
        annotation, default = list[str], []
    elif parameter.kind is Path:
        annotation = str | None if default is None else str
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=default,
        annotation=Annotated[annotation, info],
    )
