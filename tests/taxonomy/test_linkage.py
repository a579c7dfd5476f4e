from statistics import mean

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage

from kb.taxonomy.linkage import average_link, complete_link, least_similarities, ward_link
from kb.util.arrays import unit_rows
from kb.util.sparse import incidence
from tests.taxonomy import literal
from tests.taxonomy.samples import random_clusters, rows_of


def under(parent, node):
    return frozenset(
        leaf for leaf in range((len(parent) + 1) // 2) if node in literal.ancestors(parent, leaf)
    )


def merges_of(parent):
    return {under(parent, node) for node in range((len(parent) + 1) // 2, len(parent))}


def similarity_of(seed, size):
    vectors = unit_rows(np.random.default_rng(seed).standard_normal((size, 5)))
    return vectors, vectors @ vectors.T


@pytest.mark.parametrize("seed", range(12))
def test_average_link_equals_equation_11_over_distinct_words(seed):
    members, (_, matrix) = random_clusters(seed), similarity_of(seed, 24)
    expected = literal.merges(rows_of(members), lambda *pair: mean(literal.pair_similarities(matrix, *pair)))
    assert merges_of(average_link(members, matrix)) == expected


@pytest.mark.parametrize("seed", range(12))
def test_complete_link_merges_by_the_least_similar_words(seed):
    groups = np.array_split(np.random.default_rng(seed).permutation(24), 9)
    members, (_, matrix) = incidence([group.tolist() for group in groups], 24), similarity_of(seed, 24)
    expected = literal.merges(rows_of(members), lambda *pair: min(literal.pair_similarities(matrix, *pair)))
    assert merges_of(complete_link(least_similarities(members, matrix))) == expected


@pytest.mark.parametrize("seed", range(12))
def test_ward_with_weights_equals_scipys_with_repeated_points(seed):
    points, weights = similarity_of(seed, 14)[0], np.random.default_rng(seed).integers(1, 4, 14)
    owner, parent = np.arange(14).repeat(weights), ward_link(points, weights)
    groups = [frozenset([cluster]) for cluster in owner.tolist()]
    for first, second, *_ in linkage(points[owner], "ward").astype(int):
        groups.append(groups[first] | groups[second])
    assert [under(parent, node) for node in range(14, 27)] == groups[-13:]


@pytest.mark.parametrize("size", [1, 2, 7])
@pytest.mark.parametrize("make", [np.eye, np.ones, np.zeros])
def test_equidistant_clusters_give_a_binary_tree(size, make):
    matrix = make(size) * np.ones((size, size))
    members = incidence([[number] for number in range(size)], size)
    for parent in (
        ward_link(matrix, np.ones(size)),
        average_link(members, matrix),
        complete_link(matrix.copy()),
    ):
        assert np.bincount(parent + 1, minlength=2 * size).tolist() == [1] + [0] * size + [2] * (size - 1)
        assert (parent[:-1] > np.arange(len(parent) - 1)).all()
