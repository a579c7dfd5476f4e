"""Train the MRF on raw text: EM, with improved iterative scaling (Besançon et al. 2001, Eq. 1).

Eq. 1 averages the pseudo-likelihood over whole assignments c ~ p(c | w, g). As in Chalmond's Gibbsian EM,
the terms that need a whole assignment come from a sampled one. The terms of one node use its posterior.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, triu

from kb.concepts.mrf import (
    Couplings,
    Field,
    PotentialWeights,
    belief_propagation,
    couple,
    draw,
    gibbs_sweep,
    softmax,
)
from kb.util.arrays import Floats, Ints
from kb.util.sparse import sample, strongest, tally, totals
from kb.util.workers import Workers

_SWEEPS = 2

MAX_PARTNERS = 16
"""How many concepts one concept can have a potential with. The time of a round is in proportion to it."""

_MIN_COOCCURRENCES = 3
_SENSE_PRIOR = 0.1
"""Each sense counts as seen this often alone, so that none becomes impossible."""
_PAIR_PRIOR = 4.0
"""The strength of the prior V(a, b) − exp V(a, b), which holds a pair with little evidence near 0."""
_STARTING_SHARE = 0.5
"""Of a pair's PMI. A node's neighbours are correlated, so all of it would overcount."""
_NEWTON_STEPS = 5


@dataclass(frozen=True)
class Potentials:
    """θ. With a pair's potential V(a, b) and a concept's own V(a), over all concepts,

    p(c_i = a | neighbours) ∝ exp( V(a) + Σ_j V(a, c_j) ).
    """

    emission: Floats
    """For each sense, Ve(w, c) = log p(w | c)."""
    own: Floats
    """For each concept, V(a). It stands for the many pairs that have no potential."""
    pair: Floats
    """For each pair that has one, V(a, b)."""
    numbers: csr_array
    """Concepts × concepts, symmetric: 1 + the pair's place in `pair`."""

    @property
    def pairs(self) -> csr_array:
        """Concepts × concepts: V(a, b)."""
        numbers = self.numbers
        return csr_array((self.pair[numbers.data - 1], numbers.indices, numbers.indptr), numbers.shape)


@dataclass(frozen=True)
class Batch:
    """Sentences to train on."""

    field: Field
    sense: Ints
    """For each candidate, its sense."""
    evidence: Floats
    """For each candidate, a log-odds that does not come from the field."""
    seed: int
    """The same in every round, so that the draws change only as the potentials do."""


class Expectations(NamedTuple):
    """Tables have a column for each size |V_i| of a neighbourhood, which includes the node's word."""

    senses: Floats
    """For each sense, its expected number of occurrences."""
    pairs: Floats
    """For each pair, how often a node has one of its concepts and a neighbour the other."""
    expected_pairs: csr_array
    """The same, had each node's concept been drawn from p(· | neighbours)."""
    own_excess: csr_array
    """Σ_i p(a | neighbours) is exp V(a) × `inverse_sums`, plus this."""
    inverse_sums: Floats
    """Σ_i 1 / Z_i, where Z_i normalises p(· | neighbours)."""
    log_likelihood: float
    """Σ_i log p(w_i | c_i) + log p(c_i | neighbours)."""


def e_step(
    potentials: Potentials, weights: PotentialWeights, sizes: int, task: tuple[Batch, Couplings]
) -> Expectations:
    """Return a batch's sums. Its couplings hold the pairs' `numbers` in place of their potentials."""
    batch, numbered = task
    field, random = batch.field, np.random.default_rng(batch.seed)
    alone = potentials.emission[batch.sense] + potentials.own[field.concept]
    scores = batch.evidence + weights.senses * alone
    couplings = numbered._replace(
        potential=weights.pairs * potentials.pair[numbered.potential.astype(int) - 1]
    )
    posterior = belief_propagation(field, scores, couplings, _SWEEPS)
    concept = field.concept[gibbs_sweep(field, scores, couplings, draw(field, posterior, random), random)]

    seen = sample(potentials.numbers, *concept[field.edges].T).astype(np.int64)
    pairs = 2.0 * np.bincount(seen, minlength=len(potentials.pair) + 1)[1:]
    expected, excess, inverse, log_sums = _conditionals(potentials, sizes, field, concept)
    return Expectations(
        totals(batch.sense, posterior, len(potentials.emission)),
        pairs,
        expected,
        excess,
        inverse,
        float(posterior @ alone + pairs @ potentials.pair - log_sums),
    )


def _conditionals(
    potentials: Potentials, sizes: int, field: Field, concept: Ints
) -> tuple[csr_array, csr_array, Floats, float]:
    """Sum p(· | neighbours) over nodes with these concepts. See `Expectations`; the last is Σ_i log Z_i."""
    prior, nodes = np.exp(potentials.own), len(concept)
    node, neighbor = field.edges.ravel(), concept[field.edges[:, ::-1].ravel()]
    size = np.bincount(node, minlength=nodes) + 1
    energy = tally(node, neighbor, (nodes, len(prior))) @ potentials.pairs  # Σ_j V(a, c_j)
    excess = energy.expm1() * prior
    z = prior.sum() + excess.sum(axis=1)
    by_size = csr_array((1 / z, (np.arange(nodes), size)), (nodes, sizes))
    # One term for each node, neighbour, and concept that has a potential with the neighbour's.
    terms = potentials.numbers[neighbor].tocoo()
    node = node[terms.row]
    p = prior[terms.col] * np.exp(sample(energy, node, terms.col)) / z[node]
    pairs = totals((terms.data - 1) * sizes + size[node], p, len(potentials.pair) * sizes)
    return csr_array(pairs.reshape(-1, sizes)), excess.T @ by_size, by_size.sum(axis=0), np.log(z).sum()


def train(
    batches: Sequence[Batch], concept: Ints, weights: PotentialWeights, workers: Workers
) -> Iterator[tuple[float, Potentials]]:
    """Yield, round after round, the pseudo-log-likelihood per word, and the potentials that improve on it.

    `concept` is each sense's concept. The batches hold at least one node.
    """
    nodes = sum(len(batch.field.kind) for batch in batches)
    sizes = 2 + max(int(np.bincount(batch.field.edges.ravel()).max(initial=0)) for batch in batches)
    potentials = initial_potentials(batches, concept)
    numbered = workers.map(partial(couple, potentials=potentials.numbers), (batch.field for batch in batches))
    tasks = list(zip(batches, numbered, strict=True))
    while True:
        parts = workers.map(partial(e_step, potentials, weights, sizes), tasks)
        sums = reduce(lambda first, second: Expectations._make(map(add, first, second)), parts)
        potentials = m_step(potentials, sums, concept)
        yield sums.log_likelihood / nodes, potentials


def initial_potentials(batches: Sequence[Batch], concept: Ints) -> Potentials:
    """Start from the senses that the evidence alone suggests, and choose the pairs that get a potential."""
    concepts = int(concept.max()) + 1
    senses, drawn = np.full(len(concept), _SENSE_PRIOR), []
    for batch in batches:
        posterior = softmax(batch.field, batch.evidence)
        senses += totals(batch.sense, posterior, len(concept))
        chosen = draw(batch.field, posterior, np.random.default_rng(batch.seed))
        drawn.append(batch.field.concept[chosen][batch.field.edges])
    one, other = np.vstack(drawn).T
    counts, together = totals(concept, senses), tally(one, other, (concepts, concepts))
    numbers, information = _choose_pairs(together + together.T)
    return Potentials(
        np.log(senses / counts[concept]),
        np.log(counts / counts.sum()),
        _STARTING_SHARE * information,
        numbers,
    )


def _choose_pairs(together: csr_array) -> tuple[csr_array, Floats]:
    """Number the pairs that are among each other's most strongly associated, and return their PMI."""
    seen = together.sum(axis=1).astype(np.float64)
    pairs = together.tocoo()
    chance = seen[pairs.row] * seen[pairs.col] / max(seen.sum(), 1)
    information = np.log((pairs.data + _PAIR_PRIOR) / (chance + _PAIR_PRIOR))
    kept = (pairs.data >= _MIN_COOCCURRENCES) & (information > 0)
    scores = csr_array(((pairs.data * information)[kept], (pairs.row[kept], pairs.col[kept])), together.shape)
    best = strongest(scores, MAX_PARTNERS)
    upper = triu(best.minimum(best.T)).tocoo()
    places = np.arange(1, upper.nnz + 1, dtype=np.int32)
    numbers = csr_array((places, (upper.row.astype(np.int32), upper.col.astype(np.int32))), together.shape)
    return numbers.maximum(numbers.T).tocsr(), upper.data / sample(together, upper.row, upper.col)


def m_step(potentials: Potentials, sums: Expectations, concept: Ints) -> Potentials:
    """The M step: add to each potential the ΔV that maximises A(θ, θ′).

    A word has one neighbour, its concept, so for an emission that gives p(w | c) = n(w, c) / n(c).
    """
    senses = sums.senses + _SENSE_PRIOR
    counts, prior = totals(concept, senses), np.exp(potentials.own)
    expected_own = sums.own_excess.toarray() + np.outer(prior, sums.inverse_sums)
    expected_own[:, 1] += _SENSE_PRIOR * len(concept) * prior / prior.sum()
    expected_pairs = sums.expected_pairs.toarray()
    expected_pairs[:, 1] += _PAIR_PRIOR * np.exp(potentials.pair)
    return Potentials(
        np.log(senses / counts[concept]),
        potentials.own + scaling_step(counts, expected_own),
        potentials.pair + scaling_step(sums.pairs + _PAIR_PRIOR, expected_pairs),
        potentials.numbers,
    )


def scaling_step(observed: Floats, expected: Floats) -> Floats:
    """Return, for each row, the ΔV at which Eq. 1 is flat: observed = Σ_d expected[d] exp(d ΔV).

    The logarithm of the right side is convex in ΔV and nearly straight, so Newton's method is run on that.

    >>> scaling_step(np.array([8.0]), np.array([[0, 0, 0, 1.0]])).round(6).tolist()  # log(8) / 3
    [0.693147]
    """
    change = np.zeros(len(observed))
    columns = np.ascontiguousarray(expected.T)
    for _ in range(_NEWTON_STEPS):
        factor, total, slope = np.exp(change), np.zeros(len(change)), np.zeros(len(change))
        for column in columns[::-1]:  # Horner's rule.
            slope, total = slope * factor + total, total * factor + column
        change += np.log(observed / total) * total / (slope * factor)
    return change
