from itertools import combinations

import numpy as np
import pytest

from kb.chains.linkage import link


def literal_link(table, threshold, limit):
    groups = [[item] for item in range(len(table))]
    while True:
        pairs = [(a, b) for a, b in combinations(groups, 2) if len(a) + len(b) <= limit]
        best = max(pairs, key=lambda pair: table[np.ix_(*pair)].mean(), default=None)
        if best is None or table[np.ix_(*best)].mean() <= threshold:
            return [next(min(group) for group in groups if item in group) for item in range(len(table))]
        groups = [group for group in groups if group not in best] + [best[0] + best[1]]


@pytest.mark.parametrize(("threshold", "limit"), [(0, 99), (1, 99), (0, 4), (-99, 5)])
def test_merging_in_rounds_equals_merging_the_best_pair_each_time(threshold, limit):
    points = np.random.default_rng(0).normal(size=(10, 18, 4))
    tables, thresholds = points @ points.mT, threshold + np.arange(10) / 10
    expected = [literal_link(*each, limit) for each in zip(tables, thresholds, strict=True)]
    assert link(tables, thresholds, limit).tolist() == expected


def test_equal_similarities_fill_groups_up_to_the_limit():
    sizes = np.bincount(link(np.ones((1, 10, 10)), np.array([0.5]), 4)[0])
    assert sorted(sizes[sizes > 0]) == [2, 4, 4]
