from math import log

import numpy as np
import pytest

from kb.settings import Measure
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.measures import compare, lin, node_similarity
from kb.taxonomy.probability import build_hierarchy
from kb.util.sparse import incidence
from tests.taxonomy import literal
from tests.taxonomy.samples import random_clusters, random_tree, rows_of, senses_of

MEASURES = [measure for measure in Measure if measure != Measure.DISTRIBUTIONAL]


def test_hill_and_coast_score_as_in_lin_1998():
    assert lin(0.0000189, 0.0000216, 0.00176) == pytest.approx(0.59, abs=0.005)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        (Measure.LIN, 2 * log(4 / 8) / (log(2 / 8) + log(3 / 8))),
        (Measure.RESNIK, -log(4 / 8)),
        (Measure.JCN, 1 / (1 + 2 * log(4 / 8) - log(2 / 8) - log(3 / 8))),
        (Measure.LCH, -log(3 / (2 * 3))),
        (Measure.WUP, 2 * 2 / (3 + 3)),
        (Measure.PATH, 1 / 3),
    ],
)
def test_two_sibling_clusters(measure, expected):
    members = incidence([[0, 1], [1, 2, 3], [4, 5, 6, 7]], 8)
    hierarchy = build_hierarchy(members, np.array([3, 3, 4, 4, NO_NODE]))
    assert node_similarity(hierarchy, np.array(0), np.array(1), measure) == pytest.approx(expected)


@pytest.mark.parametrize("measure", MEASURES)
def test_the_root_of_a_one_cluster_taxonomy_with_itself(measure):
    hierarchy = build_hierarchy(incidence([[0, 1]], 2), np.array([NO_NODE]))
    score = node_similarity(hierarchy, np.array([0]), np.array([0]), measure)
    assert score.tolist() == [{Measure.RESNIK: 0, Measure.LCH: log(2)}.get(measure, 1)]


@pytest.mark.parametrize("seed", range(6))
def test_words_score_as_their_best_senses_under_equation_12(seed):
    members, parent = random_clusters(seed), random_tree(seed)
    clusters, senses = rows_of(members), rows_of(members.T.tocsr())
    first, second = np.indices((24, 24)).reshape(2, -1)
    found = compare(senses_of(members, build_hierarchy(members, parent)), first, second, Measure.LIN)
    for one, other, score, ancestor, *nodes in zip(first, second, *found, strict=True):
        scores = {(a, b): literal.lin(clusters, parent, a, b) for a in senses[one] for b in senses[other]}
        if scores:
            assert score == pytest.approx(max(scores.values())) == scores[tuple(nodes)]
            assert 0 <= score <= 1
            assert ancestor == literal.common_ancestor(parent, *nodes)
        else:
            assert np.isnan(score)
            assert [ancestor, *nodes] == [NO_NODE] * 3


@pytest.mark.parametrize("pairs", [0, 2])
def test_units_without_senses_need_no_tree(pairs):
    none, rows = np.zeros(0, np.int64), np.zeros(pairs, np.int64)
    senses = senses_of(incidence([], 1), Hierarchy(none, np.zeros(0), none, 0))
    assert np.isnan(compare(senses, rows, rows, Measure.LIN).score).tolist() == [True] * pairs
