import gzip

import pytest

from kb import Document
from kb.changes.records import Added
from kb.errors import ConflictError, NotFoundError
from kb.graph.archive import MAGIC
from tests import sample
from tests.graph.helpers import learned

NEW = Document("new", "The zeppelin crossed the river.", title="An airship", fields={"year": 1929})


def found(base, query):
    return [hit.id for hit in base.search(query, 99).hits]


def test_added_documents_are_searchable_at_once_and_counted(base):
    assert base.add(NEW).added == 1
    assert found(base, "zeppelin")[0] == found(base, "airship")[0] == "new"
    info = base.info()
    assert (info.documents, info.added, info.removed) == (61, 1, 0)


def test_a_known_id_needs_update(base):
    changed = Document("river/1", "The zeppelin reached the shore.")
    with pytest.raises(ConflictError, match="update=True"):
        base.add([NEW, changed])
    assert base.info().documents == 60
    done = base.add([NEW, changed, sample.documents()[0]], update=True)
    assert (done.added, done.updated, done.unchanged) == (1, 1, 1)
    assert set(found(base, "zeppelin")[:2]) == {"new", "river/1"}
    assert base.cypher("MATCH (d:CorpusDocument {kb: $kb, id: 'river/1'}) RETURN d.text AS t") == [
        {"t": changed.text}
    ]


def test_a_removed_document_is_gone(base):
    gone = base.term("judge").examples[0].document
    text = next(each.text for each in sample.documents() if each.id == gone)
    base.save_chains({gone: base.chains(text), "article": base.chains(sample.ARTICLE)})
    assert base.remove(gone, gone) == 1
    assert gone not in found(base, "judge")
    assert gone not in [example.document for example in base.term("judge").examples]
    assert list(base.saved_chains()) == ["article"]
    copies = "MATCH (b:KbBase {name: $kb}), (n:KbNode {text: $text}) WHERE n.part IN b.parts RETURN n"
    assert base.cypher(copies, {"text": text}) == []
    assert (base.info().documents, base.info().removed) == (59, 1)
    assert not any(finding.violations for finding in base.check())


def test_a_name_goes_with_the_last_document_that_holds_it(new_base, tmp_path):
    story = "The judge questioned Zebulon Quirk. The jury examined Zebulon Quirk and the lawyers. " * 4
    secrets = [Document(f"secret/{n}", story + sample.text_about("court", 50 + n)) for n in range(3)]
    base = new_base()
    base.build(sample.documents() + secrets, language="en")
    base.remove("secret/0", "secret/1")
    assert base.term("Zebulon Quirk").senses
    assert "lawyers" in base.term("lawyer").forms
    base.add(Document("secret/2", sample.ARTICLE), update=True)
    with pytest.raises(NotFoundError):
        base.term("Zebulon Quirk")
    assert base.term("lawyer").forms == ["lawyer"]
    base.dump(tmp_path / "base.kb")
    written = [gzip.decompress((tmp_path / "base.kb").read_bytes().removeprefix(MAGIC))]
    for kind in ("skos", "graphml", "csv"):
        base.export(tmp_path / kind, kind)
        written.append((tmp_path / kind).read_bytes())
    assert [b"quirk" in each.lower() for each in written] == [False] * 4
    assert not any(finding.violations for finding in base.check())


def test_documents_too_many_for_one_commit_come_and_go_whole(base, monkeypatch):
    monkeypatch.setattr("kb.graph.draft._DOCUMENTS_A_COMMIT", 2)
    base.build(sample.documents(5), language="en", replace=True)
    base.remove("river/1", "river/2", "river/3")
    assert base.cypher("MATCH (d:CorpusDocument {kb: $kb}) RETURN count(d) AS n") == [{"n": 17}]
    assert not any(finding.violations for finding in base.check())


def test_an_unknown_id_removes_nothing(base):
    with pytest.raises(NotFoundError, match='"nowhere"'):
        base.remove("river/1", "nowhere")
    assert base.info().documents == 60


def test_an_update_to_empty_text_removes_the_old_text(base):
    base.add(NEW)
    assert base.add(Document("new", " ")).updated == 0
    assert base.add([Document("new", " "), Document("never", "")], update=True) == Added(0, 1, 0)
    assert (found(base, "zeppelin"), base.info().documents) == ([], 60)


def test_saved_chains_last_as_long_as_their_text(base):
    kept, changed, gone, *others = sample.documents()
    texts = {each.id: each.text for each in (kept, changed, gone)}
    texts |= dict.fromkeys(["article", "same", "other", "built"], sample.ARTICLE)
    base.save_chains({id_: base.chains(text) for id_, text in texts.items()})
    base.add([Document("same", sample.ARTICLE), Document("other", kept.text)])
    assert set(texts) - set(base.saved_chains()) == {"other"}
    new = [Document(changed.id, changed.text + " More."), Document("built", kept.text)]
    base.build([kept, *new, *others], language="en", replace=True)
    assert set(base.saved_chains()) == {kept.id, "article"}
    assert base.remove("article") == 1
    assert list(base.saved_chains()) == [kept.id]


def test_a_node_that_she_deleted_is_named_and_a_rebuild_mends_it(base):
    base.cypher("MATCH (d:CorpusDocument {kb: $kb, id: 'court/1'}) DETACH DELETE d", write=True)
    for snippets in (True, False):
        with pytest.raises(ConflictError, match=r"deleted 1 node .*rebuild"):
            base.search_many(["judge"], 99, snippets=snippets)
    assert base.rebuild().documents == 59
    assert "court/2" in found(base, "judge")
    assert not any(finding.violations for finding in base.check())


def test_a_rebuild_equals_a_fresh_build(base, new_base):
    more = sample.documents(3, first=40)
    base.add(more)
    base.remove("money/0", "court/41")
    info = base.rebuild()
    fresh = new_base()
    fresh.build([d for d in more + sample.documents() if d.id not in ("money/0", "court/41")], language="en")
    assert learned(base) == learned(fresh)
    assert base.term("bank").examples == fresh.term("bank").examples
    scores = [{hit.id: hit.score for hit in each.search("flood", 99).hits} for each in (base, fresh)]
    assert scores[0] == pytest.approx(scores[1])
    assert (info.documents, info.added, info.removed) == (70, 0, 0)


def test_saved_chains_are_replaced_by_document_and_survive_a_rebuild(base):
    chains = base.chains(sample.ARTICLE)
    base.save_chains({"a": chains, "b": chains})
    base.save_chains({"a": chains[:1]})
    base.rebuild()
    assert base.saved_chains() == {"a": chains[:1], "b": chains}
    assert base.info().saved_chains == len(chains) + 1
    linked = base.cypher(
        "MATCH (:LexicalChain {kb: $kb, document: 'a'})-[:HAS_MEMBER]->(u {kb: $kb}) RETURN u.name AS name"
    )
    assert {row["name"] for row in linked} == {member.term for member in chains[0].members}
