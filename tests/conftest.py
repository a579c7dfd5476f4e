"""One real Neo4j for the whole run, and bases on it.

The run starts a server in a temporary folder and stops it at the end. With KB_TEST_HOME set, it uses the
server of that folder and leaves it running. With KB_TEST_URI and KB_TEST_PASSWORD, it uses that server.
The user's own NEO4J_URI and KB_HOME are never touched.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import pytest

from kb import Address, KnowledgeBase
from kb.errors import NotFoundError
from kb.graph.connection import Graph
from kb.server import java
from kb.server.local import LocalServer
from tests import sample


@pytest.fixture(scope="session", autouse=True)
def _isolated(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE", "KB_NAME"):
            patch.delenv(name, raising=False)
        patch.setenv("KB_HOME", str(tmp_path_factory.mktemp("home")))
        # The tests' servers live for minutes, in which Java's optimising compiler costs more than it saves.
        patch.setattr(
            java, "OPTIONS", (*java.OPTIONS, "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m")
        )
        yield


@pytest.fixture(scope="session")
def address(tmp_path_factory, _isolated):
    if uri := os.environ.get("KB_TEST_URI"):
        yield Address(uri, "neo4j", os.environ["KB_TEST_PASSWORD"])
    elif home := os.environ.get("KB_TEST_HOME"):
        yield LocalServer(Path(home)).start()
    else:
        server = LocalServer(tmp_path_factory.mktemp("neo4j"))
        try:
            yield server.start()
        finally:
            server.stop()


@pytest.fixture(scope="session")
def graph(address):
    graph = Graph(address)
    yield graph
    graph.close()


def _bases(address):
    made = []

    def new(**options):
        made.append(KnowledgeBase(f"test-{uuid4().hex[:8]}", **{"address": address, "workers": 1} | options))
        return made[-1]

    yield new
    for base in made:
        with base, suppress(NotFoundError):
            base.drop()


new_base = pytest.fixture(_bases, name="new_base")
"""Returns a KnowledgeBase with a new name, not yet built, which is dropped after the test."""
lasting_base = pytest.fixture(_bases, name="lasting_base", scope="session")


@pytest.fixture(scope="session")
def built(lasting_base):
    """The sample corpus, learned by default. Shared: do not change it."""
    base = lasting_base()
    base.build(sample.documents(), language="en")
    return base


@pytest.fixture(scope="session")
def built_by_paper(lasting_base):
    base = lasting_base()
    base.build(sample.documents(), language="en", method="paper")
    return base


@pytest.fixture(params=["built", "built_by_paper"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def base(new_base):
    """The sample corpus, for one test to change."""
    base = new_base()
    base.build(sample.documents(), language="en")
    return base


@pytest.fixture(scope="session")
def environment(address):
    """The variables that point a `kb` process at the test server."""
    return os.environ | {
        "NEO4J_URI": address.uri,
        "NEO4J_USERNAME": address.username,
        "NEO4J_PASSWORD": address.password,
    }


@pytest.fixture(scope="session")
def kb(environment):
    """Runs the command as a process, checks its exit status, and adds the `rows` that it printed as JSON."""

    def run(*arguments, status=0, stdin="", cwd=None, **variables):
        command = [sys.executable, "-m", "kb", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, cwd=cwd, env=environment | variables, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        done.rows = (
            [json.loads(line) for line in done.stdout.split("\n") if line] if "jsonl" in command else None
        )
        return done

    return run
