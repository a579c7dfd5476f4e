import numpy as np

from kb.search.forward_index import ForwardIndex, join
from kb.search.inb2 import alone
from tests.search.texts import bags, terms

TEXTS = ["Rivers flood rivers. Boats sink.", "", "?!", "Boats cross rivers."]


def test_postings_list_a_sentence_for_each_occurrence():
    postings = bags(TEXTS).postings()
    river, boat, absent = terms("river boat zebra")
    assert postings.of(alone(river)).tolist() == [0, 0, 3]
    assert postings.of(alone(boat)).tolist() == [1, 3]
    assert postings.of(alone(absent)).tolist() == []


def test_bags_come_back_from_their_postings():
    before = bags(TEXTS)
    after = ForwardIndex.from_postings(before.numbers, before.text_bounds, before.spans, before.postings())
    assert np.array_equal(after.sentence_counts().toarray(), before.sentence_counts().toarray())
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
    ]
    first, *others = bags(texts).fingerprints().tolist()
    assert [other == first for other in others] == [True, False, False]
