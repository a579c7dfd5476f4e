"""Commands that read texts through a base."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any

import typer

from kb.base import KnowledgeBase
from kb.chains.records import Chain, Keyphrase, Segment, Sentence
from kb.cli.command import Call, Language, Sources, command
from kb.cli.output import note, paragraph, table
from kb.cli.per_document import Item, Question
from kb.corpus.document import Document
from kb.operation import parameters
from kb.queries.records import Unit, UnitSense

_CHAINS_SHOWN = 10
_OPENING_CHARACTERS = 70


@command(KnowledgeBase.units, "kb units article.txt --language en", omit=["text"])
def units(call: Call[list[UnitSense | Unit]], sources: Sources, language: Language = None) -> None:
    """Find the nominal units of texts. With --language, no base is needed."""

    def without_base(texts: Iterator[str]) -> Iterator[list[Unit]]:
        from kb.queries.units import nominal_units

        return nominal_units(texts, str(language))

    if language and call.arguments["senses"]:
        raise typer.BadParameter("senses come from a base, so give --senses or --language, not both.")
    ask = without_base if language else _of_each(call, "units")
    Question("units", ask, _render_units).run(sources.documents(), call.output)


@command(KnowledgeBase.chains, "kb chains article.txt", omit=["text"])
def chains(
    call: Call[list[Chain]],
    sources: Sources,
    save: Annotated[bool, typer.Option("--save", help="Store the chains in the graph.")] = False,
) -> None:
    shown = call.arguments["top"] or _CHAINS_SHOWN
    question = Question("chains", _of_each(call, "chains"), lambda _, found: render_chains(found[:shown]))
    if save:
        answers = question.gather(sources.documents())
        call.base.save_chains({document.id: found for document, found in answers})
        note(f"Saved {sum(len(found) for _, found in answers):,} chains.")
        question.show(answers, call.output)
    else:
        question.run(sources.documents(), call.output)


@command(KnowledgeBase.summarize, "kb summarize article.txt --sentences 2", omit=["text"])
def summarize(call: Call[list[Sentence]], sources: Sources) -> None:
    if call.arguments["sentences"] and call.arguments["words"]:
        raise typer.BadParameter("give --sentences or --words, not both.")
    Question("sentences", _of_each(call, "summary"), _render_sentences).run(sources.documents(), call.output)


@command(KnowledgeBase.keyphrases, "kb keyphrases article.txt --top 5", omit=["text", "title"])
def keyphrases(call: Call[list[Keyphrase]], sources: Sources) -> None:
    question = Question("keyphrases", _of_each(call, "keyphrases"), _render_keyphrases, titled=True)
    question.run(sources.documents(), call.output)


@command(KnowledgeBase.segment, "kb segment transcript.txt", omit=["text"])
def segment(call: Call[list[Segment]], sources: Sources) -> None:
    Question("segments", _of_each(call, "segments"), _render_segments).run(sources.documents(), call.output)


def _of_each(call: Call[list[Item]], method: str) -> Callable[[Iterator[str]], Iterator[list[Item]]]:
    """Return the call for many texts: they are read together, and a method of each `Text` answers."""
    for_reading = {each.name for each in parameters(KnowledgeBase.read)}
    reading = {name: value for name, value in call.arguments.items() if name in for_reading}
    asking = {name: value for name, value in call.arguments.items() if name not in for_reading}
    return lambda texts: (getattr(text, method)(**asking) for text in call.base.read(texts, **reading))


def render_chains(found: list[Chain]) -> None:
    rows: list[list[Any]] = [
        [rank, each.label, f"{each.score:.2f}", _counted((m.term, len(m.mentions)) for m in each.members)]
        for rank, each in enumerate(found, start=1)
    ]
    table(rows)


def _render_units(_: Document, found: list[Unit]) -> None:
    paragraph(_counted(Counter(map(_with_sense, found)).items()))


def _with_sense(unit: Unit) -> str:
    """Mark any sense but the first with its number in `kb term`."""
    return f"{unit.term}#{unit.sense + 1}" if isinstance(unit, UnitSense) and unit.sense else unit.term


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
