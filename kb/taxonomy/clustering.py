"""Similarities to neighbours, poles, overlapping clusters and a tree, by either method."""

from typing import NamedTuple

import numpy as np
import psutil
from scipy.sparse import csr_array

from kb.errors import LimitError
from kb.settings import Linkage
from kb.taxonomy import poboc, sparse_poboc
from kb.taxonomy.infosimba import infosimba_matrix
from kb.taxonomy.linkage import average_link, centre_link, complete_link, least_similarities
from kb.taxonomy.model import ContextVectors
from kb.taxonomy.neighbors import NEIGHBORS, nearest, nearest_vectors
from kb.util.arrays import Floats, Ints
from kb.util.sparse import row_items


class Clustering(NamedTuple):
    """See `Taxonomy` and `Hierarchy` for the fields."""

    neighbors: csr_array
    poles: csr_array
    members: csr_array
    parent: Ints


def cluster_vectors(vectors: Floats, frequency: Ints, linkage: Linkage) -> Clustering:
    """Cluster by the default similarity, on a sparse graph."""
    near = nearest_vectors(vectors, NEIGHBORS)
    poles = sparse_poboc.find_poles(vectors, near, frequency)
    members = sparse_poboc.assign(vectors, poles, frequency)
    # In a small corpus, two poles can gather the very same units. The first is the denser.
    first = {row_items(members, cluster).tobytes(): cluster for cluster in reversed(range(poles.shape[0]))}
    poles, members = (matrix[sorted(first.values())] for matrix in (poles, members))
    centres = sparse_poboc.cluster_centres(members, vectors, frequency)
    if linkage == Linkage.AVERAGE:
        parent = centre_link(centres)
    else:
        _require(4 * len(centres) ** 2, f"--linkage complete on {len(centres):,} clusters")
        parent = complete_link(centres @ centres.T)
    return Clustering(near, poles, members, parent)


def cluster_contexts(contexts: ContextVectors, linkage: Linkage) -> Clustering:
    """Cluster as the paper does, on the matrix of InfoSimBA over all pairs."""
    matrix = infosimba_matrix(contexts)
    neighbors = nearest(lambda block: matrix[block].copy(), len(matrix), NEIGHBORS)
    poles = poboc.find_poles(matrix)
    clusters = poles.shape[0]
    _require(clusters * (9 * len(matrix) + 24 * clusters), f"--method paper on {clusters:,} clusters")
    members = poboc.assign(matrix, poles)
    used = np.diff(members.indptr) > 0
    poles, members = poles[used], members[used]
    np.fill_diagonal(matrix, 1)
    if linkage == Linkage.AVERAGE:
        parent = average_link(members, matrix)
    else:
        parent = complete_link(least_similarities(members, matrix))
    return Clustering(neighbors, poles, members, parent)


def require_room_for_pairs(units: int) -> None:
    """Refuse the paper's method at once if its matrix cannot fit."""
    _require(4 * units**2, f"--method paper on {units:,} terms")


def _require(size: int, work: str) -> None:
    needed, free = size * 1.25, psutil.virtual_memory().available
    if needed > free:
        raise LimitError(
            f"{work} compares all pairs, and needs {needed / 1e9:,.1f} GB of memory; {free / 1e9:,.1f} GB "
            "is free. Leave that option out, or give fewer documents."
        )
