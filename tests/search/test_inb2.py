from math import log2

import pytest

from kb.search.inb2 import InB2, LexicalWeights
from tests.search.texts import matches, query

WEIGHTS = LexicalWeights()


def scores(texts, asked, removed=()):
    """Return the score of each distinct live text, by its first number."""
    asked = query(asked)
    found = matches(texts, asked.patterns(), removed)
    return dict(zip(found.collection.originals.tolist(), InB2(found).scores(asked, WEIGHTS), strict=True))


def test_a_term_scores_by_inb2():
    weight = log2((2 + 1) / (1 + 0.5)) * (2 + 1) / 1
    normal = 2 * log2(1 + 2 / 3)
    expected = weight * ((1 + WEIGHTS.family) * normal / (normal + 1) + WEIGHTS.sentence)
    assert scores(["River, river, boat", "Judge"], "river") == pytest.approx({0: expected, 1: 0})


def test_terms_in_one_sentence_beat_the_same_terms_apart():
    apart, together = map(
        scores(["Rivers flood. Boats sink.", "Rivers sink. Boats flood."], "river sink").get, (0, 1)
    )
    assert together > apart


def test_neighbours_beat_the_same_words_in_another_order():
    got = scores(["The school of law", "The law school"], "law school")
    assert got[1] > got[0]


def test_a_word_counts_more_in_the_title():
    got = scores(["Otters\n\nRivers flood.", "Rivers\n\nOtters flood."], "otter")
    assert got[0] > got[1]


def test_a_relative_counts_for_less_than_the_word():
    got = scores(["nephritis", "nephron", "nephew"], "nephritis")
    assert got[0] > got[1] > got[2] == 0


def test_copies_and_removed_documents_change_no_score():
    texts = ["Rivers flood.", "Boats cross rivers.", "Judges sit."]
    assert scores([*texts, texts[0], "River banks."], "river", removed=[4]) == scores(texts, "river")
