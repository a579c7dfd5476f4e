import math
from itertools import product

import pytest

from kb import KnowledgeBase
from kb.review.records import Edit
from kb.settings import Measure
from tests import sample
from tests.graph.helpers import before_each_statement


@pytest.mark.parametrize("measure", Measure)
def test_words_of_one_topic_are_closer(built, measure):
    near, far = built.similarities([("judge", "jury"), ("judge", "striker")], measure)
    assert near.score > far.score
    assert built.similarity("jury", "judge", measure).score == pytest.approx(near.score)


def test_lin_is_1_only_for_a_term_and_itself_and_its_ancestor_is_in_the_outline(built):
    words, shown = [each.term for each in built.terms()], {node.id for node in built.tree(depth=100)}
    for pair in built.similarities(product(words, words)):
        assert pair.score == 1 if pair.a == pair.b else 0 <= pair.score < 1
        assert pair.ancestor.id in shown


@pytest.mark.parametrize("words", [("loan", "boat"), ("judge", "jury"), ("bank", "boat"), ("bank", "bank")])
def test_lin_follows_from_its_reason(built, words):
    pair = built.similarity(*words)
    p0, p1, p2 = (node.probability for node in (pair.ancestor, pair.a_sense, pair.b_sense))
    assert pair.score == pytest.approx(2 * math.log(p0) / (math.log(p1) + math.log(p2)))


def test_a_moved_term_leaves_its_old_neighbors_until_that_is_undone(base):
    def scores():
        return [pair.score for pair in base.similarities([("judge", "jury"), ("judge", "striker")])]

    before = scores()
    base.decide([Edit("judge", "move", base.term("striker").senses[0].cluster)])
    jury, striker = scores()
    assert jury == 0 < striker < 1
    assert base.cypher("lin", {"a": "judge", "b": "striker"})[0]["score"] == pytest.approx(striker)
    base.decide([Edit("judge", "undo", "")])
    assert scores() == before


def test_pairs_are_answered_in_order_with_none_for_unknown_words(built):
    pairs = [("judge", "zzz"), ("judge", "judge"), ("", "jury"), ("judge", "zzz")]
    assert [(p.a, p.b, p.score) for p in built.similarities(pairs)] == [
        (*pair, score) for pair, score in zip(pairs, [None, 1, None, None], strict=True)
    ]
    assert built.similarities([]) == []


def test_a_paper_base_answers_with_infosimba(built_by_paper):
    same, near, far = built_by_paper.similarities(
        [("judge", "judge"), ("judge", "jury"), ("judge", "striker")], "distributional"
    )
    assert same.score == pytest.approx(0.5)
    assert near.score > far.score == 0


def test_round_trips_do_not_grow_with_the_text(built, address):
    def trips(text):
        statements = []
        with KnowledgeBase(built.name, address=address) as base, before_each_statement(statements.append):
            base.chains(text)
        return statements

    assert trips("The judge slept.") == trips(" ".join(each.text for each in sample.documents()))
