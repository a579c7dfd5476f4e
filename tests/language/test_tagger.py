from itertools import pairwise, product

import numpy as np
import pytest

from kb.language.tagger import viterbi, windows
from kb.util.arrays import bounds_of


@pytest.mark.parametrize("seed", range(10))
def test_viterbi_finds_the_best_of_all_sequences(seed):
    random = np.random.default_rng(seed)
    bounds = bounds_of(random.integers(1, 6, 5))
    emitted, transitions = random.integers(-50, 50, (bounds[-1], 3)), random.integers(-50, 50, (3, 3))
    states = viterbi(emitted, transitions, bounds)

    def score(path, start):
        moves = sum(transitions[before, after] for before, after in pairwise(path))
        return moves + sum(emitted[start + place, state] for place, state in enumerate(path))

    for start, end in pairwise(bounds):
        best = max(score(path, start) for path in product(range(3), repeat=end - start))
        assert score(states[start:end], start) == best


def test_windows_stop_at_the_edges_of_sentences():
    found = np.column_stack(windows(np.array([1, 2, 3]), np.array([0, 2, 3]), 0))
    assert found.tolist() == [[0, 0, 1, 2, 0], [0, 1, 2, 0, 0], [0, 0, 3, 0, 0]]
