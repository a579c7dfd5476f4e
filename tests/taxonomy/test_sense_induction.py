from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

from kb.taxonomy.sense_induction import cluster_senses, induce_senses, with_sense_clusters, words_of
from kb.taxonomy.senses import Senses, Words, assign_senses
from tests.taxonomy.samples import stream_of

# Three topics of ten words each, whose vectors are their topic's axis. The other words have none.
TOPIC_WORDS = 10
COURT, GOVERNMENT, RARE, MINISTER, PLAN = range(30, 35)
TERMS = np.vstack([np.eye(3).repeat(TOPIC_WORDS, axis=0), np.zeros((5, 3))]).astype(np.float32)
NAMES = [f"word{number}" for number in range(len(TERMS))]


def sentences(middle, topic, count):
    random = np.random.default_rng([topic, count])
    around = random.integers(TOPIC_WORDS, size=(count, 6)) + TOPIC_WORDS * topic
    return [[*row[:3], *middle, *row[3:]] for row in around.tolist()]


def induce(texts, names=NAMES):
    return induce_senses(SimpleNamespace(names=names), stream_of(texts), TERMS)


COURTS = sentences([COURT], 0, 30) + sentences([COURT], 1, 60)
GOVERNMENTS = [text for topic in range(3) for text in sentences([MINISTER, GOVERNMENT, PLAN], topic, 40)]
FEW = sentences([RARE], 0, 6) + sentences([RARE], 2, 6)


@pytest.fixture(scope="module")
def senses():
    return induce(COURTS + GOVERNMENTS + FEW)


def test_a_homonym_splits_and_a_word_that_keeps_its_collocates_in_every_topic_does_not(senses):
    assert np.diff(senses.bounds)[[COURT, GOVERNMENT, RARE]].tolist() == [2, 1, 1]


def test_each_sense_has_its_own_share_collocates_and_examples(senses):
    own = dict(senses.ambiguous())[COURT]
    assert senses.share[own] == pytest.approx([2 / 3, 1 / 3])
    assert senses.vectors[own] == pytest.approx(np.eye(3)[[1, 0]])
    assert [[word // TOPIC_WORDS for word in label] for label in senses.collocates[own]] == [[1] * 3, [0] * 3]
    assert [[text >= 30 for text in texts] for texts in senses.examples[own]] == [[True] * 3, [False] * 3]


def test_mentions_get_the_senses_that_they_were_learned_in(senses):
    words = words_of(stream_of(COURTS))
    assert assign_senses(senses, TERMS, words)[words.word == COURT].tolist() == [1] * 30 + [0] * 60


def test_one_text_can_hold_both_senses_and_a_bare_mention_follows_its_text(senses):
    def chosen(*parts):
        word, sizes = np.concatenate(parts), list(map(len, parts))
        sentence = np.arange(len(parts)).repeat(sizes)
        words = Words(word, np.arange(len(word)) + 100 * sentence, sentence, np.zeros_like(word))
        return assign_senses(senses, TERMS, words)[word == COURT].tolist()

    assert chosen([0, COURT], [1, COURT], [COURT, 15]) == [1, 1, 0]
    assert chosen([0, COURT], [COURT]) == [1, 1]
    assert chosen([COURT]) == [0]


def test_one_document_makes_no_sense_however_often_it_uses_the_word():
    habit = [word for text in sentences([COURT], 0, 50) for word in text]
    assert np.diff(induce([habit, *sentences([COURT], 1, 60)]).bounds)[COURT] == 1


def test_a_compound_has_one_sense():
    assert np.diff(induce(COURTS, [f"{name} head" for name in NAMES]).bounds).max() == 1


def test_a_sense_that_wins_no_cluster_joins_the_one_that_suits_it():
    vectors = np.array([[1, 1, 0], [1, 0, 0], [1, 0, 0.1], [0, 1, 0], [0, 0, 1]], np.float32)
    members = csr_array(np.array([[1, 1, 0, 0, 0], [1, 0, 1, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 0, 1]], "f4"))
    senses = Senses(np.array([0, 2, 3, 4, 5, 6]), np.ones(6), np.eye(6, 3, dtype=np.float32))
    grown = with_sense_clusters(senses, members, vectors)
    assert dict((grown - members).todok()) == {(2, 0): 1}
    assert cluster_senses(senses, grown, vectors) == {(0, 0): 0, (1, 0): 0, (2, 0): 1}
