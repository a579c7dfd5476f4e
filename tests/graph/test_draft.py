import threading

import pytest

from kb import KnowledgeBase
from kb.errors import ConflictError, FormatError, NotFoundError
from kb.graph.draft import change
from kb.graph.housekeeping import refuse_constraints, sweep, writer_lock
from kb.graph.manifest import FORMAT
from tests import sample
from tests.graph.helpers import nodes_of, parts_of, rows, stray_nodes


def test_staged_nodes_have_no_kb_until_published(base, graph):
    count = "MATCH (n:Pole {kb: $name, name: 'staged'}) RETURN count(n)"
    with change(graph, base.name) as draft:
        draft.new_part("trial").add_nodes(["Pole"], [{"name": "staged"}])
        assert rows(graph, count, name=base.name) == [[0]]
    assert rows(graph, count, name=base.name) == [[1]]


def test_an_error_publishes_nothing_and_leaves_nothing(base, graph):
    before, staged = base.info(), []

    def fail():
        with change(graph, base.name) as draft:
            writer = draft.replace_part("taxonomy")
            staged.append(writer.part.id)
            writer.add_nodes(["Pole"], [{"name": "staged"}])
            draft.in_background(lambda: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        fail()
    assert base.info() == before
    assert nodes_of(graph, staged) == stray_nodes(graph, base.name) == 0


def test_replacing_needs_to_be_asked_for_and_deletes_the_old_nodes(base, graph):
    old = parts_of(graph, base.name)
    with pytest.raises(ConflictError, match="replace=True"):
        base.build(sample.documents(3))
    assert base.build(sample.documents(3), language="en", replace=True).documents == 12
    assert nodes_of(graph, old) == 0


def test_a_second_writer_is_told_to_wait(base, graph):
    with writer_lock(graph, base.name), pytest.raises(ConflictError, match="Another command is changing"):
        writer_lock(graph, base.name, wait=0.3).__enter__()
    assert base.remove("river/1") == 1


def test_a_writer_whose_parts_were_swept_cannot_publish(base, graph):
    def publish_after_losing_the_lock():
        with change(graph, base.name) as draft:
            draft.replace_part("taxonomy").add_nodes(["Pole"], [{"name": "staged"}])
            sweep(graph, base.name)

    with pytest.raises(ConflictError):
        publish_after_losing_the_lock()
    assert not any(finding.violations for finding in base.check())


def test_readers_get_the_old_base_or_the_new(new_base, address):
    states = [sample.documents(6, ["court", "money"]), sample.documents(9, ["court", "river", "football"])]
    writer, expected, seen, done = new_base(), [], [], threading.Event()

    def answer(base):
        term = base.term("judge")
        return term.frequency, term.neighbors, [sense.members for sense in term.senses], term.examples

    for documents in states:
        writer.build(documents, language="en", replace=True)
        expected.append(answer(writer))

    def read():
        with KnowledgeBase(writer.name, address=address) as reader:
            while not done.is_set():
                try:
                    seen.append(answer(reader))
                except Exception as error:
                    seen.append(error)

    readers = [threading.Thread(target=read) for _ in range(3)]
    for thread in readers:
        thread.start()
    for documents in states * 2:
        writer.build(documents, language="en", replace=True)
    done.set()
    for thread in readers:
        thread.join()
    assert [each for each in seen if each not in expected] == []
    assert all(each in seen for each in expected)


def test_drop_leaves_other_bases_and_the_users_nodes(base, built, graph):
    theirs = "CREATE (d:Document:Concept {kb: $name, part: 'x'})-[:NEXT]->(:Chunk {kb: $name})"
    rows(graph, theirs, write=True, name=base.name)
    parts, other = parts_of(graph, base.name), built.term("judge")
    base.drop()
    assert nodes_of(graph, parts) == stray_nodes(graph, base.name) == 0
    assert built.term("judge") == other
    with pytest.raises(NotFoundError, match="no base"):
        base.info()
    left = "MATCH (n {kb: $name}) DETACH DELETE n RETURN count(n)"
    assert rows(graph, left, write=True, name=base.name) == [[2]]


def test_an_unknown_format_is_refused_and_left_alone(base, graph):
    set_format = "MATCH (b:KbBase {name: $name}) SET b.format = $format"
    rows(graph, set_format, write=True, name=base.name, format=99)
    for attempt in (base.info, base.rebuild, base.drop):
        with pytest.raises(FormatError, match="format 99"):
            attempt()
    assert base.name not in [each.name for each in base.bases()]
    rows(graph, set_format, write=True, name=base.name, format=FORMAT)
    assert base.info().documents == 60


def test_a_writer_that_was_swept_leaves_no_nodes_behind(base, graph):
    staged = []

    def write_after_losing_the_lock():
        with change(graph, base.name) as draft:
            writer = draft.new_part("trial")
            staged.append(writer.part.id)
            sweep(graph, base.name)
            writer.add_nodes(["CorpusDocument"], [{"name": "late"}])

    with pytest.raises(ConflictError, match="deleted while it was written"):
        write_after_losing_the_lock()
    assert nodes_of(graph, staged) == 0


def test_a_constraint_of_the_users_is_named_before_any_work(graph):
    # No node of ours has both, so the constraint can stand beside the other tests' bases.
    rows(
        graph, "CREATE CONSTRAINT hers IF NOT EXISTS FOR (n:Concept) REQUIRE (n.id, n.title) IS UNIQUE", True
    )
    try:
        with pytest.raises(ConflictError, match='"hers" makes id, title unique among :Concept'):
            refuse_constraints(graph, dictionary=True)
        refuse_constraints(graph, dictionary=False)
    finally:
        rows(graph, "DROP CONSTRAINT hers", True)
