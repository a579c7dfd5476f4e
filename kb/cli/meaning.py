"""Commands of the second paper: dictionaries, concepts, sense disambiguation and search."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from kb.cli.options import (
    DEFAULT_NAME,
    PROGRESS,
    Encoding,
    Name,
    Output,
    QueryMethod,
    Scheduler,
    Sources,
    WorkerCount,
    open_base,
    reads_sources,
)
from kb.cli.output import Format, bold, dim, heading, note, paragraph, plain, show, table, write_jsonl
from kb.cli.per_document import Question
from kb.concepts.records import SenseToken
from kb.corpus.document import Document
from kb.corpus.options import ReadOptions
from kb.errors import some
from kb.search.records import Hit, Over


class RunFormat(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    TREC = "trec"


def synonyms(
    dictionary: Annotated[Path, typer.Argument(help="MyThes .dat, a WordNet folder, Solr synonyms or TSV.")],
    syntactic: Annotated[bool, typer.Option("--syntactic", help="Use the paper's syntactic filter.")] = False,
    encoding: Encoding = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Load a synonym dictionary, in place of any earlier one, and train the sense model.

    Example: kb synonyms /usr/share/wordnet
    """
    base = open_base(name, workers, scheduler)
    loaded = base.load_synonyms(dictionary, syntactic=syntactic, encoding=encoding).dictionary or {}
    show(output, [loaded], lambda _: table(list(loaded.items())))


def concepts(word: str, name: Name = DEFAULT_NAME, output: Output = Format.TEXT) -> None:
    """Show a word's concepts in the dictionary.

    Example: kb concepts bank
    """
    found = open_base(name).concepts(word)
    rows = [
        [c.id, ", ".join(c.parts_of_speech), ", ".join(c.members) + (f" ({c.gloss})" if c.gloss else "")]
        for c in found
    ]
    show(output, [{"word": word, "concepts": found}], lambda _: table(rows))


@reads_sources
def disambiguate(
    sources: Sources,
    sense_order: Annotated[bool, typer.Option(help="Trust the dictionary's order of senses.")] = True,
    method: QueryMethod = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Choose a concept for each word that the dictionary has.

    Example: kb disambiguate article.txt
    """
    Question(
        "tokens",
        lambda texts: open_base(name).disambiguate_many(texts, sense_order=sense_order, method=method),
        _render_tokens,
    ).run(sources.documents(), output)


def search(
    query: Annotated[str | None, typer.Argument()] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="JSONL", help="Many, each with an id and a text.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="Hits for each query.")] = 10,
    over: Annotated[Over, typer.Option(help="Concepts need a dictionary.")] = Over.WORDS,
    method: QueryMethod = None,
    encoding: Encoding = None,
    name: Name = DEFAULT_NAME,
    output: Annotated[RunFormat, typer.Option("--format", help="trec feeds trec_eval.")] = RunFormat.TEXT,
) -> None:
    """Rank the base's documents for a query.

    Example: kb search "oil prices"
    """
    if queries is not None and query is None:
        from kb.corpus.sources import read_documents

        asked = {q.id: q.content for q in read_documents([queries], ReadOptions(encoding=encoding), PROGRESS)}
    elif query is not None and queries is None:
        asked = {"1": query}
    else:
        raise typer.BadParameter("give a query, or --queries JSONL.")
    base = open_base(name)
    answers = base.search_many(asked.values(), top, over=over, method=method, snippets=output != "trec")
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
    """A TREC run is split at white space, so an id's own is percent-encoded."""
    return re.sub(r"\s", lambda space: quote(space[0]), id_)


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


def _render_tokens(document: Document, tokens: list[SenseToken]) -> None:
    table([[document.text[t.start : t.end], f"{t.probability:.2f}", t.sense, t.concept] for t in tokens])
