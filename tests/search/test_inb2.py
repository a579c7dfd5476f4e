from math import log2

import pytest

from kb.search.inb2 import FAMILY_WEIGHT, SENTENCE_WEIGHT, lexical_scores
from tests.search.texts import bags, collection, query


def scores(texts, asked, removed=()):
    """Return the score of each distinct live text, by its first number."""
    segments = [bags([text], first=number) for number, text in enumerate(texts)]
    whole, asked = collection(*segments, removed=removed), query(asked)
    found = {terms: whole.occurrences([s.postings().of(terms) for s in segments]) for terms in asked.ranges()}
    return dict(
        zip(whole.originals.tolist(), lexical_scores(asked.counts(), found, whole.lengths), strict=True)
    )


def test_a_term_scores_by_inb2():
    weight = log2((2 + 1) / (1 + 0.5)) * (2 + 1) / 1
    normal = 2 * log2(1 + 2 / 3)
    expected = weight * ((1 + FAMILY_WEIGHT) * normal / (normal + 1) + SENTENCE_WEIGHT)
    assert scores(["River, river, boat", "Judge"], "river") == pytest.approx({0: expected, 1: 0})


def test_terms_in_one_sentence_beat_the_same_terms_apart():
    apart, together = map(
        scores(["Rivers flood. Boats sink.", "Rivers sink. Boats flood."], "river sink").get, (0, 1)
    )
    assert together > apart


def test_a_relative_counts_for_less_than_the_word():
    got = scores(["nephritis", "nephron", "nephew"], "nephritis")
    assert got[0] > got[1] > got[2] == 0


def test_copies_and_removed_documents_change_no_score():
    texts = ["Rivers flood.", "Boats cross rivers.", "Judges sit."]
    assert scores([*texts, texts[0], "River banks."], "river", removed=[4]) == scores(texts, "river")
