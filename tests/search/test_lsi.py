import numpy as np
import pytest

from kb.search import lsi as module
from kb.search.lsi import DIMENSIONS, document_profiles, learn_profiles
from tests import sample
from tests.search.texts import bags, query, terms

TEXTS = [document.text for document in sample.documents(each=8)]


def test_a_query_is_near_the_documents_of_its_topic():
    whole = bags(TEXTS)
    profiles = learn_profiles([whole])
    profile = profiles.of_query(query("jury verdict zebra").counts())
    assert set(np.argsort(-document_profiles(profiles, whole) @ profile)[:6]) <= set(range(16, 24))
    court = terms(" ".join(TEXTS[16:24]))
    assert set(profiles.related(query("jury").counts(), 3)) < set(court)


@pytest.mark.parametrize("sample_size", [10**6, 4 * DIMENSIONS * 2])
def test_order_shards_and_copies_change_nothing(monkeypatch, sample_size):
    monkeypatch.setattr(module, "_SAMPLE_OCCURRENCES", sample_size)
    texts = [sample.text_about(topic, seed, 1) for topic in sample.TOPICS for seed in range(150)]
    first = learn_profiles([bags(texts)])
    second = learn_profiles([bags(texts[:9:-1]), bags(texts[:15])])
    assert first.vectors.any()
    assert np.array_equal(first.keys, second.keys)
    assert np.array_equal(first.vectors, second.vectors)


@pytest.mark.parametrize("texts", [["?"], ["One river."], ["Rivers flood.", "Judges sit."]])
def test_too_little_text_gives_zero_profiles(texts):
    profiles = learn_profiles([bags(texts)])
    assert np.array_equal(document_profiles(profiles, bags(texts)), np.zeros((len(texts), DIMENSIONS)))
    assert profiles.related(query("river").counts(), 3) == []
