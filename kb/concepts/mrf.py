"""The Markov random field over co-occurrence graphs, and inference in it (Besançon et al. 2001, §2 and §4).

    p(w, c | g) ∝ exp( Σ_i Ve(w_i, c_i) + Σ_(i,j)∈g V(c_i, c_j) )

The nodes i of the graph g are the words w_i of a sentence, and c_i is a word's hidden concept. V is sparse:
a pair of concepts without a potential has 0, and inference costs in proportion to the pairs that have one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.concepts.dictionary import ADJECTIVE, ADVERB, NOUN
from kb.concepts.occurrences import Occurrences
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, ranges
from kb.util.sparse import join, totals

WINDOW = 10
"""Nodes further apart than this are not linked, so a sentence of any length costs in proportion to it."""

_SWEEPS = 4
_MIN_GAIN = 1e-9


def cooccurrence_graph(occurrences: Occurrences, syntactic: bool) -> Ints:
    """Return the edges, one a row, as places in `occurrences`. An adverb has none.

    The plain graph links the words of a sentence. The syntactic one links the words of a group, and
    the heads of a sentence's groups.
    """
    nodes = np.flatnonzero(occurrences.parts != ADVERB)
    opens_sentence = np.diff(np.cumsum(occurrences.opens_sentence)[nodes], prepend=-1) > 0
    if not syntactic:
        return nodes[_pairs(opens_sentence)]
    opens_group, heads = _groups(occurrences[nodes], opens_sentence)
    among_heads = _pairs(opens_sentence[opens_group])
    edges: Ints = nodes[np.vstack([_pairs(opens_group), heads[among_heads]])]
    return edges


def _groups(words: Occurrences, opens_sentence: Bools) -> tuple[Bools, Ints]:
    """A group is a verb, or a run of nouns and adjectives, whose head is its last noun if it has one."""
    nominal = words.parts & (NOUN | ADJECTIVE) > 0
    opens = opens_sentence.copy()
    opens[1:] |= ~(nominal[1:] & nominal[:-1] & (words.first[1:] == words.last[:-1] + 1))
    merit = np.arange(len(words)) + len(words) * (words.parts & NOUN > 0)
    return opens, np.maximum.reduceat(merit, np.flatnonzero(opens)) % max(len(words), 1)


def _pairs(opens: Bools) -> Ints:
    """Return the pairs of places that are in one run and within the window."""
    bounds, place = np.append(np.flatnonzero(opens), len(opens)), np.arange(len(opens))
    later = np.minimum(bounds[owners(bounds) + 1] - place - 1, WINDOW)
    return np.column_stack([np.repeat(place, later), ranges(place + 1, later)])


@dataclass(frozen=True)
class Field:
    """The graphs of many sentences. Each node takes one of its candidate senses."""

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

    def greatest(self, scores: Floats) -> Floats:
        """Return, for each candidate, the greatest score of its node."""
        greatest = scores.take(self.bounds[:-1])
        np.maximum.at(greatest, self.node, scores)
        return greatest.take(self.node)


class PotentialWeights(NamedTuple):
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


def belief_propagation(field: Field, scores: Floats, couplings: Couplings, sweeps: int = _SWEEPS) -> Floats:
    """Return p(c_i | w, g) for each candidate, given the candidates' own `scores`.

    Up to a constant, the message from node j to candidate a of its neighbour i is

        m(a) = 1 + Σ_b q(b) (exp V(a, b) − 1),

    where q is j's belief without the message from i. So m is 1 wherever there is no potential, and only the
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
    beliefs = softmax(field, scores)
    for _ in range(sweeps if len(slots) else 0):
        held = beliefs[candidate]
        without = held / messages
        without /= (1 + totals(end, without - held))[end]
        messages = 1 + totals(receiver, without[sender] * gain)
        beliefs = softmax(field, scores + totals(candidate, np.log(messages), len(scores)))
    return beliefs


def best_candidates(field: Field, scores: Floats) -> Ints:
    """Return each node's candidate with the highest score; of equals, the first."""
    best = np.flatnonzero(scores == field.greatest(scores))
    return best[np.diff(field.node[best], prepend=-1) > 0]


def iterated_conditional_modes(field: Field, scores: Floats, couplings: Couplings, chosen: Ints) -> Ints:
    """Change the `chosen` candidates until no one change raises p(c | w, g) (Besag 1986)."""
    while True:
        given = _conditional_scores(field, scores, couplings, chosen)
        best = best_candidates(field, given)
        gain = given[best] - given[chosen]
        if not (wanting := gain > _MIN_GAIN).any():
            return chosen
        chosen = np.where(_independent_set(field, couplings, wanting, gain), best, chosen)


def draw(field: Field, posterior: Floats, random: np.random.Generator) -> Ints:
    """Return a candidate for each node, drawn on its own."""
    nodes = len(field.kind)
    chosen = np.searchsorted(np.cumsum(posterior), np.arange(nodes) + random.random(nodes))
    return np.clip(chosen, field.bounds[:-1], field.bounds[1:] - 1)


def gibbs_sweep(
    field: Field, scores: Floats, couplings: Couplings, chosen: Ints, random: np.random.Generator
) -> Ints:
    """Sample each node again, given its neighbours. The best score with Gumbel noise added is a sample."""
    noisy, turn = scores + random.gumbel(size=len(scores)), random.random(len(chosen))
    waiting = np.diff(field.bounds) > 1
    while waiting.any():
        ready = _independent_set(field, couplings, waiting, turn)
        best = best_candidates(field, _conditional_scores(field, noisy, couplings, chosen))
        chosen, waiting = np.where(ready, best, chosen), waiting & ~ready
        live = np.flatnonzero(waiting[field.node[couplings.first]] | waiting[field.node[couplings.second]])
        couplings = Couplings._make(column.take(live) for column in couplings)
    return chosen


def _conditional_scores(field: Field, scores: Floats, couplings: Couplings, chosen: Ints) -> Floats:
    """Return each candidate's score with its potentials towards its neighbours' chosen candidates."""
    scores = scores.astype(np.float64)
    for ours, theirs in ((couplings.first, couplings.second), (couplings.second, couplings.first)):
        held = np.flatnonzero(chosen[field.node[theirs]] == theirs)
        np.add.at(scores, ours[held], couplings.potential[held].astype(np.float64))
    return scores


def _independent_set(field: Field, couplings: Couplings, waiting: Bools, priority: Floats) -> Bools:
    """Return the waiting nodes that may change at once: of two coupled ones, that of higher priority."""
    one, other = field.node[couplings.first], field.node[couplings.second]
    yields = (priority[one] < priority[other]) | ((priority[one] == priority[other]) & (one > other))
    ready = waiting.copy()
    ready[np.where(yields, one, other)[waiting[one] & waiting[other]]] = False
    return ready


def softmax(field: Field, scores: Floats) -> Floats:
    """Return exp(score) for each candidate, as a share of its node's sum."""
    weights = np.exp(scores - field.greatest(scores), dtype=np.float64)
    shares: Floats = weights / totals(field.node, weights).take(field.node)
    return shares
