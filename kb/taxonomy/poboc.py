"""Pole-based overlapping clustering, as in Dias et al. (2006), §3."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import Bools, Floats, Ints
from kb.util.sparse import incidence, pattern

_BLOCK = 512


def grow_pole(start: int, candidates: Ints, links: Callable[[int, Ints], tuple[Bools, Floats]]) -> list[int]:
    """Grow a clique from `start`, each time by the candidate that is nearest to it on average (§3.2).

    `links` says whether a vertex is joined to each of some others, and how similar it is to them.
    """
    pole, total = [start], np.zeros(len(candidates))
    while True:
        joined, similarity = links(pole[-1], candidates)
        candidates, total = candidates[joined], (total + similarity)[joined]
        if not len(candidates):
            return pole
        pole.append(int(candidates[total.argmax()]))


def find_poles(similarity: Floats) -> csr_array:
    """Return poles × objects: cliques of the neighbourhood graph, far from one another (Eq. 6 to 9)."""
    everyone = np.arange(len(similarity))
    mean = similarity.mean(axis=1, dtype=np.float64)

    def links(vertex: int, others: Ints) -> tuple[Bools, Floats]:
        row = similarity[vertex, others]
        return (row > np.maximum(mean[vertex], mean[others])) & (others != vertex), row

    free = np.array([links(vertex, everyone)[0].any() for vertex in range(len(similarity))])
    poles: list[list[int]] = []
    taken, total = np.zeros(len(similarity), dtype=bool), np.zeros(len(similarity))
    closeness = mean
    while free.any():
        start = int(np.where(free, closeness, np.inf).argmin())
        if poles and closeness[start] >= mean.mean():
            break
        poles.append(pole := grow_pole(start, everyone, links))
        for vertex in pole:
            if not taken[vertex]:
                total += similarity[vertex]
        taken[pole], free[pole] = True, False
        closeness = total / taken.sum()
    return incidence(poles or [everyone.tolist()], len(similarity))


def accepted(ranked: Floats) -> Bools:
    """Say which poles each object joins, given its similarities to them in falling order (§3.3).

    It joins the nearest, and then each next one that is at least as similar as the mean of the one
    before and the one after. A further pole needs a positive similarity, and after the last comes 0.
    """
    after = np.pad(ranked[:, 1:], ((0, 0), (0, 1)))
    passes = np.ones(ranked.shape, dtype=bool)
    passes[:, 1:] = (ranked[:, 1:] > 0) & (ranked[:, 1:] >= (ranked[:, :-1] + after[:, 1:]) / 2)
    return np.logical_and.accumulate(passes, axis=1)


def assign(similarity: Floats, poles: csr_array) -> csr_array:
    """Return clusters × objects: each member's mean similarity to the cluster's pole (Eq. 10)."""
    clusters, objects, values = [], [], []
    for start in range(0, len(similarity), _BLOCK):
        columns = similarity[:, start : start + _BLOCK].astype(np.float64)
        membership = (pattern(poles) @ columns).T / np.diff(poles.indptr)
        order = np.argsort(-membership, axis=1, kind="stable")
        ranked = np.take_along_axis(membership, order, axis=1)
        joins = accepted(ranked)
        clusters.append(order[joins])
        objects.append(start + joins.nonzero()[0])
        values.append(ranked[joins])
    return csr_array(
        (np.concatenate(values), (np.concatenate(clusters), np.concatenate(objects))), poles.shape
    )
