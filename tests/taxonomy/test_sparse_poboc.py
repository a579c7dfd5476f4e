import numpy as np
import pytest

from kb.taxonomy.neighbors import NEIGHBORS, nearest_vectors
from kb.taxonomy.sparse_poboc import (
    LEAST_GAIN,
    SENSE_STEPS,
    assign,
    cluster_centres,
    find_poles,
    near_clusters,
)
from kb.util.arrays import unit_rows
from tests.taxonomy.samples import rows_of

GROUPS, SIZE = 12, 8
LAST = GROUPS * SIZE


def cluster(last, frequency=100):
    """Cluster tight groups along the axes, and one more unit."""
    noise = np.random.default_rng(0).standard_normal((LAST, GROUPS)) / 30
    vectors = unit_rows(np.vstack([np.eye(GROUPS).repeat(SIZE, axis=0) + noise, last]))
    frequencies = np.array([100] * LAST + [frequency])
    poles = find_poles(vectors, nearest_vectors(vectors, NEIGHBORS), frequencies)
    return vectors, poles, assign(vectors, poles, frequencies)


def test_groups_become_clusters_and_a_unit_with_no_evidence_joins_none():
    _, _, members = cluster(np.zeros(GROUPS))
    assert sorted(rows_of(members)) == np.arange(LAST).reshape(GROUPS, SIZE).tolist()


@pytest.mark.parametrize(("frequency", "senses"), [(100, 2), (2, 1)])
def test_a_unit_between_two_groups_has_both_senses_if_it_is_frequent(frequency, senses):
    _, _, members = cluster(np.arange(GROUPS) < 2, frequency)
    assert members[:, [LAST]].nnz == senses


def test_a_hub_is_not_in_every_cluster():
    _, _, members = cluster(np.ones(GROUPS))
    assert members[:, [LAST]].nnz == len(SENSE_STEPS) + 1


def test_membership_is_the_mean_similarity_to_the_pole():
    vectors, poles, members = cluster(np.arange(GROUPS) < 2)
    for number, (pole, units) in enumerate(zip(rows_of(poles), rows_of(members), strict=True)):
        assert set(pole) <= set(units)
        assert members.toarray()[number, units] == pytest.approx(
            (vectors[units] @ vectors[pole].T).mean(axis=1)
        )


def test_near_clusters_are_the_similar_ones_that_a_unit_is_not_in():
    vectors, _, members = cluster(np.arange(GROUPS) < 3, frequency=2)
    frequency = np.full(len(vectors), 100)
    cosines = cluster_centres(members, vectors, frequency) @ vectors.T
    expected = cosines * (cosines >= LEAST_GAIN) * (members.toarray() == 0)
    assert near_clusters(members, vectors, frequency).toarray() == pytest.approx(expected)
    assert np.count_nonzero(expected[:, LAST]) == 2
