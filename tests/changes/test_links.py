import json
from uuid import uuid4

import pytest

from kb import Document
from kb.changes.records import Linked
from kb.errors import InputError
from tests import sample


class Hers:
    """A user's chunks in a chain, under a label of their own, and a base that is learned from them."""

    def __init__(self, base):
        self.base, self.label = base, f"Chunk{uuid4().hex[:8]}"
        self.query = f"MATCH (c:{self.label}) RETURN c AS node, c.text AS text"
        rows = [{"id": each.id, "text": each.text} for each in sample.documents()] + [{"id": "no text"}]
        self.run("UNWIND $rows AS row CREATE (c:Chunk) SET c = row", rows=rows)
        self.run(
            "MATCH (a:Chunk {id: 'river/0'}), (b:Chunk {id: 'river/1'}) CREATE (a)-[:MENTIONS {n: 1}]->(b)"
        )

    def run(self, query, **parameters):
        return self.base.cypher(query.replace(":Chunk", f":{self.label}"), parameters, write=True)

    def links(self, id_, kind="MENTIONS"):
        query = f"MATCH (:Chunk {{id: $id}})-[r:{kind} {{kb: $kb}}]->(t) RETURN t.name AS n, r.weight AS w"
        return sorted((row["n"], row["w"]) for row in self.run(query, id=id_))

    def state(self):
        edges = "[(c)-[r]-() WHERE r.kb IS NULL | [elementId(r), type(r), properties(r)]]"
        return self.run(f"MATCH (c:Chunk) RETURN elementId(c), labels(c), c, {edges} ORDER BY c.id")


@pytest.fixture
def hers(new_base):
    hers = Hers(new_base())
    hers.base.build(from_cypher=hers.query, language="en")
    yield hers
    hers.run("MATCH (c:Chunk) DETACH DELETE c")


def test_links_are_capped_weighted_replaced_and_dropped_and_her_graph_stays(hers):
    before = hers.state()
    assert hers.links("court/1") == []
    hers.base.link()
    assert hers.base.link(terms=4, topics=1) == Linked(nodes=60, mentions=240, about=60)
    terms = hers.links("court/1")
    assert len(terms) == 4
    assert {name for name, _ in terms} <= set(sample.TOPICS["court"])
    assert 0 < sum(weight for _, weight in terms) <= 1
    related = hers.base.cypher("related_nodes", {"node": "court/1"})
    assert {row["node"].partition("/")[0] for row in related} == {"court"}
    hers.base.link()
    hops = hers.base.cypher("hop", {"word": "mortgage"})
    assert "mortgage" not in {name for name, _ in hers.links(hops[0]["node"])}
    assert {"mortgage", hops[0]["via"]} <= {name for name, _ in hers.links(hops[0]["source"])}
    assert hops[0]["via"] in {name for name, _ in hers.links(hops[0]["node"])}
    assert hers.state() == before
    hers.base.drop()
    assert hers.links("court/1") == hers.links("court/1", "ABOUT") == []
    assert hers.state() == before


def test_link_and_rebuild_read_her_nodes_as_they_are_now(hers):
    hers.base.link(terms=3)
    hers.base.add([Document("file", sample.ARTICLE)])
    hers.run("MATCH (c:Chunk {id: 'court/1'}) SET c.text = $text", text=sample.text_about("river", 70))
    hers.run("MATCH (c:Chunk) WHERE c.id STARTS WITH 'money' DETACH DELETE c")
    hers.run("CREATE (:Chunk {id: 'new', text: $text})", text=sample.text_about("football", 70))
    report = hers.base.rebuild()
    assert (report.documents, "mortgage" in report.gone_terms) == (60 - 15 + 2, True)
    assert len(hers.links("new")) == 3
    assert {name for name, _ in hers.links("court/1")} <= set(sample.TOPICS["river"])
    hers.base.link(terms=0, topics=0)
    hers.base.rebuild()
    assert hers.links("new") == []


def test_a_review_renews_links_and_keeps_her_own_relationships_with_our_nodes(hers, tmp_path):
    hers.base.link()
    hers.run(
        "MATCH (c:Chunk {id: 'river/2'}), (u:NominalUnit {kb: $kb, name: 'judge'})-[:MEMBER_OF]->(t) "
        "WITH * LIMIT 1 CREATE (c)-[:MENTIONS {by: 'her'}]->(u), (t)-[:OWNED_BY {by: 'her'}]->(c)"
    )
    (tmp_path / "sheet.csv").write_text("id,decision,value\njudge,label,Justice\njury,reject,\n")
    hers.base.review(tmp_path / "sheet.csv")
    hers.base.link(terms=9)
    names = {name for name, _ in hers.links("court/1")}
    assert ("Justice" in names, "jury" in names) == (True, False)
    own = (
        "MATCH (c:Chunk)-[r {by: 'her'}]-({kb: $kb}) RETURN type(r) AS t, startNode(r) = c AS out ORDER BY t"
    )
    assert hers.run(own) == [{"t": "MENTIONS", "out": True}, {"t": "OWNED_BY", "out": False}]


def test_a_restored_base_links_only_where_it_was_asked_to(hers, new_base, tmp_path):
    hers.base.link()
    before = hers.links("court/1")
    hers.base.dump(tmp_path / "base.kb")
    hers.base.restore(tmp_path / "base.kb", replace=True)
    assert hers.links("court/1") == before
    copy = new_base()
    copy.restore(tmp_path / "base.kb")
    copy.rebuild()
    assert copy.cypher("MATCH ()-[r:MENTIONS]->({kb: $kb}) RETURN count(r) AS n") == [{"n": 0}]


def pretend_another_database(hers, *facts):
    for fact in facts:
        moved = f"""replace(b.manifest, '"{fact}": "', '"{fact}": "other')"""
        hers.run(f"MATCH (b:KbBase {{name: $kb}}) SET b.manifest = {moved}")


def test_a_dump_from_another_database_is_rebuilt_from_its_stored_copies(hers, tmp_path):
    hers.base.link()
    pretend_another_database(hers, "database")
    hers.base.dump(tmp_path / "base.kb")
    hers.base.drop()
    hers.base.restore(tmp_path / "base.kb")
    hers.run("MATCH (c:Chunk) WHERE c.id STARTS WITH 'money' DETACH DELETE c")
    assert hers.base.rebuild().documents == 60
    assert hers.links("court/1") == []
    assert hers.base.link().nodes == hers.base.info().documents == 45


def test_a_copy_of_the_whole_database_keeps_its_links_and_follows_its_nodes(hers, tmp_path):
    pretend_another_database(hers, "database")
    hers.run("MATCH (c:Chunk {id: 'money/0'}) DETACH DELETE c")
    assert hers.base.rebuild().documents == 59
    hers.base.link()
    pretend_another_database(hers, "database", "own_id")  # Format 1 knew only the database's id.
    (tmp_path / "sheet.csv").write_text("id,decision,value\nstriker,reject,\n")
    hers.base.review(tmp_path / "sheet.csv")
    assert len(hers.links("court/1")) > 5
    hers.base.rebuild()
    assert len(hers.links("court/1")) > 5


def test_link_brings_search_and_links_in_step_with_her_nodes(hers, monkeypatch):
    monkeypatch.setattr("kb.graph.links._LINKS_A_TRANSACTION", 100)
    hers.base.link()
    hers.run("MATCH (c:Chunk) WHERE c.id STARTS WITH 'money' DETACH DELETE c")
    hers.run("MATCH (c:Chunk {id: 'river/2'}) REMOVE c.text")
    hers.run("MATCH (c:Chunk {id: 'court/1'}) SET c.text = 'The zeppelin passed the boat.'")
    hers.run("CREATE (:Chunk {id: 'new', text: 'The airship passed the bridge.'})")
    assert hers.base.link().nodes == 45
    assert [len(hers.base.search(word).hits) for word in ("mortgage", "zeppelin", "airship")] == [0, 1, 1]
    assert [hers.links(id_) for id_ in ("river/2", "court/1", "new")] == [[], [("boat", 1)], [("bridge", 1)]]
    info = hers.base.info()
    assert (info.documents, info.added, info.removed) == (45, 2, 17)
    assert not any(finding.violations for finding in hers.base.check())

    hers.run("MATCH (c:Chunk) DETACH DELETE c")
    with pytest.raises(InputError, match="finds no nodes now"):
        hers.base.rebuild()
    assert hers.base.link() == Linked(0, 0, 0)
    assert hers.base.search("judge").hits == []


def test_further_columns_are_fields(hers):
    columns = ", date('2004-05-03') AS day, [1, 2] AS pages, c.none AS none"
    hers.base.build(from_cypher=hers.query + columns, language="en", replace=True)
    rows = hers.base.cypher("MATCH (d:CorpusDocument {kb: $kb}) RETURN d.fields AS fields LIMIT 1")
    assert json.loads(rows[0]["fields"]) == {"day": "2004-05-03", "pages": [1, 2], "none": None}


@pytest.mark.parametrize("id_column", ["", ", c.id AS id"])
def test_a_removed_node_stays_out(hers, id_column):
    hers.run("MATCH (c:Chunk {id: 'court/1'}) SET c.text = 'The zeppelin passed the judge.'")
    hers.base.build(from_cypher=hers.query + id_column, language="en", replace=True)
    hers.base.link()
    hers.base.remove(hers.base.search("zeppelin").hits[0].id)
    for change in (hers.base.info, hers.base.link, hers.base.rebuild):
        change()
        assert (hers.base.search("zeppelin").hits, hers.links("court/1")) == ([], [])
    assert hers.base.info().documents == 59


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("CREATE (c:Never {text: 'x'}) RETURN c AS node, c.text AS text", "This query writes"),
        ("RETURN 'x' AS text", "must return `node` and `text`"),
        ("RETURN 1 AS node, 'x' AS text", "must be a node"),
        ("MATCH (c:CorpusDocument) WITH c LIMIT 5 RETURN c AS node, c.text AS text", "none of your nodes"),
        ("MATCH (", "refused the query"),
    ],
)
def test_a_bad_query_builds_nothing(built, new_base, query, message):
    with pytest.raises(InputError, match=message):
        new_base().build(from_cypher=query, language="en")
