"""The `kb` command: its commands in the order of the help page, and how it ends."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from kb.cli import (
    bases,
    concepts,
    database,
    demo,
    review,
    search,
    serve,
    taxonomy,
    texts,
    topics,
    train_tagger,
)
from kb.cli.command import OPEN, PROGRESS
from kb.cli.output import note
from kb.errors import KbError
from kb.util.garbage import collect_rarely

_INTERRUPTED = 130
_PANELS: dict[str, Sequence[Callable[..., object]]] = {
    "Learn": [demo.demo, bases.build, bases.add, bases.remove, bases.rebuild, concepts.synonyms],
    "Explore": [
        taxonomy.term,
        taxonomy.terms,
        taxonomy.relations,
        taxonomy.tree,
        taxonomy.similarity,
        concepts.concepts,
    ],
    "Topics": [topics.topics, topics.documents, topics.classify],
    "Find documents": [search.search, search.retrieve],
    "Read texts": [
        texts.units,
        texts.chains,
        texts.summarize,
        texts.keyphrases,
        texts.segment,
        concepts.disambiguate,
    ],
    "Review and deliver": [review.import_, review.proposals, review.review, review.export, review.link],
    "Manage": [bases.list_, bases.info, bases.check, bases.dump, bases.restore, bases.drop],
    "Serve and query": [serve.serve, serve.mcp, database.cypher, database.browse],
}

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for panel, commands in _PANELS.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(train_tagger.app, name="tagger", rich_help_panel="Learn")
app.add_typer(database.app, name="db", rich_help_panel="Manage")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"kb {version('kb-taxonomy')}")
        raise typer.Exit


@app.callback()
def _options(
    name: Annotated[
        str | None, typer.Option("--kb", metavar="NAME", help="The base, for any command.")
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Learn a taxonomy of terms and their senses from documents, and keep it in Neo4j."""
    if name is not None:
        os.environ["KB_NAME"] = name


def main() -> None:
    """Exit with 0 when done, 1 after a one-line error, and 2 after wrong usage."""
    collect_rarely()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with OPEN:
            app(prog_name="kb", windows_expand_args=False)  # Or `$name` in Cypher is replaced.
    except KbError as error:
        PROGRESS.note(f"error: {error}")
        sys.exit(1)
    except OSError as error:
        note(f"error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        sys.exit(1)
    except SystemExit as leaving:
        if leaving.code == _INTERRUPTED:
            note("Interrupted. A base is never left half changed; run the command again to finish.")
        raise
    finally:
        gc.freeze()
