"""Commands that say what documents are about."""

from pathlib import Path
from typing import Annotated

import typer

from kb.base import KnowledgeBase
from kb.cli.command import Call, Sources, command
from kb.cli.output import dim, heading, note, paragraph, show, table
from kb.cli.per_document import Question
from kb.cli.tables import TableFormat, TableOutput, write_classified, write_documents, write_topics
from kb.queries.records import DocumentTopics, Topic, TopicWeight

_DOCUMENTS_SHOWN = 50
_TOPICS_SHOWN = 3
_TITLE_CHARACTERS = 48
_NO_TOPIC = "fits no topic"


@command(KnowledgeBase.topics, "kb topics --count 8 --by year")
def topics(
    call: Call[list[Topic]],
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw them too: .png, .svg or .pdf.")
    ] = None,
    output: TableOutput = TableFormat.TEXT,
) -> None:
    found = call.run()
    if plot:
        from kb.cli.plot import plot_topics

        plot_topics(found, call.arguments["by"], plot)
        note(f"Drew the topics in {plot}.")
    show(output, found, write_topics if output is TableFormat.CSV else _render_topics)


@command(KnowledgeBase.documents, "kb documents --topic ID --top 5")
def documents(
    call: Call[list[DocumentTopics]],
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Show these, with their text.")
    ] = None,
    output: TableOutput = TableFormat.TEXT,
) -> None:
    shortened = output is TableFormat.TEXT and not ids and call.arguments["top"] is None
    if shortened:
        call.arguments["top"] = _DOCUMENTS_SHOWN + 1
    found = call.base.documents(*ids or (), **call.arguments)
    render = write_documents if output is TableFormat.CSV else _render_whole if ids else _render_documents
    show(output, found[:_DOCUMENTS_SHOWN] if shortened else found, render)
    if not found:
        note("No document matches.")
    elif shortened and len(found) > _DOCUMENTS_SHOWN:
        note(f"These are the first {_DOCUMENTS_SHOWN}. For more, give --top N or --format jsonl.")


@command(KnowledgeBase.classify, "kb classify article.txt", omit=["text", "title"])
def classify(call: Call[list[TopicWeight]], sources: Sources, output: TableOutput = TableFormat.TEXT) -> None:
    """Find the topics of texts that are not in the base."""
    question = Question(
        "topics",
        lambda texts: call.base.classify_many(texts, **call.arguments),
        lambda _, found: _render_weights(found),
        titled=True,
    )
    if output is TableFormat.CSV:
        write_classified((document.id, found) for document, found in question.gather(sources.documents()))
    else:
        question.run(sources.documents(), output)


def _render_topics(found: list[Topic]) -> None:
    rows = [[each.id, f"{each.documents:,}", f"{each.share:.1%}", each.label] for each in found]
    if found[0].by is None:
        others = [", ".join(t for t in each.terms if t not in each.label.split(", ")) for each in found]
        rows = [[*row, terms] for row, terms in zip(rows, others, strict=True)]
        table(rows, ["id", "documents", "share", "label", "further terms"])
        return
    numbers = [str(number) for number in range(1, len(found) + 1)]
    table(
        [[n, *row] for n, row in zip(numbers, rows, strict=True)], ["", "id", "documents", "share", "label"]
    )
    typer.echo()
    shares = [each.by or {} for each in found]
    table([[value, *(f"{own[value]:.0%}" for own in shares)] for value in found[0].by], ["", *numbers])


def _render_documents(found: list[DocumentTopics]) -> None:
    rows = [[each.id, each.title[:_TITLE_CHARACTERS], _in_one_line(each.topics)] for each in found]
    table(rows, ["id", "title", "topics"])


def _render_whole(found: list[DocumentTopics]) -> None:
    for each in found:
        if each is not found[0]:
            typer.echo()
        heading(each.id, each.title)
        for name, value in each.fields.items():
            typer.echo(dim(f"{name}: {value}"))
        _render_weights(each.topics)
        typer.echo()
        for line in (each.text or "").splitlines():
            paragraph(line)


def _render_weights(found: list[TopicWeight]) -> None:
    table([[f"{each.weight:.2f}", each.id, each.label] for each in found] or [[_NO_TOPIC]])


def _in_one_line(found: list[TopicWeight]) -> str:
    return "; ".join(f"{each.weight:.2f} {each.label}" for each in found[:_TOPICS_SHOWN]) or _NO_TOPIC
