"""A first look, with nothing to set up."""

import shlex
from typing import Annotated

import typer

from kb.cli.bases import render_size
from kb.cli.command import open_base
from kb.cli.output import bold, note
from kb.cli.taxonomy import render_term, render_tree
from kb.cli.texts import render_chains

_TERMS_LOOKED_AT = 60
_TEXT = """\
A thread holds the lock while it reads from the socket, so other threads wait on the queue until the
timeout expires. The server accepts each connection, parses the headers of the request, and sends a
response to the client over the same socket. Each request names a graph. The server finds the shortest
path between two nodes of that graph, following the edges with the least weight, and returns the nodes of
the path. For a large graph it builds a sparse matrix, with a row and a column for each node, and computes
the eigenvalues and eigenvectors of the matrix. Results are written to a file in a temporary directory."""


def demo(name: Annotated[str, typer.Option("--kb", metavar="NAME", help="The base.")] = "demo") -> None:
    """Learn a base from the manuals on this machine, and show its tree, a word's senses and some chains.

    Example: kb demo
    """
    from kb.corpus.manuals import manual_documents

    base = open_base(name)
    if any(each.name == name for each in base.bases()):
        note(f'Showing the existing base "{name}". To learn it anew, first run: kb drop {name}')
    else:
        base.build(manual_documents(), language="en")
    render_size(base.info())

    def announce(*command: str) -> None:
        typer.echo(f"\n{bold('$ ' + shlex.join(['kb', *command, '--kb', name]))}")

    announce("tree", "--depth", "1")
    render_tree(base.tree(depth=1))
    terms = [base.term(each.term) for each in base.terms(_TERMS_LOOKED_AT)]
    ambiguous = next((term for term in terms if len(term.senses) > 1), terms[0])
    announce("term", ambiguous.term)
    render_term(ambiguous)
    announce("chains", "-")
    typer.echo(f"{_TEXT}\n")
    render_chains(base.chains(_TEXT, top=6))
    serve = shlex.join(["kb", "serve", "--kb", name])
    typer.echo(f"\nTo explore it in a browser, run {bold(serve)} and open http://127.0.0.1:8000/")
