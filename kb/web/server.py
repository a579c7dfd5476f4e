"""Run the service: take a port, load the models, and answer until stopped."""

import gc
import re
import socket
from contextlib import closing, suppress

import uvicorn

from kb.errors import InputError, KbError
from kb.graph.address import address_from_environment
from kb.progress import Progress
from kb.server.local import LocalServer
from kb.util.blas import one_thread
from kb.web.app import create_app
from kb.web.backend import Backend
from kb.web.guard import is_loopback

_TOKEN = re.compile(r"[!-~]+")
_SECONDS_TO_FINISH = 10
_SECONDS_IDLE = 75
"""Longer than clients and proxies keep a connection, so that none reuses one just as we close it."""


def run(name: str, host: str, port: int, token: str | None, edit: bool, progress: Progress) -> None:
    """Serve a base. The service starts even if Neo4j or the base is not there yet."""
    if token is not None and not _TOKEN.fullmatch(token):
        raise InputError("A token is one or more ASCII letters, digits or signs, without spaces.")
    if token is None and not is_loopback(host):
        raise InputError(
            f'Other machines can reach "{host}", so it needs a token. Set KB_TOKEN or `token_file=FILE`.'
        )
    with one_thread, closing(Backend(name)) as backend, _listen(host, port) as listener:
        try:
            if address_from_environment() is None:
                LocalServer().start(progress)
            with progress.stage("Loading the models"):
                backend.warm()
        except KbError as error:
            progress.note(f"Requests will fail until this is mended: {error}")
        config = uvicorn.Config(
            create_app(backend, token, edit),
            log_level="warning",
            access_log=False,  # Addresses hold what people searched for.
            server_header=False,
            http="h11",  # It bounds the size of a request's head.
            ws="none",
            timeout_keep_alive=_SECONDS_IDLE,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        config.load()
        gc.freeze()  # The models live for good, and a collection that walked them would stall a request.
        address, port = listener.getsockname()[:2]
        shown = f"[{address}]" if listener.family == socket.AF_INET6 else address
        purpose = " for editing" * edit
        progress.note(f'Serving "{name}"{purpose} at http://{shown}:{port}/ until you press Ctrl-C.')
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Cannot listen on {host}:{port}: {cause}. Choose another `port=N` or `host=ADDRESS`."
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
