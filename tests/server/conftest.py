from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from kb.progress import Progress


class Recorder(Progress):
    def __init__(self):
        self.notes, self.totals, self.steps = [], {}, []

    @contextmanager
    def stage(self, name, total=None):
        self.totals[name] = total
        yield self.steps.append

    def note(self, message):
        self.notes.append(message)


class Mirror(BaseHTTPRequestHandler):
    """Serves `server.files`, after spoiling a path's first answers as `server.faults` lists."""

    def do_GET(self):
        self.server.requests[self.path] += 1
        content = self.server.files.get(self.path)
        if content is None:
            self.send_error(404)
            return
        faults = self.server.faults.get(self.path)
        fault = faults.pop(0) if faults else None
        if fault == "busy":
            self.send_error(503)
            return
        body = {"corrupt": content[::-1], "long": content * 3}.get(fault, content)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def progress():
    return Recorder()


@pytest.fixture
def mirror(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.files, server.faults, server.requests = {}, {}, Counter()
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("KB_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/maven/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()
