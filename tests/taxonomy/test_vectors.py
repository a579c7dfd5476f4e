import numpy as np
import pytest
from scipy.sparse import csr_array, vstack

from kb.taxonomy.vectors import centred, ppmi, subword_vectors


def test_ppmi_follows_its_formula(monkeypatch):
    monkeypatch.setattr("kb.taxonomy.svd._PANEL", 4)
    monkeypatch.setattr("kb.taxonomy.vectors._COLUMNS", 2)
    counts = np.random.default_rng(0).poisson(1, (6, 9))
    smoothed = counts.sum(axis=0) ** 0.75
    ratio = counts / counts.sum(axis=1, keepdims=True) / (smoothed / smoothed.sum())
    found = vstack(ppmi(csr_array(counts))).toarray()
    assert found == pytest.approx(np.log(np.maximum(ratio, 1)), abs=1e-6)


def test_centring_keeps_a_lone_vector_and_a_zero_one():
    assert centred(np.array([[3.0, 4], [0, 0]]), np.array([5, 5])) == pytest.approx(
        np.array([[0.6, 0.8], [0, 0]])
    )


def test_a_compound_draws_on_its_words_and_other_names_keep_their_own():
    drawn = subword_vectors(["Polizei", "Grenzpolizei", "Film", "犬"], np.eye(4))
    assert drawn[1, 1] > drawn[1, 0] > 0
    assert drawn[2:].tolist() == np.eye(4)[2:].tolist()
