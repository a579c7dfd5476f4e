"""Every failure as one JSON object with one line, under the status that fits it."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kb.errors import (
    LONGEST_QUOTED,
    ConflictError,
    FormatError,
    InputError,
    KbError,
    LimitError,
    MissingExtraError,
    NotFoundError,
    UnavailableError,
    without_calls,
)
from kb.util.serialize import to_json

NOT_JSON = "Send JSON, with Content-Type: application/json."

_STATUSES = {
    LimitError: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    InputError: HTTPStatus.UNPROCESSABLE_ENTITY,
    NotFoundError: HTTPStatus.NOT_FOUND,
    ConflictError: HTTPStatus.CONFLICT,
    FormatError: HTTPStatus.CONFLICT,
    MissingExtraError: HTTPStatus.NOT_IMPLEMENTED,
    UnavailableError: HTTPStatus.SERVICE_UNAVAILABLE,
    KbError: HTTPStatus.INTERNAL_SERVER_ERROR,
}
_HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.REQUEST_TIMEOUT: {"Connection": "close"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "5"},
}
_FAULTS_NAMED = 3


def failure(status: int, message: str) -> Response:
    return Response(to_json({"error": message}), status, _HEADERS.get(status), "application/json")


def explain_failures(app: FastAPI) -> None:
    app.exception_handler(KbError)(_ours)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(_refused)
    app.exception_handler(Exception)(_unexpected)


async def _ours(_: Request, error: KbError) -> Response:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return failure(status, without_calls(str(error)))


async def _invalid(_: Request, error: RequestValidationError) -> Response:
    if isinstance(error.body, bytes):
        return failure(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, NOT_JSON)
    faults = []
    for fault in error.errors()[:_FAULTS_NAMED]:
        place, *path = fault["loc"]
        if fault["type"] == "json_invalid":
            faults.append(f"The body is not JSON: {fault['ctx']['error']}.")
        else:
            faults.append(f"`{'.'.join(map(str, path))[:LONGEST_QUOTED] or place}`: {fault['msg']}.")
    return failure(HTTPStatus.UNPROCESSABLE_ENTITY, " ".join(faults))


async def _refused(_: Request, error: HTTPException) -> Response:
    bare = error.detail == HTTPStatus(error.status_code).phrase
    response = failure(
        error.status_code, f"{error.detail}. See the routes at /docs." if bare else error.detail
    )
    response.headers.update(error.headers or {})
    return response


async def _unexpected(_: Request, __: Exception) -> Response:
    return failure(HTTPStatus.INTERNAL_SERVER_ERROR, "kb failed. The service's log has the cause.")
