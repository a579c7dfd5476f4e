from itertools import combinations, product

import numpy as np
import pytest
from scipy.sparse import csr_array

from kb.concepts.mrf import (
    Field,
    belief_propagation,
    best_candidates,
    couple,
    draw,
    gibbs_sweep,
    iterated_conditional_modes,
)
from kb.util.arrays import bounds_of

CONCEPTS = 6
TREE = [(0, 1), (1, 2), (3, 1), (3, 4)]
CLIQUE = list(combinations(range(5), 2))


def random_field(seed, edges, strength):
    """Return five nodes of four kinds, their candidates' scores, and potentials for half the pairs."""
    random = np.random.default_rng(seed)
    kinds = [random.integers(CONCEPTS, size=size) for size in (1, 2, 3, 3)]
    kind = random.integers(len(kinds), size=5)
    candidates = [kinds[k] for k in kind]
    field = Field(bounds_of(list(map(len, candidates))), np.concatenate(candidates), kind, np.array(edges))
    upper = np.triu(random.normal(0, strength, (CONCEPTS,) * 2) * (random.random((CONCEPTS,) * 2) < 0.5))
    return field, random.normal(size=len(field.concept)), upper + np.triu(upper, 1).T


def energy(field, scores, pairs, chosen):
    concept = field.concept[list(chosen)]
    return scores[list(chosen)].sum() + sum(pairs[concept[i], concept[j]] for i, j in field.edges)


def enumerate_all(field, scores, pairs):
    """Return each candidate's exact probability, and the highest energy."""
    assignments = list(product(*map(range, field.bounds, field.bounds[1:])))
    energies = np.array([energy(field, scores, pairs, chosen) for chosen in assignments])
    exact = np.zeros(len(scores))
    for chosen, weight in zip(assignments, np.exp(energies), strict=True):
        exact[list(chosen)] += weight
    return exact / np.exp(energies).sum(), energies.max()


@pytest.mark.parametrize(("edges", "strength", "error"), [(TREE, 2, 1e-9), (CLIQUE, 0.25, 0.03)])
def test_marginals_are_exact_on_trees_and_close_on_cliques(edges, strength, error):
    for seed in range(30):
        field, scores, pairs = random_field(seed, edges, strength)
        found = belief_propagation(field, scores, couple(field, csr_array(pairs)))
        assert found == pytest.approx(enumerate_all(field, scores, pairs)[0], abs=error)


def test_decoding_nearly_always_finds_the_likeliest_assignment():
    exact = 0
    for seed in range(60):
        field, scores, pairs = random_field(seed, CLIQUE, 0.7)
        couplings = couple(field, csr_array(pairs))
        start = best_candidates(field, belief_propagation(field, scores, couplings))
        reached = energy(field, scores, pairs, iterated_conditional_modes(field, scores, couplings, start))
        assert reached >= energy(field, scores, pairs, start) - 1e-12
        exact += reached == pytest.approx(enumerate_all(field, scores, pairs)[1])
    assert exact >= 57


def test_gibbs_sweeps_draw_from_the_field():
    field, scores, pairs = random_field(1, CLIQUE, 1)
    copies, size, random = 2000, len(scores), np.random.default_rng(0)
    many = Field(
        bounds_of(np.tile(np.diff(field.bounds), copies)),
        np.tile(field.concept, copies),
        np.tile(field.kind, copies),
        (field.edges + 5 * np.arange(copies)[:, None, None]).reshape(-1, 2),
    )
    couplings, tiled = couple(many, csr_array(pairs)), np.tile(scores, copies)
    chosen = draw(many, belief_propagation(many, tiled, couplings, 0), random)
    for _ in range(15):
        chosen = gibbs_sweep(many, tiled, couplings, chosen, random)
    shares = np.bincount(chosen % size, minlength=size) / copies
    assert shares == pytest.approx(enumerate_all(field, scores, pairs)[0], abs=0.04)


def test_without_potentials_each_node_stands_alone():
    field = Field(np.array([0, 2, 3]), np.array([0, 1, 2]), np.array([0, 1]), np.array([[0, 1]]))
    found = belief_propagation(field, np.log([1, 3, 9]), couple(field, csr_array((3, 3))))
    assert found == pytest.approx([1 / 4, 3 / 4, 1])
