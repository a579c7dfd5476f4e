from itertools import accumulate, combinations, pairwise

import numpy as np
import pytest

from kb.chains.segmentation import WINDOW, best_cuts
from tests.sample import TOPICS, text_about


def test_the_best_cuts_are_those_of_an_exhaustive_search():
    for seed in range(20):
        scores = np.random.default_rng(seed).normal(size=(8, 8))
        choices = [list(cuts) for count in range(7) for cuts in combinations(range(1, 7), count)]
        totals = [sum(scores[pair] for pair in pairwise([0, *cuts, 7])) for cuts in choices]
        assert best_cuts(scores) == choices[np.argmax(totals)]


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize(
    "plan",
    [
        [("court", 12)],
        [("court", 4), ("football", 4)],
        [("money", 8), ("court", 5), ("river", 15), ("football", 6)],
        [("court", 25), ("river", 20), ("football", 30)] * 4,
        [("court", 2 * WINDOW + 9), ("football", 10)],
    ],
    ids=["one", "short", "uneven", "many windows", "longer than a window"],
)
def test_segments_are_the_topics_of_the_text(built, method, plan):
    parts = [text_about(topic, seed, sentences) for seed, (topic, sentences) in enumerate(plan, 100)]
    segments = next(built.read([" ".join(parts)], method=method)).segments()
    starts = accumulate((len(part) + 1 for part in parts), initial=0)
    assert [(each.start, each.end) for each in segments] == [(a, b - 1) for a, b in pairwise(starts)]
    for segment, (topic, _) in zip(segments, plan, strict=True):
        assert set(segment.label.split(", ")) <= set(TOPICS[topic])


def test_a_segment_without_terms_is_labelled_by_its_opening(built):
    assert [segment.label for segment in built.segment("They did not go.")] == ["They did not go."]
