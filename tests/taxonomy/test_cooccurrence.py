from concurrent.futures import ThreadPoolExecutor

import pytest

from kb.taxonomy import cooccurrence as counting
from kb.taxonomy.cooccurrence import count_cooccurrences
from kb.util.workers import Workers
from tests.taxonomy import literal
from tests.taxonomy.samples import random_texts, stream_of


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("window", [(1,), (3, 2, 1), (1,) * 19])
@pytest.mark.parametrize("shard", [7, 10**6])
def test_counts_equal_the_literal_ones_however_they_are_sharded(seed, window, shard, monkeypatch):
    monkeypatch.setattr(counting, "_SHARD", shard)
    texts = random_texts(seed, count=8)
    with ThreadPoolExecutor(2) as executor:
        counts = count_cooccurrences(stream_of(texts), (9, 12), window, Workers(lambda: executor, 2))
    expected = [[literal.together(texts, row, column, window) for column in range(12)] for row in range(9)]
    assert counts.toarray().tolist() == expected


def test_words_of_different_texts_never_meet():
    assert count_cooccurrences(stream_of([[0], [], [1]]), (2, 2), (1, 1, 1)).nnz == 0


def test_an_empty_stream_has_no_counts():
    assert count_cooccurrences(stream_of([[None]]), (2, 2), (1,)).nnz == 0
