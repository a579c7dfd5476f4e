"""What each release stored must open whole. The fixtures were written by scripts/write_fixture.py."""

import gzip
import json
from pathlib import Path
from uuid import uuid4

import msgpack
import pytest

from kb import Edit, KnowledgeBase
from kb.errors import FormatError, KbError
from kb.graph.archive import MAGIC
from kb.graph.manifest import FORMAT
from tests.graph.answers import answers
from tests.graph.helpers import killed_at, rows, stray_nodes

FIXTURES = Path(__file__).parents[1] / "fixtures"
STEMS = sorted(path.stem for path in FIXTURES.glob("format-*.json"))
LINKS = "MATCH (:Page {of: $kb})-[r]-(n {kb: $kb}) RETURN type(r), r.weight, n.id ORDER BY r.weight"


def expected(stem):
    return json.loads((FIXTURES / f"{stem}.json").read_text(encoding="utf-8"))


def assert_whole(base, stem):
    assert answers(base) == expected(stem)
    assert [finding.invariant for finding in base.check() if finding.violations] == []


def store_as_format_1(graph, name, stem):
    """Put a dump into Neo4j just as kb 0.1 would have it there."""
    content = gzip.decompress((FIXTURES / f"{stem}.kb").read_bytes().removeprefix(MAGIC))
    records = msgpack.Unpacker()
    records.feed(content)
    (_, encoded), *stored, _ = records
    manifest = json.loads(encoded) | {"name": name}
    for part in manifest["parts"]:
        part["id"] = uuid4().hex[:16]
    parts, ids = [part["id"] for part in manifest["parts"]], []
    create = "UNWIND $rows AS row CREATE (n:KbNode:$($labels)) SET n = row, n += $more RETURN elementId(n)"
    link = """UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1]
        CREATE (a)-[r:$($type)]->(b) SET r = row[2]"""
    for what, index, kind, items in stored:
        if what == "nodes":
            more = {"part": parts[index], "kb": name}
            ids += [id_ for (id_,) in rows(graph, create, True, rows=items, labels=kind, more=more)]
        else:
            rows(graph, link, True, rows=[[ids[a], ids[b], values] for a, b, values in items], type=kind)
    base = {part["kind"]: part["id"] for part in manifest["parts"]} | {"name": name, "kb": name, "format": 1}
    base |= {"revision": manifest["revision"], "parts": parts, "manifest": json.dumps(manifest)}
    rows(graph, "CREATE (base:KbBase) SET base = $base", True, base=base)


def stored_format(graph, name):
    return rows(graph, "MATCH (base:KbBase {name: $name}) RETURN base.format", name=name)[0][0]


@pytest.mark.parametrize("stem", STEMS)
def test_a_dump_opens_whole(new_base, stem):
    base = new_base()
    base.restore(FIXTURES / f"{stem}.kb")
    assert_whole(base, stem)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_stored_base_is_migrated_by_its_first_reader_whole_or_not_at_all(new_base, graph, address):
    base = new_base()
    store_as_format_1(graph, base.name, "format-1-full")
    links = """MATCH (u:NominalUnit {kb: $kb, name: 'Jurors'}) MATCH (c:Cluster {kb: $kb, name: 'Law'})
        CREATE (c)<-[:ABOUT {kb: $kb, weight: 2}]-(page:Page {of: $kb})-[:MENTIONS {kb: $kb, weight: 1}]->(u)
        CREATE (u)-[:MINE {weight: 3}]->(page) RETURN c.id"""
    ((law,),) = rows(graph, links, True, kb=base.name)
    for statement in ("1_copy_links", "write_base"):
        killed_at(statement, lambda: KnowledgeBase(base.name, address=address).terms())
        assert (stored_format(graph, base.name), len(rows(graph, LINKS, kb=base.name))) == (1, 3)
    assert base.term("Jurors").accepted
    assert (stored_format(graph, base.name), stray_nodes(graph, base.name)) == (FORMAT, 0)
    assert_whole(base, "format-1-full")
    assert rows(graph, LINKS, kb=base.name) == [
        ["MENTIONS", 1, "jury"],
        ["ABOUT", 2, law],
        ["MINE", 3, "jury"],
    ]
    rows(graph, "MATCH (page:Page {of: $kb}) DETACH DELETE page", True, kb=base.name)

    base.decide([Edit("Panel", "undo"), Edit("prosecutor", "undo"), Edit("shore", "undo")])
    assert [base.term(word).term for word in ("jury", "prosecutors", "shore")] == [
        "jury",
        "prosecutor",
        "shore",
    ]
    with pytest.raises(FormatError, match=r"had no topics.*ebuild"):
        base._ask(lambda snapshot: snapshot.require_learned("topics"))
    assert base.rebuild().documents == expected("format-1-full")["counts"][0]
    base._ask(lambda snapshot: snapshot.require_learned("topics"))
    assert base.term("referee").senses[0].cluster == law


def test_a_base_that_was_never_reviewed_is_migrated_by_its_first_writer(new_base, graph):
    base = new_base()
    store_as_format_1(graph, base.name, "format-1-plain")
    base.decide([Edit("bank", "reject")])
    base.decide([Edit("bank", "undo")])
    assert_whole(base, "format-1-plain")


def test_a_base_that_cannot_be_migrated_stays_as_it_is_and_can_be_dropped(new_base, graph):
    base = new_base()
    store_as_format_1(graph, base.name, "format-1-full")
    rows(graph, "MATCH (block:KbBlock {kb: $kb, name: 'unreviewed'}) DELETE block", True, kb=base.name)
    with pytest.raises(KbError):
        base.terms()
    assert stored_format(graph, base.name) == 1
    base.drop()
    assert base.name not in [each.name for each in base.bases()]
