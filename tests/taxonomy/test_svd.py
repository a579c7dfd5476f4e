import numpy as np
import pytest
from scipy.sparse import csr_array

from kb.taxonomy import svd
from kb.taxonomy.svd import panels_of, truncated_svd


@pytest.mark.parametrize(("rows", "columns", "rank"), [(1, 9, 1), (30, 5, 5), (400, 300, 60), (400, 300, 3)])
@pytest.mark.parametrize("filled", [1, 0.1])
def test_the_result_equals_lapacks_whatever_the_rank(rows, columns, rank, filled, monkeypatch):
    monkeypatch.setattr(svd, "_PANEL", 150)
    random = np.random.default_rng(0)
    dense = random.standard_normal((rows, rank)) @ random.standard_normal((rank, columns))
    dense[1 + int(rows * filled) :] = 0
    left, values = truncated_svd(panels_of(csr_array(dense.astype(np.float32))), 8)
    exact_left, exact = np.linalg.svd(dense, full_matrices=False)[:2]
    assert values == pytest.approx(np.pad(exact, (0, 8))[:8], rel=1e-3, abs=1e-3)
    scaled, exact_scaled = left * values, (exact_left * exact)[:, :8]
    assert np.abs(scaled @ scaled.T - exact_scaled @ exact_scaled.T).max() < 1e-3 * exact[0] ** 2


@pytest.mark.parametrize("rows", [3, 400])
def test_a_zero_matrix_gives_zeros(rows):
    left, values = truncated_svd(panels_of(csr_array((rows, 5), dtype=np.float32)), 8)
    assert left.shape == (rows, 8)
    assert not left.any()
    assert not values.any()
