"""Commands that read texts through a base."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kb.chains.records import Chain, Keyphrase, Segment, Sentence
from kb.cli.options import (
    DEFAULT_NAME,
    Language,
    Name,
    Output,
    QueryMethod,
    Sources,
    open_base,
    reads_sources,
)
from kb.cli.output import Format, note, paragraph, table
from kb.cli.per_document import Item, Question
from kb.corpus.document import Document
from kb.queries.records import Unit
from kb.settings import Measure, Method

if TYPE_CHECKING:
    from kb.text import Text

_CHAINS_SHOWN = 10
_OPENING_CHARACTERS = 70


@reads_sources
def units(
    sources: Sources, language: Language = None, name: Name = DEFAULT_NAME, output: Output = Format.TEXT
) -> None:
    """Find the nominal units of texts. With --language, no base is needed.

    Example: kb units article.txt --language en
    """

    def ask(texts: Iterator[str]) -> Iterator[list[Unit]]:
        if language:
            from kb.queries.units import nominal_units

            return nominal_units(texts, language)
        return (text.units() for text in open_base(name).read(texts))

    Question("units", ask, _render_units).run(sources.documents(), output)


@reads_sources
def chains(
    sources: Sources,
    top: Annotated[int | None, typer.Option(min=1, help="10 for a person, and all in jsonl.")] = None,
    constant: Annotated[
        float | None, typer.Option(metavar="C", help="The paper's c, 7 if not given. Higher is tighter.")
    ] = None,
    measure: Annotated[Measure, typer.Option(help="What the paper's chainer compares by.")] = Measure.LIN,
    save: Annotated[bool, typer.Option("--save", help="Store the chains in the graph.")] = False,
    method: QueryMethod = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Find the lexical chains of texts, the strongest first.

    Example: kb chains article.txt
    """
    ask = _of_each(name, lambda text: text.chains(top, constant=constant, measure=measure), method)
    question = Question("chains", ask, lambda _, found: render_chains(found[: top or _CHAINS_SHOWN]))
    if save:
        answers = question.gather(sources.documents())
        open_base(name).save_chains({document.id: found for document, found in answers})
        note(f"Saved {sum(len(found) for _, found in answers):,} chains.")
        question.show(answers, output)
    else:
        question.run(sources.documents(), output)


@reads_sources
def summarize(
    sources: Sources,
    sentences: Annotated[int | None, typer.Option(min=1, help="3 if no length is given.")] = None,
    words: Annotated[int | None, typer.Option(min=1, help="The length in words instead.")] = None,
    method: QueryMethod = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Summarise texts with their own sentences.

    Example: kb summarize article.txt --sentences 2
    """
    if sentences and words:
        raise typer.BadParameter("give --sentences or --words, not both.")
    ask = _of_each(name, lambda text: text.summary(sentences, words=words), method)
    Question("sentences", ask, _render_sentences).run(sources.documents(), output)


@reads_sources
def keyphrases(
    sources: Sources,
    top: Annotated[int, typer.Option(min=1, help="How many.")] = 10,
    method: QueryMethod = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Find the phrases that say what texts are about.

    Example: kb keyphrases article.txt --top 5
    """
    ask = _of_each(name, lambda text: text.keyphrases(top), method)
    Question("keyphrases", ask, _render_keyphrases, titled=True).run(sources.documents(), output)


@reads_sources
def segment(
    sources: Sources,
    sentence_per_line: Annotated[
        bool, typer.Option("--sentence-per-line", help="Each line is one sentence.")
    ] = False,
    method: QueryMethod = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Cut texts where their topic changes.

    Example: kb segment transcript.txt
    """
    ask = _of_each(name, lambda text: text.segments(), method, sentence_per_line)
    Question("segments", ask, _render_segments).run(sources.documents(), output)


def _of_each(
    name: str, ask: Callable[["Text"], list[Item]], method: Method | None, sentence_per_line: bool = False
) -> Callable[[Iterator[str]], Iterator[list[Item]]]:
    """The base is opened only when asked, so that each worker process has a connection of its own."""
    return lambda texts: map(
        ask, open_base(name).read(texts, method=method, sentence_per_line=sentence_per_line)
    )


def render_chains(found: list[Chain]) -> None:
    rows: list[list[Any]] = [
        [rank, each.label, f"{each.score:.2f}", _counted((m.term, len(m.mentions)) for m in each.members)]
        for rank, each in enumerate(found, start=1)
    ]
    table(rows)


def _render_units(_: Document, found: list[Unit]) -> None:
    paragraph(_counted(Counter(unit.term for unit in found).items()))


def _render_sentences(_: Document, found: list[Sentence]) -> None:
    for sentence in found:
        paragraph(" ".join(sentence.text.split()))


def _render_keyphrases(_: Document, found: list[Keyphrase]) -> None:
    table([[f"{phrase.score:.2f}", phrase.text] for phrase in found])


def _render_segments(document: Document, found: list[Segment]) -> None:
    openings = [" ".join(document.text[s.start : s.end][:_OPENING_CHARACTERS].split()) for s in found]
    table([[s.start, s.end, s.label, f"{opening}…"] for s, opening in zip(found, openings, strict=True)])


def _counted(counts: Iterable[tuple[str, int]]) -> str:
    ranked = sorted(counts, key=lambda item: -item[1])
    return ", ".join(f"{term} ×{count}" if count > 1 else term for term, count in ranked)
