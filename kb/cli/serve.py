"""The commands that serve a base: over HTTP, and to an assistant."""

from pathlib import Path
from typing import Annotated

import typer

from kb.cli.command import PROGRESS, Name, open_base
from kb.errors import MissingExtraError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[str, typer.Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    token: Annotated[
        str | None, typer.Option(envvar="KB_TOKEN", help="What clients must send. The variable is safer.")
    ] = None,
    token_file: Annotated[Path | None, typer.Option(help="Read the token from this file instead.")] = None,
    edit: Annotated[bool, typer.Option("--edit", help="Let the page and clients make decisions.")] = False,
    name: Name = "default",
) -> None:
    """Serve every query over HTTP, with a page to explore the base.

    Example: kb serve --port 8000
    """
    from kb.web.server import run

    if token_file:
        from kb.corpus.files import open_text

        with open_text(token_file) as file:
            token = file.read().strip()
    PROGRESS.base = name
    run(name, host, port, token, edit, PROGRESS)


def mcp(name: Name = "default") -> None:
    """Serve the base to an assistant, over standard input and output. It changes nothing.

    Example: kb mcp --kb news
    """
    try:
        from kb.mcp.server import create_server
    except ModuleNotFoundError:
        raise MissingExtraError("Serving an assistant", "mcp") from None
    PROGRESS.base = name
    create_server(open_base(name)).run()
