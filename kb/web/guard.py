"""What every request passes first: who may ask, how much, and for how long."""

import asyncio
import gc
import secrets
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kb.limits import REQUEST_BYTES
from kb.web.failures import NOT_JSON, failure

HEALTH = "/api/health"
QUERY_BYTES = 32 * 2**10
"""The parameters in an address, as they are sent."""
UPLOAD_SECONDS = 60.0

_LARGE_BODY = 2**20

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"private, no-cache"),
]
_TOO_LARGE = f"A request's body may have {REQUEST_BYTES // 2**20} MiB. Send the text in parts."


def is_loopback(host: str) -> bool:
    """Tell whether a name or an address can only mean this machine.

    >>> [is_loopback(host) for host in ("localhost", "::1", "0.0.0.0", "localhost.example")]
    [True, True, False, False]
    """
    try:
        return host.lower() == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


async def require_own_page(request: Request) -> None:
    """Refuse a write that another site's page could have caused.

    A browser says where a request comes from in `Sec-Fetch-Site`, or else in `Origin`. Other clients send
    neither. No form can send JSON, and a script needs a consent for it that this service never gives.
    """
    headers = request.headers
    if site := headers.get("sec-fetch-site"):
        own = site == "same-origin"
    else:
        own = "origin" not in headers or headers["origin"].partition("://")[2] == headers.get("host")
    if not own:
        raise HTTPException(HTTPStatus.FORBIDDEN, "Another site's page cannot change the base.")
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, NOT_JSON)


class Guard:
    """With a token, every query must bear it. Without one, every request must name a loopback host.

    The second rule keeps out a web page whose own name has been pointed at 127.0.0.1.
    """

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif refusal := self._refusal(scope):
            await failure(*refusal)(scope, receive, send_with_headers)
        else:
            await self._answer(scope, receive, send_with_headers)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Take the whole body, then answer unless the client leaves first."""
        try:
            body = await _body(Request(scope, receive))
        except ClientDisconnect:
            return
        except HTTPException as refusal:
            await failure(refusal.status_code, refusal.detail)(scope, receive, send)
            return
        messages: asyncio.Queue[Message] = asyncio.Queue()
        messages.put_nowait({"type": "http.request", "body": body})
        large, answered = len(body) > _LARGE_BODY, False
        del body

        async def send_and_note(message: Message) -> None:
            nonlocal answered
            answered = answered or message.get("status") == HTTPStatus.OK
            await send(message)

        answering = asyncio.ensure_future(self._app(scope, messages.get, send_and_note))
        leaving = asyncio.ensure_future(receive())
        leaving.add_done_callback(lambda _: answered or answering.cancel())
        await asyncio.wait([answering])
        leaving.cancel()
        if large and not answered:
            # A failure's traceback holds the body in a cycle, and the collector counts objects, not bytes.
            asyncio.get_running_loop().call_soon(gc.collect)
        if not answering.cancelled():
            answering.result()

    def _refusal(self, scope: Scope) -> tuple[HTTPStatus, str] | None:
        headers, path = Headers(scope=scope), scope["path"]
        if self._token is None:
            if not _names_loopback(headers.get("host", "")):
                return HTTPStatus.FORBIDDEN, "Without a token, this service answers only as localhost."
        elif path.startswith("/api/") and path != HEALTH and not _bears(headers, self._token):
            return HTTPStatus.UNAUTHORIZED, "Send this service's token, as: Authorization: Bearer TOKEN"
        if len(scope["query_string"]) > QUERY_BYTES:
            return (
                HTTPStatus.REQUEST_URI_TOO_LONG,
                f"An address may have {QUERY_BYTES // 2**10} KiB of parameters.",
            )
        if int(headers.get("content-length", 0)) > REQUEST_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE
        return None


def _names_loopback(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False


def _bears(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and secrets.compare_digest(given.strip().encode(), token.encode())


async def _body(request: Request) -> bytes:
    """Count a body as it arrives, since one sent in chunks declares no length."""
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > REQUEST_BYTES:
                    raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE)
        return bytes(body)
    except TimeoutError:
        late = f"A request's body must arrive within {UPLOAD_SECONDS:.0f} seconds."
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, late) from None
    finally:
        body.clear()
