"""The E step: the sums over one batch of sentences that Eq. 1 needs.

Eq. 1 averages over whole assignments c ~ p(c | w, g). As in Chalmond's Gibbsian EM, the terms that
need a whole assignment are taken from a drawn one. The terms of one node use its posterior.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array

from kb.concepts.mrf import Couplings, Field, Trust, draw, marginals, redraw
from kb.util.arrays import Floats, Ints, run_sums
from kb.util.sparse import sample, totals

_SWEEPS = 2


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


def expect(
    potentials: Potentials, trust: Trust, sizes: int, batch: Batch, numbered: Couplings
) -> Expectations:
    """Return the batch's sums under these potentials. `numbered` couples it by their `numbers`."""
    field, random = batch.field, np.random.default_rng(batch.seed)
    alone = potentials.emission[batch.sense] + potentials.own[field.concept]
    scores = batch.evidence + trust.senses * alone
    couplings = numbered._replace(potential=trust.pairs * potentials.pair[numbered.potential.astype(int) - 1])
    posterior = marginals(field, scores, couplings, _SWEEPS)
    concept = field.concept[redraw(field, scores, couplings, draw(field, posterior, random), random)]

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
    """Sum p(· | neighbours) over nodes with these concepts, one size of neighbourhood at a time."""
    prior = np.exp(potentials.own)
    paired = np.flatnonzero(np.diff(potentials.numbers.indptr))
    partners, whole = potentials.numbers[:, paired], prior.sum()
    pairs, own = np.zeros((len(potentials.pair), sizes)), np.zeros((len(paired), sizes))
    inverse_sums, log_sums = np.zeros(sizes), 0.0
    for neighbors in field.neighborhoods:
        nodes, degree = neighbors.shape
        # One term for each node, neighbour, and concept that has a potential with that neighbour's.
        rows = partners[concept.take(neighbors).ravel()]
        bounds = rows.indptr[np.arange(nodes + 1) * degree]
        terms = csr_array((rows.data, rows.indices, bounds), (nodes, len(paired))).tocsc()
        pairs[:, degree + 1], own[:, degree + 1], sums = _sum_terms(
            terms, potentials.pair, prior[paired], whole
        )
        inverse_sums[degree + 1] = (1 / sums).sum()
        log_sums += np.log(sums).sum()
    place, columns = own.nonzero()
    excess = csr_array((own[place, columns], (paired[place], columns)), (len(prior), sizes))
    return csr_array(pairs), excess, inverse_sums, log_sums


def _sum_terms(terms: csc_array, pair: Floats, prior: Floats, whole: float) -> tuple[Floats, Floats, Floats]:
    """Return each pair's expected count, each concept's excess and each node's Z.

    `terms` is nodes × concepts, with a repeated entry for each neighbour: the number of their pair. A slot
    is the terms of one node and concept. `whole` is the Z of a node with no terms.
    """
    opens = np.ones(terms.nnz + 1, bool)
    np.not_equal(terms.indices[1:], terms.indices[:-1], out=opens[1:-1])
    opens[terms.indptr] = True
    slots, starts = np.cumsum(opens) - 1, np.flatnonzero(opens[:-1])
    slot, bounds = slots[:-1], slots.take(terms.indptr)
    number, node = terms.data.astype(np.intp) - 1, terms.indices.take(starts).astype(np.intp)
    alone = prior.repeat(np.diff(bounds))
    weight = alone * np.exp(totals(slot, pair.take(number)))
    excess = weight - alone
    sums = whole + totals(node, excess, terms.shape[0])
    inverse = (1 / sums).take(node)
    expected = totals(number, (weight * inverse).take(slot), len(pair))
    return expected, run_sums(excess * inverse, bounds, np.float64).view(np.float64), sums
