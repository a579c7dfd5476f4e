"""The operations that the service offers. Each route asks the base once, so it sees one state."""

import re
from collections.abc import Callable
from http import HTTPStatus
from types import GenericAlias
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic import Field

from kb.base import KnowledgeBase, OwnMethod
from kb.chains.records import Chain, Keyphrase, Segment, Sentence
from kb.concepts.records import Concept
from kb.errors import InputError, KbError
from kb.export.options import ExportFormat
from kb.operation import Help, result_type, summary
from kb.queries.records import Similarity
from kb.review.records import Edit
from kb.search.records import Hit, Results
from kb.settings import Measure
from kb.util.serialize import to_json
from kb.web.backend import Backend, Work
from kb.web.guard import HEALTH, require_own_page
from kb.web.schemas import Words, answer_model, object_model, question_model

Arguments = dict[str, Any]

UNKNOWN_WORDS = "KB-Unknown-Words"
MATCHES = "KB-Matches"
DID_YOU_MEAN = "KB-Did-You-Mean"
MOST_HITS = 1_000
"""Each hit's document is read for its snippet."""

_UNKNOWN_NAMED = 10
_LONGEST_UNKNOWN = 64
_LONGEST_CORRECTION = 200
_FAILURE = object_model("Failure", error=str)
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": _FAILURE, "description": "The request cannot be answered as it is."},
    503: {"model": _FAILURE, "description": "Neo4j is away. Try again."},
}
_DOWNLOADS = {
    ExportFormat.SKOS: ("ttl", "text/turtle"),
    ExportFormat.GRAPHML: ("graphml", "application/xml"),
    ExportFormat.SOLR: ("txt", "text/plain"),
    ExportFormat.CSV: ("csv", "text/csv"),
}
_WHOLE_PAGE = re.compile(r"<(?:html|body)[\s>]", re.IGNORECASE)
_TREE_MEASURES: Any = Literal[*(each.value for each in Measure if each is not Measure.DISTRIBUTIONAL)]
_ID = (Words | None, Field(None, description="Comes back with the answer."))

router = APIRouter(prefix="/api", responses=_FAILURES)
edit_router = APIRouter(prefix="/api", responses=_FAILURES, dependencies=[Depends(require_own_page)])
"""The only routes that write. A service has them only if it was started to edit."""
health_router = APIRouter(responses=_FAILURES)


def route(
    verb: str,
    operation: Callable[..., Any],
    path: str | None = None,
    *,
    work: Work | None = None,
    answer: Any = None,
    present: Callable[[Any, Arguments], Any] = lambda result, _: result,
    **fields: Any,
) -> None:
    """Offer an operation under its own name. A GET takes its arguments in the address, a POST in the body.

    The result goes out as it is, unless `present` makes it an `answer` of another shape, or a whole
    response. `fields` change the question, as in `question_model`; an `id` is for `present` alone, and
    `ids` are the operation's positional arguments. The `work` of a POST is long, unless it is given.
    """
    kind = work or (Work.LONG if verb == "POST" else Work.QUICK)
    question, is_file = question_model(operation, **fields), result_type(operation) is bytes

    async def respond(request: Request, asked: Any) -> Response:
        if verb == "POST" and request.query_params:
            raise InputError("A POST takes its options in the JSON body, not in the address.")
        arguments = dict(asked)
        given = {name: value for name, value in arguments.items() if name not in ("id", "ids")}
        ids = arguments.get("ids", ())
        result = await _ask(request, lambda base: operation(base, *ids, **given), kind)
        presented = present(result, arguments)
        return presented if isinstance(presented, Response) else _json(presented)

    respond.__annotations__["asked"] = Annotated[question, Body() if verb == "POST" else Query()]
    (edit_router if kind is Work.WRITE else router).add_api_route(
        f"/{path or operation.__name__}",
        respond,
        methods=[verb],
        name=operation.__name__,
        description=summary(operation),
        response_model=None if is_file else answer_model(answer or result_type(operation)),
        response_class=Response if is_file else JSONResponse,
    )


def text_route(operation: Callable[..., Any], field: str, **fields: Any) -> None:
    """Offer an operation on a text. It answers as its command does for a document: {id, field}."""
    answer = object_model(f"{field.title()}Answer", id=str | None, **{field: result_type(operation)})
    route(
        "POST",
        operation,
        answer=answer,
        present=lambda found, asked: {"id": asked["id"], field: found},
        id=_ID,
        **fields,
    )


def read(
    base: KnowledgeBase,
    text: str,
    method: OwnMethod = None,
    html: Annotated[bool, Help("The text is HTML. Its prose is read, and comes back as `text`.")] = False,
) -> Arguments:
    """Find a text's chains, summary, keyphrases and segments at their defaults, from one reading."""
    if html:
        from kb.corpus.formats.html import fragment_text, page_prose

        name = "The text"
        text = page_prose(text, name).text if _WHOLE_PAGE.search(text) else fragment_text(text, name)
    (found,) = base.read([text], method=method)
    return {
        "chains": found.chains(),
        "sentences": found.summary(),
        "keyphrases": found.keyphrases(),
        "segments": found.segments(),
        "text": text if html else None,
    }


def _download(content: bytes, asked: Arguments) -> Response:
    extension, kind = _DOWNLOADS[asked["format"]]
    disposition = f'attachment; filename="{asked["format"]}.{extension}"'
    return Response(content, headers={"Content-Disposition": disposition}, media_type=kind)


def _hits(found: Results, _: Arguments) -> Response:
    response = _json(found.hits)
    response.headers[MATCHES] = str(found.matches)
    if found.did_you_mean and len(found.did_you_mean) <= _LONGEST_CORRECTION:
        response.headers[DID_YOU_MEAN] = quote(found.did_you_mean)
    if unknown := found.unknown[:_UNKNOWN_NAMED]:
        response.headers[UNKNOWN_WORDS] = ",".join(quote(word[:_LONGEST_UNKNOWN]) for word in unknown)
    return response


def _scores(pairs: list[Similarity], _: Arguments) -> list[Arguments]:
    return [{"a": pair.a, "b": pair.b, "score": pair.score} for pair in pairs]


async def _ask(request: Request, question: Callable[[KnowledgeBase], Any], work: Work = Work.QUICK) -> Any:
    backend: Backend = request.app.state.backend
    return await backend.ask(question, work)


def _json(answer: object) -> Response:
    return Response(to_json(answer), media_type="application/json")


@health_router.get(HEALTH, response_model=object_model("Health", status=str))
async def health(request: Request) -> Response:
    """Whether the base answers. It needs no token, so it tells nothing more."""
    try:
        await _ask(request, KnowledgeBase.info)
    except KbError:
        raise HTTPException(
            HTTPStatus.SERVICE_UNAVAILABLE, "The base does not answer. See /api/info."
        ) from None
    return _json({"status": "ok"})


@router.get("/service", response_model=object_model("Service", edit=bool))
async def service(request: Request) -> Response:
    """Whether this service takes decisions."""
    return _json({"edit": request.app.state.edit})


route("GET", KnowledgeBase.info)
route("GET", KnowledgeBase.term)
route("GET", KnowledgeBase.terms)
route("GET", KnowledgeBase.relations)
route("GET", KnowledgeBase.tree)
route("GET", KnowledgeBase.similarity)
route(
    "POST",
    KnowledgeBase.similarities,
    "similarity",
    answer=GenericAlias(list, object_model("PairScore", a=str, b=str, score=float | None)),
    present=_scores,
    pairs=(list[tuple[Words, Words]], Field(fail_fast=True)),
)
route(
    "GET",
    KnowledgeBase.concepts,
    answer=object_model("Concepts", word=str, concepts=list[Concept]),
    present=lambda found, asked: asked | {"concepts": found},
)
route("GET", KnowledgeBase.search, answer=list[Hit], present=_hits, top=(int, Field(10, ge=1, le=MOST_HITS)))
route("GET", KnowledgeBase.retrieve, top=(int, Field(5, ge=1, le=MOST_HITS)))
route("GET", KnowledgeBase.topics)
route(
    "GET", KnowledgeBase.documents, ids=(list[Words], Field([], description="Only these, with their text."))
)
route("GET", KnowledgeBase.proposals, work=Work.LONG)
route("GET", KnowledgeBase.decisions)
route("GET", KnowledgeBase.exported, "export", work=Work.LONG, present=_download)
route(
    "POST",
    KnowledgeBase.decide,
    work=Work.WRITE,
    edits=(list[Edit], Field(fail_fast=True)),
    revision=(str, Field(description="From /api/info. If the base has changed since, nothing is applied.")),
)
text_route(KnowledgeBase.classify, "topics")
text_route(KnowledgeBase.units, "units")
text_route(
    KnowledgeBase.chains,
    "chains",
    measure=(_TREE_MEASURES, Field("lin", description="Any but lin needs the `method` paper.")),
)
text_route(KnowledgeBase.summarize, "sentences")
text_route(KnowledgeBase.keyphrases, "keyphrases")
text_route(KnowledgeBase.segment, "segments")
text_route(KnowledgeBase.disambiguate, "tokens")
route(
    "POST",
    read,
    answer=object_model(
        "Reading",
        id=str | None,
        chains=list[Chain],
        sentences=list[Sentence],
        keyphrases=list[Keyphrase],
        segments=list[Segment],
        text=str | None,
    ),
    present=lambda found, asked: {"id": asked["id"]} | found,
    id=_ID,
)
