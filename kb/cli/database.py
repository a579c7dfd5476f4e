"""Commands about Neo4j itself."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

import kb
from kb.base import KnowledgeBase
from kb.cli.advice import for_terminal
from kb.cli.command import PROGRESS, Call, Output, command
from kb.cli.output import Format, note, paragraph, show, table
from kb.graph.address import address_from_environment

if TYPE_CHECKING:
    from kb.server.local import ServerStatus

app = typer.Typer(no_args_is_help=True, help="Start, stop or inspect the local Neo4j.")


@command(KnowledgeBase.cypher, "kb cypher senses --param word=apple")
def cypher(
    call: Call[list[dict[str, Any]]],
    query: Annotated[
        str | None, typer.Argument(help="Cypher or a recipe's name. None lists the recipes.")
    ] = None,
    parameters: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=VALUE", help="Text, or a JSON value.")
    ] = None,
) -> None:
    if query is None:
        from kb.queries.cypher import recipes

        known = recipes().values()
        rows = [[recipe.name, ", ".join(recipe.parameters), recipe.summary] for recipe in known]
        show(call.output, known, lambda _: table(rows, ["recipe", "parameters", ""]))
    else:
        call.show(_render_rows, query=query, parameters=dict(map(_parameter, parameters or ())))


@command(KnowledgeBase.browser_url, "kb browse apple", omit=["output"])
def browse(
    call: Call[str],
    open_: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the link, besides printing it.")
    ] = True,
) -> None:
    """Open Neo4j Browser on the taxonomy, or on a word."""
    import webbrowser

    url = call.run()
    typer.echo(url)
    if address_from_environment() is None:
        note(f"Sign in as neo4j, with the password in {kb.LocalServer().status().password_file}")
    if open_:
        webbrowser.open(url)


@app.command()
def start(output: Output = Format.TEXT) -> None:
    """Start the local Neo4j, downloading it the first time. Other commands do so when they need it."""
    kb.LocalServer().start(PROGRESS)
    status(output)


@app.command()
def stop() -> None:
    """Stop the local Neo4j. Its data stay."""
    note("Stopped the local Neo4j." if kb.LocalServer().stop() else "The local Neo4j was not running.")


@app.command()
def status(output: Output = Format.TEXT) -> None:
    """Show whether the local Neo4j is running, and where."""
    if address_from_environment():
        note("NEO4J_URI is set, so other commands use that server and not this one.")
    show(output, [kb.LocalServer().status()], _render_status)


def _parameter(assignment: str) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not equals:
        raise typer.BadParameter(f'"{assignment}" is not NAME=VALUE.', param_hint="--param")
    with suppress(ValueError, RecursionError):
        return name, json.loads(value, parse_constant=str)
    return name, value


def _render_rows(rows: list[dict[str, Any]]) -> None:
    if rows:
        table([[_cell(value) for value in row.values()] for row in rows], list(rows[0]))
    else:
        paragraph("No rows.")


def _cell(value: Any) -> str:
    match value:
        case None:
            return "-"
        case float():
            return f"{value:.6g}"
        case bytes() | bytearray():
            return f"({len(value)} bytes)"
        case list() | tuple():
            return f"[{', '.join(map(_cell, value))}]"
        case dict():
            return "{" + ", ".join(f"{key}: {_cell(item)}" for key, item in value.items()) + "}"
    return str(value)


def _render_status(statuses: list["ServerStatus"]) -> None:
    (server,) = statuses
    rows = {
        "running": "yes" if server.running else "no",
        "fault": server.fault and for_terminal(server.fault),
        "uri": server.uri,
        "browser": server.browser,
        "password in": server.running and server.password_file,
        "data": server.home,
    }
    table([row for row in rows.items() if row[1]])
