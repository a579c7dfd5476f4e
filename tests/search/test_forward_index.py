import numpy as np

from kb.search.forward_index import ForwardIndex, join
from kb.search.terms import as_function_word
from tests.search.texts import bags, inverted, query, terms

TEXTS = ["Rivers flood the rivers. Boats sink.", "", "?!", "Boats cross rivers."]


def test_positions_count_function_words_and_leave_a_gap_after_each_sentence():
    _, postings = inverted(bags(TEXTS))
    river, boat, absent = terms("river boat zebra")
    assert postings.of(river).tolist() == [0, 3, 11]
    assert postings.of(boat).tolist() == [5, 9]
    assert postings.of(as_function_word(query("the").words[0].term)).tolist() == [2]
    assert postings.of(absent).tolist() == []


def test_documents_come_back_from_their_postings():
    before = bags(TEXTS)
    after = ForwardIndex.from_postings(*inverted(before))
    assert np.array_equal(after.term, before.term)
    assert np.array_equal(after.sentence_bounds, before.sentence_bounds)
    assert after.lengths().tolist() == [5, 0, 0, 3]


def test_joining_and_taking_equal_reading_those_texts():
    taken = join([bags(TEXTS[:2]), bags(TEXTS[2:], first=2)]).take(np.array([3, 0]))
    read = bags([TEXTS[3], TEXTS[0]])
    assert taken.numbers.tolist() == [3, 0]
    for field in ("keys", "term", "spans", "sentence_bounds", "text_bounds"):
        assert np.array_equal(getattr(taken, field), getattr(read, field))


def test_only_texts_with_the_same_sentences_share_a_fingerprint():
    texts = [
        "Boats sink. Rivers flood.",
        "Boats  sink!\nRivers flood.",
        "Rivers flood. Boats sink.",
        "Boats flood. Rivers sink.",
        "The boats sink. Rivers flood.",
    ]
    first, *others = bags(texts).fingerprints().tolist()
    assert [other == first for other in others] == [True, False, False, False]
