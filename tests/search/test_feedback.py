import numpy as np
import pytest

from kb.search.feedback import FULL_QUERY, blend, regularized, rocchio
from kb.util.arrays import unit_rows

EAST, NORTH = np.eye(2, dtype=np.float32)


def test_a_text_without_the_words_is_a_hit_only_if_its_profile_is_near():
    worded, near, far = blend(np.array([1.0, 0, 0]), np.array([EAST, EAST, NORTH]), EAST, FULL_QUERY)
    assert worded > near > far == 0


def test_profiles_decide_between_close_matches_of_a_long_query_only():
    lexical, profiles = np.array([1, 1, 1, 1, 0.8]), np.array([NORTH] * 4 + [EAST])
    assert blend(lexical, profiles, EAST, FULL_QUERY).argmax() == 4
    assert blend(lexical, profiles, EAST, 1).argmin() == 4


def test_a_match_that_stands_out_stays_first_without_a_profile():
    assert blend(np.array([1, 0.2]), np.array([0 * EAST, EAST]), EAST, FULL_QUERY).argmax() == 0


def test_feedback_turns_the_query_towards_the_best_text():
    east, north = rocchio(EAST, np.array([1, 0.01]), np.array([NORTH, -NORTH]))
    assert north > east > 0


def test_smoothing_shares_scores_among_neighbours_only():
    profiles = unit_rows(np.array([EAST, EAST, NORTH]))
    assert regularized(np.array([0.9, 0.1, 0.4]), profiles, 0.25) == pytest.approx([0.7, 0.3, 0.4])
