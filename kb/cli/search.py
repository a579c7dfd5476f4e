"""Commands that find documents."""

import re
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from kb.base import KnowledgeBase
from kb.cli.command import PROGRESS, Call, Encoding, command
from kb.cli.output import bold, dim, heading, note, paragraph, plain, write_jsonl
from kb.corpus.options import ReadOptions
from kb.errors import counted, first_few, some
from kb.search.records import Hit, Passage, Results, Span

_WORDS_SHOWN = 8


class RunFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    TREC = "trec"


Queries = Annotated[Path | None, typer.Option(metavar="JSONL", help="Many, each with an id and a text.")]
RunOutput = Annotated[RunFormat, typer.Option("--format", help="trec feeds trec_eval.")]


@command(KnowledgeBase.search, """kb search '"oil prices" -Yukos refin*'""")
def search(
    call: Call[Results],
    query: Annotated[str | None, typer.Argument()] = None,
    queries: Queries = None,
    encoding: Encoding = None,
    output: RunOutput = RunFormat.TEXT,
) -> None:
    options = dict(call.arguments)
    like = options.pop("like")
    if [query, queries, like].count(None) != 2:
        raise typer.BadParameter("give a query, --queries JSONL or --like ID.")
    if queries:
        asked, options["plain"] = _read_queries(queries, encoding), True
        answers = call.base.search_many(asked.values(), **options, snippets=output != "trec")
    else:
        asked, answers = {"1": query or ""}, [call.run(query=query)]
    first = options["offset"] + 1
    for (id_, text), results in zip(asked.items(), answers, strict=True):
        if results.unknown and not (queries and results.hits):
            note(
                (f"Query {id_}: nothing" if queries else "Nothing") + f" matches {some(results.unknown, 10)}."
            )
        if results.did_you_mean and not queries:
            note(f"Did you mean: {results.did_you_mean}")
        if output is RunFormat.TEXT:
            if queries:
                heading(f"Query {id_}", text)
            _render_hits(results, first)
        else:
            _write_run(output, id_, results.hits, first, tagged=bool(queries))


@command(KnowledgeBase.retrieve, 'kb retrieve "Who founded the firm that bought Yugansk?"')
def retrieve(
    call: Call[list[Passage]],
    question: Annotated[str | None, typer.Argument()] = None,
    queries: Queries = None,
    encoding: Encoding = None,
    output: RunOutput = RunFormat.TEXT,
) -> None:
    if (question is None) == (queries is None):
        raise typer.BadParameter("give a question, or --queries JSONL.")
    asked = _read_queries(queries, encoding) if queries else {"1": question or ""}
    options = dict(call.arguments)
    options["distinct"] |= output is RunFormat.TREC
    for (id_, text), passages in zip(
        asked.items(), call.base.retrieve_many(asked.values(), **options), strict=True
    ):
        if output is RunFormat.TEXT:
            if queries:
                heading(f"Question {id_}", text)
            _render_passages(passages)
        else:
            _write_run(output, id_, passages, 1, tagged=bool(queries))


def _read_queries(path: Path, encoding: str | None) -> dict[str, str]:
    from kb.corpus.sources import read_documents

    return {
        each.id: each.content for each in read_documents([path], ReadOptions(encoding=encoding), PROGRESS)
    }


def _write_run(
    output: RunFormat, query: str, hits: Sequence[Hit | Passage], first: int, tagged: bool
) -> None:
    """Print one query's hits as a TREC run, or as JSON. If `tagged`, each object names its query."""
    if output is RunFormat.TREC:
        ranked = enumerate(hits, start=first)
        lines = [f"{_word(query)} Q0 {_word(hit.id)} {rank} {hit.score} kb\n" for rank, hit in ranked]
        typer.echo("".join(lines), nl=False)
    else:
        write_jsonl({"query": query} | vars(hit) if tagged else hit for hit in hits)


def _word(id_: str) -> str:
    """A TREC run is split at white space, so an id's own is percent-encoded, as are control characters."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]", lambda found: quote(found[0]), id_)


def _render_hits(results: Results, first: int) -> None:
    for rank, hit in enumerate(results.hits, start=first):
        why = "related" if hit.related else f"matches {first_few(hit.matched, _WORDS_SHOWN)}"
        details = f"{hit.id if hit.title else ''}  {hit.score:.2f}  {why}"
        typer.echo(f"{rank:>2}  {bold(hit.title or hit.id)}  {dim(details.strip())}")
        pieces, place = [], 0
        for mark in hit.highlights:
            pieces += [plain(hit.snippet[place : mark.start]), bold(hit.snippet[mark.start : mark.end])]
            place = mark.end
        typer.echo(f"    {''.join(pieces)}{plain(hit.snippet[place:])}")
    if results.matches:
        paragraph(f"{counted(results.matches, 'document')} {'matches' if results.matches == 1 else 'match'}.")
    elif not results.hits:
        paragraph("No hits.")


def _render_passages(passages: list[Passage]) -> None:
    ranks = {Span(each.id, each.start, each.end): rank for rank, each in enumerate(passages, start=1)}
    for rank, each in enumerate(passages, start=1):
        terms, source = first_few(each.via.terms, _WORDS_SHOWN), each.via.passage
        why = f"via {terms} in {ranks.get(source) or _place(source)}" if source else f"matches {terms}"
        typer.echo(
            f"{rank:>2}  {bold(each.title or each.id)}  {dim(f'{_place(each)}  {each.score:.2f}  {why}')}"
        )
        paragraph(" ".join(each.text.split()), "    ")
    if not passages:
        paragraph("No passages.")


def _place(span: Span | Passage) -> str:
    return f"{span.id}:{span.start}-{span.end}"
