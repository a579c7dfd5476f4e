import numpy as np
import pytest

from kb.taxonomy import neighbors
from kb.taxonomy.neighbors import nearest_vectors
from kb.util.arrays import unit_rows
from kb.util.sparse import pattern
from tests.taxonomy.samples import rows_of


@pytest.mark.parametrize("size", [1, 6, 1100])
def test_neighbors_are_the_greatest_positive_products(size):
    vectors = unit_rows(np.random.default_rng(0).standard_normal((size, 8)))
    products = vectors @ vectors.T - 2 * np.eye(size)
    expected = [sorted(other for other in np.argsort(-row)[:10] if row[other] > 0) for row in products]
    assert rows_of(nearest_vectors(vectors, 10)) == expected


def test_the_approximate_index_is_repeatable_and_finds_nearly_all(monkeypatch):
    random = np.random.default_rng(0)
    points = random.standard_normal((200, 24)).repeat(20, axis=0) + random.standard_normal((4000, 24)) / 2
    vectors = unit_rows(points).astype(np.float32)
    exact = nearest_vectors(vectors, 10)
    monkeypatch.setattr(neighbors, "MOST_EXACT", 1000)
    found = nearest_vectors(vectors, 10)
    assert (pattern(found) * pattern(exact)).sum() > 0.97 * exact.nnz
    assert (found != nearest_vectors(vectors, 10)).nnz == 0
