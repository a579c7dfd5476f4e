import numpy as np
import pytest
from scipy.sparse import csr_array

from kb.taxonomy import infosimba as module
from kb.taxonomy.cooccurrence import count_cooccurrences
from kb.taxonomy.infosimba import WINDOW, context_vectors, infosimba, infosimba_matrix
from kb.taxonomy.model import ContextVectors
from kb.taxonomy.tfidf import measure_usage
from tests.taxonomy import literal
from tests.taxonomy.samples import random_texts, rows_of, stream_of

WORDS = 16


def learn(texts):
    stream = stream_of(texts)
    counts = count_cooccurrences(stream, (WORDS, WORDS), WINDOW)
    frequency = np.bincount(stream.word, minlength=WORDS)
    return context_vectors(counts, frequency, measure_usage(stream, WORDS).weights())


@pytest.mark.parametrize(("seed", "longest"), [(0, 8), (1, 15), (2, 30), (3, 70)])
def test_similarities_equal_equations_1_and_5(seed, longest, monkeypatch):
    monkeypatch.setattr(module, "_BLOCK", 5)
    texts = random_texts(seed, words=WORDS - 1, longest=longest)
    words = range(WORDS)
    scps = [[literal.scp(texts, first, second) for second in words] for first in words]
    weights = [literal.weight(texts, word) for word in words]
    expected = np.array([[literal.infosimba(scps, weights, i, j) for j in words] for i in words])

    contexts = learn(texts)
    assert contexts.scp.toarray() == pytest.approx(np.array(scps))
    assert rows_of(contexts.weights) == [sorted(literal.context_words(scps, word)) for word in words]
    assert infosimba_matrix(contexts) == pytest.approx(expected)
    assert infosimba(contexts, *np.indices(expected.shape).reshape(2, -1)) == pytest.approx(expected.ravel())


def test_a_pair_needs_only_its_own_rows():
    whole = learn(random_texts(0, words=WORDS, longest=8))
    weights = whole.weights.toarray() * np.isin(range(WORDS), [2, 5])[:, None]
    part = ContextVectors(csr_array(weights), csr_array(whole.scp.toarray() * weights.any(axis=0)[:, None]))
    first, second = np.array([2, 2]), np.array([5, 2])
    assert infosimba(part, first, second) == pytest.approx([infosimba_matrix(whole)[2, 5], 0.5])


def test_no_pairs_give_no_scores():
    none = np.zeros(0, np.int64)
    assert infosimba(learn(random_texts(0)), none, none).tolist() == []
