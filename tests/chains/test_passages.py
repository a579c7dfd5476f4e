import numpy as np
import pytest

from kb.chains.passages import cut_passages
from kb.util.arrays import bounds_of, run_sums


@pytest.mark.parametrize("seed", range(10))
def test_passages_keep_within_their_texts_and_the_limit(seed):
    random = np.random.default_rng(seed)
    text_bounds = bounds_of(random.integers(0, 40, 8))
    lengths = random.choice([3, 10, 25, 130], text_bounds[-1], p=[0.3, 0.4, 0.28, 0.02])
    sentence = np.arange(len(lengths)).repeat(3)
    bounds = cut_passages(sentence, random.integers(0, 30, len(sentence)), lengths, text_bounds, 100)
    assert set(text_bounds) <= set(bounds)
    assert ((run_sums(lengths, bounds) <= 100) | (np.diff(bounds) == 1)).all()


def test_the_cuts_fall_where_the_words_change():
    topic = np.repeat([0, 1, 2], [5, 8, 4])
    bounds = cut_passages(np.arange(17), topic, np.full(17, 10), np.array([0, 17]), 100)
    assert bounds.tolist() == [0, 5, 13, 17]


def test_no_sentences_give_no_passages():
    nothing = np.zeros(0, int)
    assert cut_passages(nothing, nothing, nothing, np.array([0, 0]), 100).tolist() == [0]
