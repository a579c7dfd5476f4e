"""PoBOC on a graph of mutual nearest neighbours, which needs no matrix of all pairs."""

from math import isqrt

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.poboc import grow_pole
from kb.util.arrays import Bools, Floats, Ints, owners, unit_rows
from kb.util.sparse import incidence, pattern, row_items, strongest

NEIGHBORHOOD = 8
"""More neighbours give more and smaller clusters, of which fewer outlast a rebuild."""
POLE_RULES = ((3, 0.8), (2, 0.2))
"""In turn: a pole's least size, and the cosine that it must stay under with every earlier pole.

Pairs come and go with a few more documents, so one is a pole only where there is no other near.
"""
SENSE_STEPS = (8, 12, 18, 32)
"""A unit may have one sense, and one more for each of these frequencies that it reaches."""
EXPLAINED = 0.5
"""The step of the matching pursuit: the share of a chosen pole's direction that leaves the residual."""
LEAST_GAIN = 0.14
"""The least similarity of a unit's residual to a further pole."""
LEAST_MEMBERSHIP = 1e-3
NEAR_CLUSTERS = 24
NEAR_EXPLAINED = 0.2
"""The step of the matching pursuit that finds a unit's near clusters."""
_CANDIDATES = 128
_BLOCK = 1024


def cluster(vectors: Floats, neighbors: csr_array, frequency: Ints) -> tuple[csr_array, csr_array]:
    """Return the poles and the members, both clusters × units. Of two equal clusters, the denser stays.

    A membership is the cosine of the unit and the cluster's centre.
    """
    poles = find_poles(vectors, neighbors, frequency)
    members = assign(vectors, poles, frequency)
    first = {row_items(members, row).tobytes(): row for row in reversed(range(poles.shape[0]))}
    poles, members = poles[sorted(first.values())], members[sorted(first.values())]
    centres = cluster_centres(members, vectors, frequency)
    cosines = np.vecdot(centres[owners(members.indptr)], vectors[members.indices])
    members.data = cosines.clip(LEAST_MEMBERSHIP, 1)
    return poles, members


def find_poles(vectors: Floats, neighbors: csr_array, frequency: Ints) -> csr_array:
    """Return poles × units: disjoint cliques of mutual neighbours, from the densest, best known unit on."""
    near = strongest(neighbors, min(NEIGHBORHOOD, 1 + isqrt(len(vectors))))
    graph = csr_array(near.minimum(near.T))
    free, marks = np.ones(len(vectors), dtype=bool), np.full(len(vectors), -1)

    def links(vertex: int, others: Ints) -> tuple[Bools, Floats]:
        marks[row_items(graph, vertex)] = vertex
        return marks[others] == vertex, vectors[others] @ vectors[vertex]

    poles: list[list[int]] = []
    centres = np.zeros((len(vectors) // 2, vectors.shape[1]), vectors.dtype)
    starts = np.argsort(-graph.sum(axis=1) * np.log1p(frequency), kind="stable")
    for least, closest in POLE_RULES:
        far = _best_cosine(vectors, centres[: len(poles)]) < closest
        eligible = free & far & (np.diff(graph.indptr) >= least - 1)
        for start in starts[eligible[starts]].tolist():
            around = row_items(graph, start)
            if not free[start] or len(around := around[free[around]]) < least - 1:
                continue
            if len(pole := grow_pole(start, around, links)) >= least:
                centre = unit_rows(vectors[pole].sum(axis=0))
                if (centres[: len(poles)] @ centre).max(initial=0) < closest:
                    centres[len(poles)], free[pole] = centre, False
                    poles.append(pole)
    return incidence(poles or [list(range(len(vectors)))], len(vectors))


def _best_cosine(vectors: Floats, centres: Floats) -> Floats:
    blocks = np.split(vectors, range(_BLOCK, len(vectors), _BLOCK))
    return np.concatenate([(block @ centres.T).max(axis=1, initial=0) for block in blocks])


def assign(vectors: Floats, poles: csr_array, frequency: Ints) -> csr_array:
    """Return clusters × units: each member's mean similarity to the cluster's pole (Eq. 10).

    A unit joins its own pole, or else the nearest, and then further ones by matching pursuit.
    A unit with no evidence joins none.
    """
    means = pattern(poles) @ vectors / np.diff(poles.indptr).astype(vectors.dtype)[:, None]
    centres = unit_rows(means)
    home = np.full(len(vectors), -1)
    home[poles.indices] = owners(poles.indptr)
    allowed = 1 + np.searchsorted(SENSE_STEPS, frequency, side="right")
    known = np.flatnonzero(vectors.any(axis=1) | (home >= 0))
    found = []
    for units in np.split(known, range(_BLOCK, len(known), _BLOCK)):
        residual, chosen = vectors[units], np.zeros((len(units), 0), np.int64)
        for sense in range(len(SENSE_STEPS) + 1):
            gains = residual @ centres.T
            np.put_along_axis(gains, chosen, -np.inf, axis=1)
            best = gains.argmax(axis=1)
            if sense == 0:
                best = np.where(home[units] >= 0, home[units], best)
            gain, membership = gains[np.arange(len(best)), best], np.vecdot(vectors[units], means[best])
            joins = (sense == 0) | (np.minimum(gain, membership) >= LEAST_GAIN)
            found.append((membership[joins].clip(LEAST_MEMBERSHIP, 1), best[joins], units[joins]))
            more = joins & (allowed[units] > sense + 1)
            residual = residual[more] - EXPLAINED * gain[more, None] * centres[best[more]]
            units, chosen = units[more], np.column_stack([chosen, best])[more]
    values, rows, columns = map(np.concatenate, zip(*found, strict=True))
    return csr_array((values, (rows, columns)), poles.shape)


def cluster_centres(members: csr_array, vectors: Floats, frequency: Ints) -> Floats:
    """Return each cluster's direction. Frequent members count for more: their vectors are surer."""
    return unit_rows(members @ (vectors * np.sqrt(frequency, dtype=vectors.dtype)[:, None]))


def near_clusters(members: csr_array, vectors: Floats, frequency: Ints) -> csr_array:
    """Return clusters × units: each unit's cosine with the clusters that fit it best, other than its own.

    They are chosen by a matching pursuit, so that they cover more than the unit's main use.
    """
    centres = cluster_centres(members, vectors, frequency)
    between, found = centres @ centres.T, []
    for units in np.split(np.arange(len(vectors)), range(_BLOCK, len(vectors), _BLOCK)):
        cosines, places = vectors[units] @ centres.T, np.arange(len(units))
        count = min(_CANDIDATES, len(centres))
        candidates = np.argpartition(cosines, -count, axis=1)[:, -count:]
        gains = np.take_along_axis(cosines, candidates, axis=1)
        for _ in range(min(NEAR_CLUSTERS, count)):
            chosen = gains.argmax(axis=1)
            best = candidates[places, chosen]
            gains -= NEAR_EXPLAINED * gains[places, chosen, None] * between[best[:, None], candidates]
            gains[places, chosen] = -np.inf
            found.append((cosines[places, best], best, units))
    values, rows, columns = map(np.concatenate, zip(*found, strict=True))
    kept = (values >= LEAST_GAIN) & (members[rows, columns] == 0)
    return csr_array((values[kept].clip(max=1), (rows[kept], columns[kept])), members.shape)
