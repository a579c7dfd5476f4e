import numpy as np
import pytest

from kb.search.feedback import FeedbackWeights, breadth_of, regularized, with_feedback
from kb.util.arrays import unit_rows
from tests.search.texts import query

EAST, NORTH = np.eye(2, dtype=np.float32)
WEIGHTS = FeedbackWeights()


def test_a_text_without_the_words_is_a_hit_only_if_its_profile_is_near_and_it_is_allowed():
    lexical, profiles = np.array([1.0, 0, 0, -1]), np.array([EAST, EAST, NORTH, EAST])
    worded, near, far, barred = with_feedback(lexical, profiles, EAST, 0.5, WEIGHTS)
    assert worded > near > far == barred == 0


def test_feedback_lifts_a_text_that_is_like_the_best_as_far_as_the_query_is_broad():
    lexical, profiles = np.array([1, 0.6, 0.5]), np.array([NORTH, -NORTH, NORTH])
    assert with_feedback(lexical, profiles, EAST, 1, WEIGHTS).argmin() == 1
    assert with_feedback(lexical, profiles, EAST, 0.01, WEIGHTS).argmin() == 2


def test_a_query_is_narrow_if_one_match_stands_out_or_it_asks_for_a_name():
    even, topic = np.linspace(1, 0.5, 200), query("heat transfer in laminar boundary layers")
    assert breadth_of(topic, even, WEIGHTS) == 1
    assert breadth_of(topic, np.append(5, even), WEIGHTS) == 0
    assert breadth_of(query("the director of the film about Marie Curie"), even, WEIGHTS) == 0


def test_smoothing_shares_scores_among_neighbours_only():
    profiles = unit_rows(np.array([EAST, EAST, NORTH]))
    assert regularized(np.array([0.9, 0.1, 0.4]), profiles, 0.25) == pytest.approx([0.7, 0.3, 0.4])
