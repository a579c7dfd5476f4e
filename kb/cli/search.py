"""Commands that find documents."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from kb.base import KnowledgeBase
from kb.cli.command import PROGRESS, Call, Encoding, command
from kb.cli.output import bold, dim, heading, note, paragraph, plain, write_jsonl
from kb.corpus.options import ReadOptions
from kb.errors import some
from kb.search.records import Hit, Results


class RunFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    TREC = "trec"


@command(KnowledgeBase.search, 'kb search "oil prices"')
def search(
    call: Call[Results],
    query: Annotated[str | None, typer.Argument()] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="JSONL", help="Many, each with an id and a text.")
    ] = None,
    encoding: Encoding = None,
    output: Annotated[RunFormat, typer.Option("--format", help="trec feeds trec_eval.")] = RunFormat.TEXT,
) -> None:
    if queries is not None and query is None:
        from kb.corpus.sources import read_documents

        asked = {q.id: q.content for q in read_documents([queries], ReadOptions(encoding=encoding), PROGRESS)}
    elif query is not None and queries is None:
        asked = {"1": query}
    else:
        raise typer.BadParameter("give a query, or --queries JSONL.")
    answers = call.base.search_many(asked.values(), **call.arguments, snippets=output != "trec")
    for (id_, text), results in zip(asked.items(), answers, strict=True):
        if results.unknown and not (queries and results.hits):
            note(
                (f"Query {id_}: nothing" if queries else "Nothing") + f" matches {some(results.unknown, 10)}."
            )
        if output is RunFormat.TREC:
            ranked = enumerate(results.hits, start=1)
            lines = [f"{_word(id_)} Q0 {_word(hit.id)} {rank} {hit.score} kb\n" for rank, hit in ranked]
            typer.echo("".join(lines), nl=False)
        elif output is RunFormat.JSONL:
            write_jsonl({"query": id_} | vars(hit) if queries else hit for hit in results.hits)
        else:
            if queries:
                heading(f"Query {id_}", text)
            _render_hits(results.hits)


def _word(id_: str) -> str:
    """A TREC run is split at white space, so an id's own is percent-encoded, as are control characters."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]", lambda found: quote(found[0]), id_)


def _render_hits(hits: list[Hit]) -> None:
    for rank, hit in enumerate(hits, start=1):
        matched = f"  matches {', '.join(hit.matched)}" if hit.matched else ""
        details = f"{hit.id if hit.title else ''}  {hit.score:.2f}{matched}"
        typer.echo(f"{rank:>2}  {bold(hit.title or hit.id)}  {dim(details.strip())}")
        pieces, place = [], 0
        for mark in hit.highlights:
            pieces += [plain(hit.snippet[place : mark.start]), bold(hit.snippet[mark.start : mark.end])]
            place = mark.end
        typer.echo(f"    {''.join(pieces)}{plain(hit.snippet[place:])}")
    if not hits:
        paragraph("No hits.")
