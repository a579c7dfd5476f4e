from dataclasses import asdict

import pytest

from kb import Document, Edit
from kb.errors import NotFoundError
from tests import sample

STATEMENTS = [
    Document(
        "fish",
        "They fish 🐟 here. A trout is a fish that lives in a cold river.\n"
        "They caught fishes such as trout and salmon.",
        title="On fish",
    ),
    Document(
        "animals", "The valley has animals such as fish and otters. Fish, otters and other animals swim."
    ),
    Document("rates", "The rate fell. The lender raised the rate. They sold salmon and other fishes."),
]
KEPT = ["trout", "salmon", "fish", "otter", "animal", "rate"]


def build(base):
    base.build([*sample.documents(4), *STATEMENTS], language="en", keep_terms=KEPT)
    return base


@pytest.fixture(scope="module")
def stated(lasting_base):
    return build(lasting_base())


def pairs(links):
    return {(link.narrower, link.broader) for link in links}


def test_links_come_the_surest_first_from_heads_and_patterns(stated):
    links = stated.relations()
    origins = {(link.narrower, link.broader): link.origin for link in links}
    assert origins["interest rate", "rate"] == "head"
    assert origins["trout", "fish"] == origins["fish", "animal"] == "pattern"
    assert [link.score for link in links] == sorted((link.score for link in links), reverse=True)
    assert all(0.5 < link.score <= 1 for link in links)
    assert stated.relations(2) == links[:2]


def test_evidence_is_at_its_offsets_in_the_text_of_its_document(stated):
    for link in stated.relations():
        assert link.evidence
        for piece in link.evidence:
            (document,) = stated.documents(piece.document)
            assert document.text[piece.start : piece.end] == piece.text
            assert link.narrower in piece.text.lower()


def test_a_term_has_its_own_links_and_definitions(stated):
    fish, links = stated.term("fish"), stated.relations()
    assert [asdict(each) for each in fish.broader] == [
        {
            "term": link.broader,
            "score": link.score,
            "origin": link.origin,
            "evidence": asdict(link)["evidence"],
        }
        for link in links
        if link.narrower == "fish"
    ]
    assert ({each.term for each in fish.narrower}, fish.narrower_count) == ({"trout", "salmon"}, 2)
    (definition,) = stated.term("trout").definitions
    assert (definition.document, definition.text) == ("fish", "A trout is a fish that lives in a cold river.")


def test_all_kinds_of_a_term_are_found_at_any_depth(stated):
    links = stated.relations(under="Animals")
    assert pairs(links) == {("trout", "fish"), ("salmon", "fish"), ("fish", "animal"), ("otter", "animal")}
    score = {link.narrower: link.score for link in links}
    kinds = {row["term"]: row for row in stated.cypher("kinds", {"word": "Animals"})}
    assert kinds.keys() == score.keys()
    assert kinds["trout"]["via"] == ["fish", "animal"]
    assert kinds["trout"]["score"] == pytest.approx(score["trout"] * score["fish"], abs=0.001)
    assert stated.relations(under="trout") == []
    with pytest.raises(NotFoundError):
        stated.relations(under="unicorn")


def test_decisions_show_at_once_and_a_removed_document_is_cited_nowhere(new_base):
    base = build(new_base())
    base.decide(
        [
            Edit("otter", "not-broader", "animal"),
            Edit("boat", "broader", "rate"),
            Edit("trout", "define", "A fish."),
        ]
    )
    links = {(link.narrower, link.broader): link for link in base.relations()}
    assert ("otter", "animal") not in links
    assert (links["boat", "rate"].origin, links["boat", "rate"].score) == ("review", 1)
    assert [each.source for each in base.term("trout").definitions] == ["review", ""]

    base.remove("fish")
    assert {piece.document for link in base.relations() for piece in link.evidence}.isdisjoint({"fish"})
    assert [each.term for each in base.term("fish").narrower] == ["salmon"]
