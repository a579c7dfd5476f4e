from statistics import mean

import numpy as np
import pytest

from kb.taxonomy.linkage import average_link, centre_link, complete_link, least_similarities
from kb.util.arrays import unit_rows
from kb.util.sparse import incidence
from tests.taxonomy import literal
from tests.taxonomy.samples import random_clusters, rows_of


def merges_of(parent):
    clusters = range((len(parent) + 1) // 2)
    return {
        frozenset(cluster for cluster in clusters if node in literal.ancestors(parent, cluster))
        for node in range(len(clusters), len(parent))
    }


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
def test_merging_in_rounds_equals_merging_one_pair_at_a_time(seed):
    centres, matrix = similarity_of(seed, 14)
    alone = [[number] for number in range(14)]
    expected = literal.merges(alone, lambda *pair: mean(literal.pair_similarities(matrix, *pair)))
    assert merges_of(centre_link(centres)) == expected


@pytest.mark.parametrize("size", [1, 2, 7])
@pytest.mark.parametrize("make", [np.eye, np.ones, np.zeros])
def test_equidistant_clusters_give_a_binary_tree(size, make):
    matrix = make(size) * np.ones((size, size))
    members = incidence([[number] for number in range(size)], size)
    for parent in centre_link(matrix), average_link(members, matrix), complete_link(matrix.copy()):
        assert np.bincount(parent + 1, minlength=2 * size).tolist() == [1] + [0] * size + [2] * (size - 1)
        assert (parent[:-1] > np.arange(len(parent) - 1)).all()
