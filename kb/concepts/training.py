"""Train the potentials on raw text: EM, with improved iterative scaling on the pseudo-likelihood (Eq. 1)."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from operator import add

import numpy as np
from scipy.sparse import csr_array, triu

from kb.concepts.expectation import Batch, Expectations, Potentials, expect
from kb.concepts.mrf import Couplings, Trust, couple, draw, normalized
from kb.util.arrays import Floats, Ints
from kb.util.sparse import sample, strongest, tally, totals
from kb.util.workers import Workers

MOST_PARTNERS = 16
"""How many concepts one concept can have a potential with. The time of a round is in proportion to it."""

_LEAST_COOCCURRENCES = 3
_SENSE_PRIOR = 0.1
"""Each sense counts as seen this often alone, so that none becomes impossible."""
_PAIR_PRIOR = 4.0
"""The strength of the prior V(a, b) − exp V(a, b), which holds a pair with little evidence near 0."""
_STARTING_SHARE = 0.5
"""Of a pair's mutual information. A node's neighbours repeat each other's news, so all of it is too much."""
_NEWTON_STEPS = 5


def train(
    batches: Sequence[Batch], concept: Ints, trust: Trust, workers: Workers
) -> Iterator[tuple[float, Potentials]]:
    """Yield, round after round, the pseudo-log-likelihood per word, and the potentials that improve on it.

    `concept` is each sense's concept. The batches hold at least one node.
    """
    nodes = sum(len(batch.field.kind) for batch in batches)
    sizes = 2 + max(int(np.bincount(batch.field.edges.ravel()).max(initial=0)) for batch in batches)
    potentials = starting_potentials(batches, concept)
    numbered = workers.map(partial(couple, potentials=potentials.numbers), (batch.field for batch in batches))
    tasks = list(zip(batches, numbered, strict=True))
    while True:
        sums = reduce(_add, workers.map(partial(_expect, potentials, trust, sizes), tasks))
        potentials = maximize(potentials, sums, concept)
        yield sums.log_likelihood / nodes, potentials


def starting_potentials(batches: Sequence[Batch], concept: Ints) -> Potentials:
    """Start from the senses that the evidence alone suggests, and choose the pairs that get a potential."""
    concepts = int(concept.max()) + 1
    senses, drawn = np.full(len(concept), _SENSE_PRIOR), []
    for batch in batches:
        posterior = normalized(batch.field, batch.evidence)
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
    """Number the pairs that are among each other's most strongly associated, and give their information."""
    seen = together.sum(axis=1).astype(np.float64)
    pairs = together.tocoo()
    chance = seen[pairs.row] * seen[pairs.col] / max(seen.sum(), 1)
    information = np.log((pairs.data + _PAIR_PRIOR) / (chance + _PAIR_PRIOR))
    kept = (pairs.data >= _LEAST_COOCCURRENCES) & (information > 0)
    scores = csr_array(((pairs.data * information)[kept], (pairs.row[kept], pairs.col[kept])), together.shape)
    best = strongest(scores, MOST_PARTNERS)
    upper = triu(best.minimum(best.T)).tocoo()
    places = np.arange(1, upper.nnz + 1, dtype=np.int32)
    numbers = csr_array((places, (upper.row.astype(np.int32), upper.col.astype(np.int32))), together.shape)
    return numbers.maximum(numbers.T).tocsr(), upper.data / sample(together, upper.row, upper.col)


def maximize(potentials: Potentials, sums: Expectations, concept: Ints) -> Potentials:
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


def _expect(potentials: Potentials, trust: Trust, sizes: int, task: tuple[Batch, Couplings]) -> Expectations:
    return expect(potentials, trust, sizes, *task)


def _add(first: Expectations, second: Expectations) -> Expectations:
    return Expectations._make(map(add, first, second))
