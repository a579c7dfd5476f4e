"""One route for each query. Each asks the base once, so its answer comes from one state."""

import asyncio
from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Annotated, Any, TypeVar
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Query, Request, Response

from kb.base import KnowledgeBase
from kb.corpus.document import Document
from kb.errors import InputError, KbError
from kb.queries.records import Info, RankedTerm, Term, TreeNode
from kb.search.records import Hit
from kb.text import Text
from kb.util.serialize import to_json
from kb.web import answers, questions
from kb.web.backend import Backend
from kb.web.guard import HEALTH

Answer = TypeVar("Answer")

UNKNOWN_WORDS = "KB-Unknown-Words"

_UNKNOWN_NAMED = 10
_LONGEST_UNKNOWN = 64
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": answers.Failure, "description": "The request cannot be answered as it is."},
    503: {"model": answers.Failure, "description": "Neo4j is away. Try again."},
}

router = APIRouter(prefix="/api", responses=_FAILURES)
health_router = APIRouter(responses=_FAILURES)


@health_router.get(HEALTH, response_model=answers.Health)
async def health(request: Request) -> Response:
    """Whether the base answers. It needs no token, so it tells nothing more."""
    try:
        await _ask(request, KnowledgeBase.info)
    except KbError:
        raise HTTPException(
            HTTPStatus.SERVICE_UNAVAILABLE, "The base does not answer. See /api/info."
        ) from None
    return _json({"status": "ok"})


@router.get("/info", response_model=Info)
async def info(request: Request) -> Response:
    """What the base holds. Its `revision` is new after every change."""
    return _json(await _ask(request, KnowledgeBase.info))


@router.get("/term", response_model=Term)
async def term(request: Request, asked: Annotated[questions.WordQuestion, Query()]) -> Response:
    """A word's senses, other forms, nearest terms and example sentences."""
    return _json(await _ask(request, lambda base: base.term(asked.word)))


@router.get("/terms", response_model=list[RankedTerm])
async def terms(request: Request, asked: Annotated[questions.TermsQuestion, Query()]) -> Response:
    """The terms, the most characteristic first."""
    return _json(await _ask(request, lambda base: base.terms(asked.top)))


@router.get("/tree", response_model=list[TreeNode])
async def tree(request: Request, asked: Annotated[questions.TreeQuestion, Query()]) -> Response:
    """The taxonomy's outline, or the way to a word, depth first."""
    return _json(await _ask(request, lambda base: base.tree(asked.word, node=asked.node, depth=asked.depth)))


@router.get("/similarity", response_model=answers.Similarity)
async def similarity(request: Request, asked: Annotated[questions.PairQuestion, Query()]) -> Response:
    """The score of two words, with the ancestor that they share as the reason."""
    return _json(await _ask(request, lambda base: base.similarity(asked.a, asked.b, asked.measure)))


@router.post("/similarity", response_model=list[answers.PairScore])
async def similarities(request: Request, asked: questions.PairsQuestion) -> Response:
    """The scores of many pairs, in order. A pair with an unknown word has the score null."""
    scored = await _ask(request, lambda base: base.similarities(asked.pairs, asked.measure))
    return _json([{"a": pair.a, "b": pair.b, "score": pair.score} for pair in scored])


@router.get("/concepts", response_model=answers.Concepts)
async def concepts(request: Request, asked: Annotated[questions.WordQuestion, Query()]) -> Response:
    """A word's concepts in the dictionary."""
    return _json(
        {"word": asked.word, "concepts": await _ask(request, lambda base: base.concepts(asked.word))}
    )


@router.get("/search", response_model=list[Hit])
async def search(request: Request, asked: Annotated[questions.SearchQuestion, Query()]) -> Response:
    """The documents ranked for a query. The header `KB-Unknown-Words` names words that none has."""
    found = await _ask(
        request, lambda base: base.search(asked.query, asked.top, over=asked.over, method=asked.method)
    )
    response = _json(found.hits)
    if unknown := found.unknown[:_UNKNOWN_NAMED]:
        response.headers[UNKNOWN_WORDS] = ",".join(quote(word[:_LONGEST_UNKNOWN]) for word in unknown)
    return response


@router.post("/units", response_model=answers.Units)
async def units(request: Request, asked: questions.TextQuestion) -> Response:
    """The nominal units of a text."""
    return _json({"id": asked.id, "units": await _ask(request, lambda base: base.units(asked.text))})


@router.post("/chains", response_model=answers.Chains)
async def chains(request: Request, asked: questions.ChainsQuestion) -> Response:
    """The lexical chains of a text, the strongest first."""
    return await _read(
        request,
        asked,
        chains=lambda text: text.chains(asked.top, constant=asked.constant, measure=asked.measure),
    )


@router.post("/summarize", response_model=answers.Summary)
async def summarize(request: Request, asked: questions.SummaryQuestion) -> Response:
    """A summary of a text, in its own sentences."""
    return await _read(
        request, asked, sentences=lambda text: text.summary(asked.sentences, words=asked.words)
    )


@router.post("/keyphrases", response_model=answers.Keyphrases)
async def keyphrases(request: Request, asked: questions.KeyphrasesQuestion) -> Response:
    """The phrases that say what a text is about."""
    asked.text = Document("", asked.text, asked.title).content
    return await _read(request, asked, keyphrases=lambda text: text.keyphrases(asked.top))


@router.post("/segment", response_model=answers.Segments)
async def segment(request: Request, asked: questions.SegmentQuestion) -> Response:
    """A text cut where its topic changes."""
    return await _read(request, asked, asked.sentence_per_line, segments=Text.segments)


@router.post("/read", response_model=answers.Reading)
async def read(request: Request, asked: questions.ReadQuestion) -> Response:
    """A text's chains, summary, keyphrases and segments at their defaults, from one reading."""
    return await _read(
        request,
        asked,
        chains=Text.chains,
        sentences=Text.summary,
        keyphrases=Text.keyphrases,
        segments=Text.segments,
    )


@router.post("/disambiguate", response_model=answers.Senses)
async def disambiguate(request: Request, asked: questions.SensesQuestion) -> Response:
    """A concept for each word of a text that the dictionary has."""
    (tokens,) = await _ask(
        request,
        lambda base: list(
            base.disambiguate_many([asked.text], sense_order=asked.sense_order, method=asked.method)
        ),
    )
    return _json({"id": asked.id, "tokens": tokens})


async def _read(
    request: Request,
    asked: questions.ReadQuestion,
    sentence_per_line: bool = False,
    **fields: Callable[[Text], Iterable[object]],
) -> Response:
    def question(base: KnowledgeBase) -> dict[str, object]:
        (text,) = base.read([asked.text], method=asked.method, sentence_per_line=sentence_per_line)
        return {"id": asked.id} | {field: find(text) for field, find in fields.items()}

    return _json(await _ask(request, question))


async def _ask(request: Request, question: Callable[[KnowledgeBase], Answer]) -> Answer:
    backend: Backend = request.app.state.backend
    posted = request.method == "POST"
    if posted and request.query_params:
        raise InputError("A POST takes its options in the JSON body, not in the address.")
    return await asyncio.wrap_future(backend.submit(question, long=posted))


def _json(answer: object) -> Response:
    return Response(to_json(answer), media_type="application/json")
