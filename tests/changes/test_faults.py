"""Commands and servers that die in the middle of a write."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from kb import KnowledgeBase
from kb.errors import NotFoundError, UnavailableError
from kb.server.local import LocalServer
from tests import sample
from tests.graph.helpers import before_each_statement, rows, stray_nodes

SMALL = sample.documents(4)
CHANGES = {
    "build": lambda base, _: base.build(sample.documents(5), language="en", replace=True),
    "add": lambda base, _: base.add(sample.documents(1, first=90)),
    "remove": lambda base, _: base.remove("river/1"),
    "synonyms": lambda base, folder: base.load_synonyms(folder / "synonyms.txt"),
    "restore": lambda base, folder: base.restore(folder / "other.kb", replace=True),
    "drop": lambda base, _: base.drop(),
}
# The first time that each of these runs is one stage of a write: staging, publishing, sweeping.
STAGES = ["create_nodes", "create_edges", "claim", "show_parts", "delete_outgoing", "forget_leftovers"]


def state(base):
    with suppress(NotFoundError):
        assert [finding for finding in base.check() if finding.violations] == []
        info = base.info()
        return (
            info.documents,
            info.dictionary,
            base.terms(),
            [hit.id for hit in base.search("river", 99).hits],
        )
    return None


def heed_ctrl_c():
    """A test run in the background of a shell inherits a SIGINT that is ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def die_at(stage, how, name, address, change, folder):
    def act(statement):
        if statement == stage and not sent:
            sent.append(how)
            os.kill(os.getpid(), how)

    sent = []
    heed_ctrl_c()
    with before_each_statement(act), suppress(KeyboardInterrupt):
        CHANGES[change](KnowledgeBase(name, address=address, workers=1), folder)


@pytest.fixture(scope="module")
def folder(built, lasting_base, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    (folder / "synonyms.txt").write_text("lawyer, attorney\nbank, lender\nbank, shore\n")
    built.dump(folder / "other.kb")
    small = lasting_base()
    small.build(SMALL, language="en")
    small.dump(folder / "small.kb")
    return folder


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["kill", "interrupt"])
@pytest.mark.parametrize("change", CHANGES)
def test_a_write_that_dies_leaves_the_old_base_or_the_new(change, how, new_base, address, graph, folder):
    base = new_base()
    base.restore(folder / "small.kb")
    old = state(base)
    CHANGES[change](base, folder)
    new = state(base)
    assert old != new
    outcomes = []
    for stage in STAGES if how == signal.SIGKILL else STAGES[::2]:
        base.restore(folder / "small.kb", replace=True)
        assert stray_nodes(graph, base.name) == 0
        arguments = (stage, how, base.name, address, change, folder)
        child = multiprocessing.get_context("fork").Process(target=die_at, args=arguments)
        child.start()
        child.join()
        assert child.exitcode in (0, -signal.SIGKILL)
        outcomes.append(state(base))
    assert old in outcomes
    assert outcomes[-1] == new
    assert [each for each in outcomes if each not in (old, new)] == []


def test_a_killed_first_build_is_cleared_by_a_write_to_another_base(new_base, base, address, graph, folder):
    name = new_base().name
    arguments = ("claim", signal.SIGKILL, name, address, "build", folder)
    child = multiprocessing.get_context("fork").Process(target=die_at, args=arguments)
    child.start()
    child.join()
    parts = [part for (part,) in rows(graph, "MATCH (n:KbLeftover {base: $name}) RETURN n.part", name=name)]
    assert parts
    assert rows(graph, "MATCH (n {kb: $name}) RETURN count(n)", name=name) == [[0]]
    base.remove("river/1")
    assert rows(graph, "MATCH (n:KbNode) WHERE n.part IN $parts RETURN count(n)", parts=parts) == [[0]]


def test_ctrl_c_says_that_nothing_is_lost(base, environment):
    before = base.info()
    command = [sys.executable, "-m", "kb", "build", "-", "--replace", "--kb", base.name]
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c
    ) as process:
        process.stdin.write(b"More text than a pipe holds. " * 50_000)  # Returns once it is being read.
        process.send_signal(signal.SIGINT)
        _, message = process.communicate()
    assert (process.returncode, message.split()[0]) == (130, b"Interrupted.")
    assert base.info() == before


def test_neo4j_killed_during_a_write_keeps_the_old_base(tmp_path):
    server = LocalServer(tmp_path)

    def kill(statement):
        if statement == "write_base":
            process = psutil.Process(server.status().pid)
            process.kill()
            process.wait()

    try:
        with KnowledgeBase(address=server.start(), workers=1) as base:
            base.build(SMALL, language="en")
            old = state(base)
            with before_each_statement(kill), pytest.raises(UnavailableError, match="try again"):
                CHANGES["build"](base, None)
            server.start()
            assert state(base) == old
            assert CHANGES["build"](base, None).documents == 20
            assert base.cypher("MATCH (n) WHERE n.kb IS NULL RETURN count(n) AS n") == [{"n": 0}]
    finally:
        server.stop()
