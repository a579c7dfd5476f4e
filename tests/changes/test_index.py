import pytest

from kb import Document
from kb.changes import index
from kb.graph.search_index import segment_parts
from kb.graph.snapshot import read_manifest
from kb.search.records import Over
from tests import sample
from tests.search.texts import terms

QUERIES = ["bank loan", "The referee cheered the goalkeeper", "witness"]


def answers(base, **options):
    return [
        [(hit.id, hit.score, hit.snippet) for hit in results.hits]
        for results in base.search_many(QUERIES, 100, **options)
    ]


def ids(base, query, **options):
    return [hit.id for hit in base.search(query, **options).hits]


def sizes(graph, base):
    return [part.facts["size"] for part in segment_parts(read_manifest(graph, base.name), Over.WORDS)]


def test_the_order_and_the_division_of_documents_change_no_answer(built, new_base, graph, monkeypatch):
    monkeypatch.setattr("kb.changes.spool.SHARD_CHARACTERS", 5_000)
    monkeypatch.setattr(index, "SEGMENT_OCCURRENCES", 600)
    base = new_base()
    base.build(sample.documents()[::-1], language="en")
    assert len(sizes(graph, base)) > 2
    assert answers(base) == answers(built)
    assert answers(base, method="paper") == answers(built, method="paper")


def test_additions_are_found_by_their_new_words_and_stay_in_few_segments(base, graph):
    [learned] = sizes(graph, base)
    base.search("bank")
    for number in range(9):
        base.add(Document(f"new/{number}", f"The okapi{number} grazed."))
        assert ids(base, f"okapi{number}")[0] == f"new/{number}"
    assert sizes(graph, base) == [learned, 24, 3]
    hit = base.search("okapi0").hits[0]
    assert (hit.id, hit.snippet) == ("new/0", "The okapi0 grazed.")


def test_an_addition_rewrites_no_large_segment(base, graph, monkeypatch):
    [learned] = sizes(graph, base)
    monkeypatch.setattr(index, "MERGED_OCCURRENCES", learned)
    base.add(sample.documents(first=15))
    assert sizes(graph, base)[:-1] == [learned]


def test_an_addition_without_words_does_no_harm(base):
    base.add(Document("marks", "?!"))
    assert len(ids(base, "jury")) == 10
    base.add(Document("okapi", "The okapi grazed."))
    assert ids(base, "okapi") == ["okapi"]


def test_the_papers_scores_after_changes_are_those_of_a_fresh_build(built, new_base):
    documents, base = sample.documents(), new_base()
    base.build([*documents[:50], Document("gone", sample.ARTICLE)], language="en")
    answers(base, method="paper")
    base.add(documents[50:])
    base.remove("gone")
    assert answers(base, method="paper") == answers(built, method="paper")


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_removed_document_is_never_a_hit(base, method):
    base.add([Document(id_, "The okapi grazed.") for id_ in ("first", "copy")])
    assert ids(base, "okapi", method=method) == ["first", "copy"]
    base.remove("first")
    assert ids(base, "okapi", method=method) == ["copy"]
    base.add(Document("copy", "The tapir grazed near the swamp."), update=True)
    assert ids(base, "tapir", method=method) == ["copy"]
    results = base.search("okapi", method=method)
    assert (results.hits, results.unknown) == ([], ["okapi"])


def test_what_a_removed_document_alone_held_is_in_no_suggestion_prefix_or_block(new_base):
    base = new_base()
    base.build([*sample.documents(3), Document("built", "Zorblatt met the judge.")], language="en")
    base.add([Document("added", "Quuxwell met Zorbina."), Document("kept", "Zorbina left.")])
    assert [base.search(word).did_you_mean for word in ("zorbladt", "quuxwall")] == ["zorblatt", "quuxwell"]
    assert base.search("zorb*").matches == 3
    base.remove("built", "added")
    assert [base.search(word).did_you_mean for word in ("zorbladt", "quuxwall")] == [None, None]
    assert [hit.id for hit in base.search("zorb*").hits if not hit.related] == ["kept"]
    blocks = base.cypher("MATCH (block:KbBlock {kb: $kb}) RETURN block.data AS data")
    assert not any(word in row["data"] for row in blocks for word in (b"zorblatt", b"quuxwell"))
    hashes = [term.to_bytes(8, "little") for term in terms("zorblatt quuxwell zorbina")]
    assert [any(each in row["data"] for row in blocks) for each in hashes] == [False, False, True]


def test_concepts_find_synonyms_in_old_and_new_documents(base, tmp_path):
    dictionary = tmp_path / "synonyms.txt"
    dictionary.write_text(
        "lawyer, attorney\nboat, vessel\njudge, magistrate\njury, panel\nwitness, observer\n"
    )
    base.load_synonyms(dictionary)
    assert base.search("attorney").unknown == ["attorney"]
    for method in ("default", "paper"):
        hit = base.search("attorney", over="concepts", method=method).hits[0]
        assert hit.id.startswith("court/")
    hit = base.search("attorney", over="concepts").hits[0]
    [concept] = hit.matched
    assert concept.startswith("attorney (")
    assert "lawyer" in concept
    assert {(hit.snippet[each.start : each.end], each.term) for each in hit.highlights} == {
        ("lawyer", concept)
    }

    base.add(Document("new", "The vessel sank."))
    assert ids(base, "boat sank", over="concepts")[0] == "new"
    base.rebuild()
    assert "new" in ids(base, "boat", over="concepts", top=20)
