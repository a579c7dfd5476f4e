"""The context vectors of the paper's method, packed by rows, so that InfoSimBA reads only what it needs."""

import numpy as np
from scipy.sparse import csr_array

from kb.graph.draft import PartWriter
from kb.graph.packed import read_tables, write_table
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY
from kb.taxonomy.model import ContextVectors
from kb.util.arrays import Ints, bounds_of

_WEIGHTS = "context weights"
_SCP = "scp"


def write_contexts(writer: PartWriter, contexts: ContextVectors) -> None:
    # InfoSimBA reads SCP only between words that are some unit's context.
    used = np.zeros(contexts.scp.shape[0], dtype=bool)
    used[contexts.weights.indices] = True
    scp = csr_array(contexts.scp.multiply(used[:, None]).multiply(used))
    scp.eliminate_zeros()
    for name, matrix in ((_WEIGHTS, contexts.weights), (_SCP, scp)):
        cuts = matrix.indptr[1:-1]
        rows = zip(np.split(matrix.indices, cuts), np.split(matrix.data, cuts), strict=True)
        write_table(writer, name, {str(number): row for number, row in enumerate(rows)})


def read_contexts(snapshot: Snapshot, units: Ints) -> ContextVectors:
    """Return both matrices at full size, with only the rows that concern these units filled."""
    weights = _read_rows(snapshot, _WEIGHTS, units)
    return ContextVectors(weights, _read_rows(snapshot, _SCP, weights.indices))


def _read_rows(snapshot: Snapshot, name: str, numbers: Ints) -> csr_array:
    part = snapshot.manifest.part(TAXONOMY)
    size = part.facts["next_number"]
    (table,) = read_tables(snapshot, [part], name, [str(number) for number in np.unique(numbers)])
    if not table:  # A term that a reviewer added has no row.
        return csr_array((size, size))
    numbers = np.array(sorted(map(int, table)))
    columns, values = zip(*(table[str(number)] for number in numbers), strict=True)
    sizes = np.zeros(size, dtype=np.int64)
    sizes[numbers] = [len(row) for row in columns]
    return csr_array((np.concatenate(values), np.concatenate(columns), bounds_of(sizes)), shape=(size, size))
