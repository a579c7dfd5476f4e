"""The Markov random field over co-occurrence graphs (Besançon et al. 2001, section 4).

    p(w, c | g) ∝ exp( Σ_i Ve(w_i, c_i) + Σ_(i,j)∈g V(c_i, c_j) )

V is sparse: a pair of concepts without a potential has 0. Everything here costs in proportion to the
pairs that have one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, ranges
from kb.util.sparse import join, totals

_SWEEPS = 4
_LEAST_GAIN = 1e-9


@dataclass(frozen=True)
class Field:
    """Many small graphs side by side. Each node takes one of its candidates."""

    bounds: Ints
    """The candidates of node i are `bounds[i]` to `bounds[i + 1]`."""
    concept: Ints
    """For each candidate, its concept."""
    kind: Ints
    """For each node, a number that it shares only with nodes of the same candidates."""
    edges: Ints
    """Pairs of nodes, one a row."""

    @cached_property
    def node(self) -> Ints:
        """For each candidate, its node."""
        return owners(self.bounds).astype(np.intp)

    @cached_property
    def neighborhoods(self) -> list[Ints]:
        """For each degree that occurs: the neighbours of the nodes of that degree, one node a row."""
        ends = self.edges.ravel()
        degree = np.bincount(ends, minlength=len(self.kind))
        neighbor, starts = self.edges[:, ::-1].take(np.argsort(ends, kind="stable")), bounds_of(degree)[:-1]
        return [
            neighbor.take(starts[degree == count, None] + np.arange(count)).astype(np.int32)
            for count in np.flatnonzero(np.bincount(degree))
        ]

    def greatest(self, scores: Floats) -> Floats:
        """Return, for each candidate, the greatest score of its node."""
        greatest = scores.take(self.bounds[:-1])
        np.maximum.at(greatest, self.node, scores)
        return greatest.take(self.node)


class Trust(NamedTuple):
    """How much the potentials weigh beside other evidence."""

    senses: float = 1.0
    """Those of one node: its emission and its concept's own."""
    pairs: float = 1.0


class Couplings(NamedTuple):
    """The pairs of candidates, at the two ends of an edge, that have a potential."""

    edge: Ints
    first: Ints
    second: Ints
    potential: Floats


def couple(field: Field, potentials: csr_array, weight: float = 1) -> Couplings:
    """Look up the symmetric concepts × concepts `potentials` along the edges."""
    concepts, sizes = potentials.shape[0], np.diff(field.bounds)
    # What the candidates of each kind of node pair with, by kind and then partner.
    example = np.unique(field.kind, return_index=True)[1]
    candidate = ranges(field.bounds[example], sizes[example])
    rows = potentials[field.concept[candidate]]
    candidate = candidate[owners(rows.indptr)]
    keys = field.kind[field.node[candidate]].astype(np.int64) * concepts + rows.indices
    order = np.argsort(keys, kind="stable")
    keys, offset = keys[order], (candidate - field.bounds[field.node[candidate]])[order]

    # Each edge is searched from its end with fewer candidates that have any partner.
    paired = np.flatnonzero(np.diff(potentials.indptr)[field.concept])
    counts = np.bincount(field.node[paired], minlength=len(sizes))
    one, other = field.edges.T
    near = np.where(counts[one] <= counts[other], one, other)
    far = one + other - near
    edge = owners(bounds_of(counts[near]))
    first = paired[ranges(bounds_of(counts)[near], counts[near])]
    asked, found = join((field.kind[far].astype(np.int64) * concepts)[edge] + field.concept[first], keys)
    edge = edge[asked]
    return Couplings(
        edge, first[asked], field.bounds[far[edge]] + offset[found], weight * rows.data[order[found]]
    )


def marginals(field: Field, scores: Floats, couplings: Couplings, sweeps: int = _SWEEPS) -> Floats:
    """Return p(c_i | w, g) for each candidate, by belief propagation from the candidates' own `scores`.

    Up to a constant, node j tells candidate a of its neighbour i

        m(a) = 1 + Σ_b q(b) (exp V(a, b) − 1),

    where q is j's belief without what i told it. So m is 1 wherever there is no potential, and only the
    other messages are kept. The result is exact on a tree that is at most `sweeps` edges across.
    """
    # One slot for each candidate and edge that a coupling joins. An end is an edge seen from one node.
    ends = np.concatenate([2 * couplings.edge, 2 * couplings.edge + 1]).astype(np.int64)
    keys = ends * len(scores) + np.concatenate([couplings.first, couplings.second])
    slots, receiver = np.unique(keys, return_inverse=True)
    sender = np.roll(receiver, len(couplings.edge))
    end, candidate = np.divmod(slots, max(len(scores), 1))
    end = np.cumsum(np.diff(end, prepend=end[:1]) > 0)
    gain = np.tile(np.expm1(couplings.potential.astype(np.float64)), 2)

    messages: Floats = np.ones(len(slots))
    beliefs = normalized(field, scores)
    for _ in range(sweeps if len(slots) else 0):
        held = beliefs[candidate]
        without = held / messages
        without /= (1 + totals(end, without - held))[end]
        messages = 1 + totals(receiver, without[sender] * gain)
        beliefs = normalized(field, scores + totals(candidate, np.log(messages), len(scores)))
    return beliefs


def best_candidates(field: Field, scores: Floats) -> Ints:
    """Return each node's candidate with the highest score; of equals, the first."""
    best = np.flatnonzero(scores == field.greatest(scores))
    return best[np.diff(field.node[best], prepend=-1) > 0]


def improve(field: Field, scores: Floats, couplings: Couplings, chosen: Ints) -> Ints:
    """Climb from the `chosen` candidates towards argmax p(c | w, g), until no one change raises it.

    These are iterated conditional modes (Besag 1986).
    """
    while True:
        given = _given(field, scores, couplings, chosen)
        best = best_candidates(field, given)
        gain = given[best] - given[chosen]
        if not (wanting := gain > _LEAST_GAIN).any():
            return chosen
        chosen = np.where(_first_in_line(field, couplings, wanting, gain), best, chosen)


def draw(field: Field, posterior: Floats, random: np.random.Generator) -> Ints:
    """Return a candidate for each node, drawn on its own."""
    nodes = len(field.kind)
    chosen = np.searchsorted(np.cumsum(posterior), np.arange(nodes) + random.random(nodes))
    return np.clip(chosen, field.bounds[:-1], field.bounds[1:] - 1)


def redraw(
    field: Field, scores: Floats, couplings: Couplings, chosen: Ints, random: np.random.Generator
) -> Ints:
    """Draw each node again, given its neighbours: one sweep of a Gibbs sampler."""
    noisy, turn = scores + random.gumbel(size=len(scores)), random.random(len(chosen))
    sizes, chosen = np.diff(field.bounds), chosen.copy()
    waiting = sizes > 1
    while waiting.any():
        ready = np.flatnonzero(_first_in_line(field, couplings, waiting, turn))
        candidate = ranges(field.bounds[ready], sizes[ready])
        own = Field(bounds_of(sizes[ready]), field.concept[candidate], field.kind[ready], field.edges[:0])
        chosen[ready] = candidate[best_candidates(own, _given(field, noisy, couplings, chosen)[candidate])]
        waiting[ready] = False
        live = np.flatnonzero(waiting[field.node[couplings.first]] | waiting[field.node[couplings.second]])
        couplings = Couplings._make(column.take(live) for column in couplings)
    return chosen


def _given(field: Field, scores: Floats, couplings: Couplings, chosen: Ints) -> Floats:
    """Return each candidate's score with its potentials towards its neighbours' chosen candidates."""
    scores = scores.astype(np.float64)
    for ours, theirs in ((couplings.first, couplings.second), (couplings.second, couplings.first)):
        held = np.flatnonzero(chosen[field.node[theirs]] == theirs)
        np.add.at(scores, ours[held], couplings.potential[held].astype(np.float64))
    return scores


def _first_in_line(field: Field, couplings: Couplings, waiting: Bools, priority: Floats) -> Bools:
    """Return the waiting nodes that may change at once: of two coupled ones, only one does."""
    one, other = field.node[couplings.first], field.node[couplings.second]
    yields = (priority[one] < priority[other]) | ((priority[one] == priority[other]) & (one > other))
    ready = waiting.copy()
    ready[np.where(yields, one, other)[waiting[one] & waiting[other]]] = False
    return ready


def normalized(field: Field, scores: Floats) -> Floats:
    """Return exp(score) for each candidate, as a share of its node's sum."""
    weights = np.exp(scores - field.greatest(scores), dtype=np.float64)
    shares: Floats = weights / totals(field.node, weights).take(field.node)
    return shares
