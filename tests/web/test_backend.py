import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from threading import Event
from urllib.parse import urlsplit

from kb.graph.connection import Graph
from kb.server.local import LocalServer
from tests import sample


def test_a_base_is_served_from_its_build_to_its_drop(new_base, serve):
    base = new_base()
    client = serve(base.name)
    assert [client.get(path).status_code for path in ("/api/info", "/api/health")] == [404, 503]
    base.build(sample.documents(each=3), language="en")
    assert [client.get(path).status_code for path in ("/api/info", "/api/health")] == [200, 200]
    base.drop()
    assert client.get("/api/term?word=judge").status_code == 404


def test_each_answer_during_a_switch_is_the_old_or_the_new(base, serve):
    client, stop = serve(base.name), Event()
    questions = [
        lambda: client.get("/api/term?word=bank"),
        lambda: client.get("/api/tree"),
        lambda: client.get("/api/search?query=river"),
        lambda: client.post("/api/read", json={"text": sample.ARTICLE}),
    ]

    def keep_asking(ask):
        answers = [ask().text]
        while not stop.wait(0.02):
            answers.append(ask().text)
        return list(dict.fromkeys([*answers, ask().text]))

    old = [ask().raise_for_status().text for ask in questions]
    with ThreadPoolExecutor(len(questions)) as threads:
        seen = threads.map(keep_asking, questions)
        try:
            base.build(sample.documents(10, ["river", "court"], first=20), language="en", replace=True)
        finally:
            stop.set()
    new = [ask().raise_for_status().text for ask in questions]
    assert list(seen) == [[before, after] for before, after in zip(old, new, strict=True)]


def assert_away(client, cause):
    for path in ("/api/health", "/api/term?word=judge"):
        response = client.get(path)
        assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert cause in response.json()["error"]


@contextmanager
def relay(address, port=0):
    """Yield another address of the test server. Leaving cuts its connections, as a stopped server does."""
    server, ends, stop = urlsplit(address.uri), {}, Event()

    def forward(listener):
        while not stop.is_set():
            for end in select.select([listener, *ends], [], [], 0.05)[0]:
                if end is listener:
                    near, far = listener.accept()[0], socket.create_connection((server.hostname, server.port))
                    ends.update({near: far, far: near})
                else:
                    ends[end].sendall(end.recv(2**16))

    with socket.create_server(("127.0.0.1", port)) as listener, ThreadPoolExecutor(1) as thread:
        thread.submit(forward, listener)
        try:
            yield replace(address, uri=f"bolt://127.0.0.1:{listener.getsockname()[1]}")
        finally:
            stop.set()
    for end in ends:
        end.close()


def test_neo4j_may_go_away_and_come_back(built, serve, address):
    with relay(address) as relayed:
        client = serve(built.name, address=relayed)
        answer = client.get("/api/term?word=judge").raise_for_status().json()
    assert_away(client, "does not answer")
    with relay(address, urlsplit(relayed.uri).port):
        assert client.get("/api/term?word=judge").json() == answer


def test_a_request_never_starts_the_local_server(serve, tmp_path, monkeypatch):
    monkeypatch.setenv("KB_HOME", str(tmp_path))
    assert_away(serve("news", address=None), "is not running")
    assert LocalServer().status().pid is None


def test_the_local_server_is_followed_to_another_port(built, serve, address, monkeypatch):
    client = serve(built.name, address=None)
    with relay(address) as relayed:
        monkeypatch.setattr(LocalServer, "address", lambda _: relayed)
        answer = client.get("/api/info").raise_for_status().json()
    monkeypatch.setattr(LocalServer, "address", lambda _: address)
    assert client.get("/api/info").json() == answer


def test_a_write_outlasts_a_dropped_idle_connection(new_base, address):
    with relay(address) as relayed:
        graph = Graph(relayed)
    with closing(graph), relay(address, urlsplit(relayed.uri).port):
        time.sleep(0.6)
        assert graph.write("store/condemn_leftovers", base=new_base().name) == []
