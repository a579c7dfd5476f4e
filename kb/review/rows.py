"""Sparse matrices as lists of dicts, which are easy to edit. An entry counts even if its value is 0."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import bounds_of
from kb.util.sparse import incidence

Row = dict[int, float]


def rows_of(matrix: csr_array) -> list[Row]:
    columns, values = matrix.indices.tolist(), matrix.data.tolist()
    return [
        dict(zip(columns[start:end], values[start:end], strict=True))
        for start, end in pairwise(matrix.indptr.tolist())
    ]


def matrix_of(rows: Sequence[Mapping[int, float]], columns: int) -> csr_array:
    entries = [entry for row in rows for entry in sorted(row.items())]
    return csr_array(
        (
            np.array([value for _, value in entries], np.float64),
            np.array([column for column, _ in entries], np.int32),
            bounds_of([len(row) for row in rows]),
        ),
        (len(rows), columns),
    )


def poles_within(poles: Sequence[Row], members: Sequence[Row], columns: int) -> csr_array:
    """Return the poles, less the units that have left their cluster."""
    pairs = zip(poles, members, strict=True)
    return incidence([[unit for unit in pole if unit in own] for pole, own in pairs], columns)
