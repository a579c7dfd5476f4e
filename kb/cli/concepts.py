"""Commands about a synonym dictionary and its concepts."""

from kb.base import KnowledgeBase
from kb.cli.command import Call, Sources, command
from kb.cli.output import show, table
from kb.cli.per_document import Question
from kb.concepts.records import Concept, SenseToken
from kb.corpus.document import Document
from kb.queries.records import Info


@command(KnowledgeBase.load_synonyms, "kb synonyms /usr/share/wordnet", parallel=True)
def synonyms(call: Call[Info]) -> None:
    loaded = call.run().dictionary or {}
    show(call.output, [loaded], lambda _: table(list(loaded.items())))


@command(KnowledgeBase.concepts, "kb concepts bank")
def concepts(call: Call[list[Concept]]) -> None:
    found = call.run()
    rows = [
        [c.id, ", ".join(c.parts_of_speech), ", ".join(c.members) + (f" ({c.gloss})" if c.gloss else "")]
        for c in found
    ]
    show(call.output, [call.arguments | {"concepts": found}], lambda _: table(rows))


@command(KnowledgeBase.disambiguate, "kb disambiguate article.txt", omit=["text"])
def disambiguate(call: Call[list[SenseToken]], sources: Sources) -> None:
    question = Question(
        "tokens", lambda texts: call.base.disambiguate_many(texts, **call.arguments), _render_tokens
    )
    question.run(sources.documents(), call.output)


def _render_tokens(document: Document, tokens: list[SenseToken]) -> None:
    table([[document.text[t.start : t.end], f"{t.probability:.2f}", t.sense, t.concept] for t in tokens])
