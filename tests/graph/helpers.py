"""Ways to look at what is really in the database."""

import logging
import multiprocessing
import os
import signal
from contextlib import contextmanager


@contextmanager
def before_each_statement(act):
    handler, log = logging.Handler(), logging.getLogger("kb.cypher")
    handler.emit = lambda record: act(record.getMessage().rpartition("/")[2])
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(logging.NOTSET)


def killed_at(statement, work):
    """Do the work in a process that is killed just before it first runs this statement."""

    def run():
        with before_each_statement(lambda name: name == statement and os.kill(os.getpid(), signal.SIGKILL)):
            work()

    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL


def rows(graph, query, write=False, **parameters):
    return [record.values() for record in graph.query(query, parameters, write)]


def stray_nodes(graph, name):
    """Count a base's bookkeeping nodes, which exist only while there is something to clear."""
    return rows(graph, "MATCH (n:KbLeftover {base: $name}) RETURN count(n)", name=name)[0][0]


def nodes_of(graph, parts):
    return rows(graph, "MATCH (n:KbNode) WHERE n.part IN $parts RETURN count(n)", parts=list(parts))[0][0]


def parts_of(graph, name):
    return rows(graph, "MATCH (b:KbBase {name: $name}) RETURN b.parts", name=name)[0][0]


def learned(base):
    """What a base has learned, without ids."""
    return base.cypher(
        """MATCH (u:NominalUnit {kb: $kb})
        RETURN u.name, u.frequency, u.weight, u.forms, u.vector,
          COLLECT { MATCH (u)-[s:SIMILAR_TO]->(v) RETURN [v.name, s.score] ORDER BY v.name } AS similar,
          COLLECT { MATCH (u)-[m:MEMBER_OF]->()-[:CHILD_OF*0..]->(n)
                    RETURN [n.name, n.probability, m.membership] AS step ORDER BY step } AS above
        ORDER BY u.name"""
    )
