from itertools import combinations, islice, product

import numpy as np
import pytest

from kb.concepts.em import Batch, e_step, initial_potentials, m_step, scaling_step, train
from kb.concepts.mrf import (
    Field,
    PotentialWeights,
    belief_propagation,
    best_candidates,
    couple,
    draw,
    gibbs_sweep,
)
from kb.util.arrays import bounds_of, ranges
from kb.util.workers import SERIAL

# Concepts 0 to 2 go together, and so do 3 to 5.
# Words 0 to 5 have one sense, and words 6 to 8 one of each topic.
CONCEPT = np.array([0, 1, 2, 3, 4, 5, 0, 3, 1, 4, 2, 5])
SENSES = bounds_of([1] * 6 + [2] * 3)
AMBIGUOUS_SHARE = np.array([0.2, 0.5, 0.6, 0.5, 0.3, 0.4])
"""For each concept, p(its ambiguous word | concept)."""
TRUE_PAIRS = np.kron(np.eye(2), np.ones((3, 3))) * 1.2
LENGTH = 4


def sample_text(sentences, seed):
    """Draw sentences from the known field, exactly. Return them and their hidden concepts."""
    random = np.random.default_rng(seed)
    assignments = np.array(list(product(range(6), repeat=LENGTH)))
    pairs = np.array(list(combinations(range(LENGTH), 2)))
    weights = np.exp(TRUE_PAIRS[assignments[:, pairs[:, 0]], assignments[:, pairs[:, 1]]].sum(axis=1))
    hidden = random.choice(assignments, sentences, p=weights / weights.sum()).ravel()
    word = np.where(random.random(len(hidden)) < AMBIGUOUS_SHARE[hidden], 6 + hidden % 3, hidden)
    sizes = np.diff(SENSES)[word]
    sense = ranges(SENSES[word], sizes)
    edges = (pairs + LENGTH * np.arange(sentences)[:, None, None]).reshape(-1, 2)
    return Batch(
        Field(bounds_of(sizes), CONCEPT[sense], word, edges), sense, np.zeros(len(sense)), seed
    ), hidden


def posterior(potentials, batch):
    scores = potentials.emission[batch.sense] + potentials.own[batch.field.concept]
    return belief_propagation(batch.field, scores, couple(batch.field, potentials.pairs))


def test_training_recovers_a_known_model():
    batches = [sample_text(1000, seed)[0] for seed in (1, 2)]
    rounds = list(islice(train(batches, CONCEPT, PotentialWeights(), SERIAL), 150))
    objective, potentials = [value for value, _ in rounds], rounds[-1][1]
    assert min(np.diff(objective)) > -0.01
    assert objective[-1] > objective[0] + 0.1
    assert np.exp(potentials.emission[6:]) == pytest.approx(AMBIGUOUS_SHARE[CONCEPT[6:]], abs=0.04)
    assert potentials.pairs.toarray() == pytest.approx(TRUE_PAIRS, abs=0.25)  # The prior shrinks them.

    unseen, hidden = sample_text(500, 3)
    chosen = unseen.field.concept[best_candidates(unseen.field, posterior(potentials, unseen))]
    assert np.mean((chosen == hidden)[unseen.field.kind >= 6]) > 0.85


def test_the_sums_equal_a_literal_transcription():
    batch = sample_text(25, 4)[0]
    field = Field(batch.field.bounds, batch.field.concept, batch.field.kind, batch.field.edges[:-9])
    batch = Batch(field, batch.sense, batch.evidence, batch.seed)
    potentials = initial_potentials([batch], CONCEPT)
    sums = e_step(potentials, PotentialWeights(), LENGTH + 1, (batch, couple(field, potentials.numbers)))

    pairs, numbers = potentials.pairs.toarray(), potentials.numbers.toarray()
    scores = potentials.emission[batch.sense] + potentials.own[field.concept]
    couplings, random = couple(field, potentials.pairs), np.random.default_rng(batch.seed)
    beliefs = belief_propagation(field, scores, couplings, 2)
    concept = field.concept[gibbs_sweep(field, scores, couplings, draw(field, beliefs, random), random)]
    seen, expected = np.zeros(len(potentials.pair) + 1), np.zeros((len(potentials.pair) + 1, LENGTH + 1))
    own, likelihood = np.zeros((6, LENGTH + 1)), beliefs @ scores
    for node in range(len(concept)):
        neighbors = [concept[a + b - node] for a, b in field.edges if node in (a, b)]
        weights = np.exp(potentials.own + pairs[:, neighbors].sum(axis=1))
        likelihood += pairs[concept[node], neighbors].sum() - np.log(weights.sum())
        own[:, len(neighbors) + 1] += weights / weights.sum()
        for neighbor in neighbors:
            seen[numbers[concept[node], neighbor]] += 1
            for x in range(6):
                expected[numbers[x, neighbor], len(neighbors) + 1] += weights[x] / weights.sum()

    assert len(potentials.pair) > 3
    assert sums.pairs == pytest.approx(seen[1:])
    assert sums.expected_pairs.toarray() == pytest.approx(expected[1:])
    assert sums.own_excess.toarray() + np.outer(np.exp(potentials.own), sums.inverse_sums) == pytest.approx(
        own
    )
    assert sums.log_likelihood == pytest.approx(likelihood)
    emission = np.exp(m_step(potentials, sums, CONCEPT).emission)
    assert np.bincount(CONCEPT, emission) == pytest.approx(np.ones(6))


def test_the_step_maximises_equation_1():
    random = np.random.default_rng(0)
    observed, expected = np.exp(random.uniform(-3, 9, 200)), np.exp(random.uniform(-9, 5, (200, 22)))
    expected[:, 0], sizes = 0, np.arange(1, 22)

    def bound(change):
        return observed * change - (expected[:, 1:] / sizes * np.exp(np.outer(change, sizes))).sum(axis=1)

    best = scaling_step(observed, expected)
    assert (bound(best) > np.maximum(bound(best - 1e-3), bound(best + 1e-3))).all()
