"""Truncated SVD of a sparse matrix, by block Lanczos."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csc_array, csr_array, vstack

from kb.util.arrays import Floats

_BLOCK = 32
_DEPTH = 3
"""The Krylov space has this many axes for each that is wanted, and a few blocks more."""
_SPARE_BLOCKS = 3
_NEGLIGIBLE = 1e-3
"""A singular value below this share of the greatest is rounding noise, once squared."""
_PANEL = 16_384
"""Rows are taken this many at a time, so that what is read out of order stays in the processor's cache."""


def panels_of(matrix: csr_array) -> Iterator[csc_array]:
    """Yield copies of a matrix's rows, some thousands at a time, and at least one such panel."""
    return (matrix[start : start + _PANEL].tocsc() for start in range(0, matrix.shape[0] or 1, _PANEL))


def truncated_svd(matrix: Iterable[csc_array], dimensions: int) -> tuple[Floats, Floats]:
    """Return U and the singular values of a matrix in panels, the greatest first, by block Lanczos on A Aᵀ.

    There are always `dimensions` of them: those beyond the matrix's rank are zero.
    """
    panels = list(matrix)
    rows = sum(panel.shape[0] for panel in panels)
    size = _BLOCK * (_DEPTH * dimensions // _BLOCK + _SPARE_BLOCKS)
    basis: Floats
    gram: Floats
    if rows <= size:
        basis, gram = np.eye(rows, size, dtype=np.float32), np.zeros((size, size))
        whole = vstack(panels)
        gram[:rows, :rows] = (whole @ whole.T).toarray()
    else:
        basis, gram = _krylov(panels, rows, size)
    axes, values = _roots(gram)
    return basis @ axes[:, :dimensions], values[:dimensions]


def principal_axes(tall: Floats) -> tuple[Floats, Floats]:
    """Return a dense matrix's right singular vectors and singular values, both zero beyond its rank."""
    gram = np.zeros((tall.shape[1],) * 2)
    for start in range(0, len(tall), _PANEL):
        block = tall[start : start + _PANEL].astype(np.float64)
        gram += block.T @ block
    return _roots(gram)


def _krylov(panels: list[csc_array], rows: int, size: int) -> tuple[Floats, Floats]:
    """Return an orthonormal basis Q of the span of X, A Aᵀ X, (A Aᵀ)² X, ..., and Qᵀ A Aᵀ Q."""
    basis, gram = np.zeros((size, rows), np.float32), np.zeros((size, size))
    block: Floats = np.random.default_rng(0).standard_normal((rows, _BLOCK), np.float32)
    for start in range(0, size, _BLOCK):
        end, earlier = start + _BLOCK, basis[:start]
        # The second pass mends the first's rounding, and drops what was nothing else.
        for least in (0, 0.5):
            block = block - earlier.T @ (earlier @ block)
            axes, values = principal_axes(block)
            block = block @ (axes / np.where(values > least, values, np.inf))
        basis[start:end] = block.T
        block = _squared(panels, block)
        gram[:end, start:end] = basis[:end] @ block
    return basis.T, gram


def _squared(panels: list[csc_array], block: Floats) -> Floats:
    """Return A Aᵀ X."""
    inner = np.zeros((panels[0].shape[1], block.shape[1]), np.float32)
    for number, panel in enumerate(panels):
        inner += panel.T @ block[number * _PANEL : (number + 1) * _PANEL]
    return np.vstack([panel @ inner for panel in panels])


def _roots(gram: Floats) -> tuple[Floats, Floats]:
    """Return the eigenvectors and the roots of the eigenvalues, from the upper triangle."""
    squares, axes = np.linalg.eigh(gram, UPLO="U")
    real = squares > max(squares[-1], 0) * _NEGLIGIBLE**2
    return (axes * real)[:, ::-1].astype(np.float32), np.sqrt(squares * real)[::-1].astype(np.float32)
