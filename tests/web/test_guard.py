import gc
import json
import socket
import time
import tracemalloc
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from threading import Event

import pytest

from kb import KnowledgeBase
from kb.limits import REQUEST_BYTES
from kb.web.guard import QUERY_BYTES

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"])
def test_loopback_names_are_answered(client, host):
    assert client.get("/api/info", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["kb.example", "localhost.example", "127.0.0.1.example:8000", "[", ""])
@pytest.mark.parametrize("path", ["/", "/api/info"])
def test_other_names_are_refused(client, host, path):
    response = client.get(path, headers={"Host": host})
    assert response.status_code == 403
    assert "localhost" in response.json()["error"]


def test_every_query_needs_the_token(served, serve):
    client = serve(served.name, token="s3cret")
    paths = client.get("/openapi.json").json()["paths"]
    assert paths.pop("/api/health")
    for path, operations in paths.items():
        for method, operation in operations.items():
            response = client.request(method, path)
            assert (response.status_code, response.headers["WWW-Authenticate"]) == (401, "Bearer")
            assert operation["security"]
    for wrong in (b"Bearer s3cre", b"Bearer", b"Basic s3cret", b"s3cret", b"Bearer \xe9"):
        assert client.get("/api/info", headers={"Authorization": wrong}).status_code == 401
    behind_proxy = {"Authorization": "bearer s3cret", "Host": "kb.example"}
    assert client.get("/api/info", headers=behind_proxy).json()["name"] == served.name
    assert client.get("/api/health").json() == {"status": "ok"}


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_limited_whether_or_not_it_declares_its_length(client, chunked):
    def post(size):
        body = json.dumps({"text": "judge"}).encode().ljust(size)
        return client.post("/api/units", content=iter([body]) if chunked else body, headers=JSON)

    assert post(REQUEST_BYTES).status_code == 200
    refusal = post(REQUEST_BYTES + 1)
    assert refusal.status_code == 413
    assert "16 MiB" in refusal.json()["error"]


def test_an_address_is_limited(client):
    response = client.get("/api/search", params={"query": "a" * QUERY_BYTES})
    assert response.status_code == 414
    assert "32 KiB" in response.json()["error"]


@pytest.mark.parametrize("path", ["/", "/static/main.js", "/api/info", "/api/nothing"])
def test_nothing_may_load_from_elsewhere(client, path):
    headers = client.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert headers["X-Content-Type-Options"] == "nosniff"


@contextmanager
def upload(client, declared, sent):
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=60) as connection:
        head = "POST /api/units HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        connection.sendall(f"{head}Content-Length: {declared}\r\n\r\n".encode() + sent)
        yield connection


def test_a_stalled_upload_is_ended(client, monkeypatch):
    monkeypatch.setattr("kb.web.guard.UPLOAD_SECONDS", 0.1)
    with upload(client, 100, b'{"text"') as connection:
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_failed_and_abandoned_bodies_are_not_kept(client):
    size = 8 * 2**20
    body = json.dumps({"text": "a" * size, "unknown": 1}).encode()
    gc.disable()
    tracemalloc.start()
    try:
        for _ in range(4):
            with upload(client, len(body), body) as connection:
                assert connection.recv(12) == b"HTTP/1.1 422"
            with upload(client, len(body) + 1, body):
                pass
        deadline = time.monotonic() + 10
        while tracemalloc.get_traced_memory()[0] > size / 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        assert tracemalloc.get_traced_memory()[0] < size / 2
    finally:
        tracemalloc.stop()
        gc.enable()


def test_the_work_of_a_client_that_has_gone_ends(client, monkeypatch):
    begun, ended = Event(), Future()

    def read_for_ever(base, *_, **__):
        begun.set()
        try:
            for _ in range(1000):
                base.info()
                time.sleep(0.01)
        except CancelledError:
            ended.set_result("cancelled")
            raise

    monkeypatch.setattr(KnowledgeBase, "read", read_for_ever)
    with upload(client, 13, b'{"text": "a"}'):
        assert begun.wait(60)
    assert ended.result(60) == "cancelled"
