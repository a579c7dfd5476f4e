import pytest

from kb.taxonomy import tfidf as weighting
from kb.taxonomy.tfidf import measure_usage
from tests.taxonomy import literal
from tests.taxonomy.samples import random_texts, stream_of


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("batch", [7, 10**6])
def test_weights_equal_equations_2_to_4(seed, batch, monkeypatch):
    monkeypatch.setattr(weighting, "_BATCH", batch)
    texts = random_texts(seed, words=30)
    usage = measure_usage(stream_of(texts), 25)
    assert usage.weights() == pytest.approx([literal.weight(texts, word) for word in range(25)])
    assert usage.document_frequency.tolist() == [sum(word in text for text in texts) for word in range(25)]


def test_passages_of_one_book_stand_for_documents():
    passages = [[0, 1, None, 1] * 125, [0, 2] * 250, [None, 0] * 250]
    usage = measure_usage(stream_of([[word for passage in passages for word in passage]]), 3)
    assert usage.lengths.tolist() == [500] * 3
    assert usage.weights() == pytest.approx([literal.weight(passages, word) for word in range(3)])
    assert usage.weights()[1] > 0
