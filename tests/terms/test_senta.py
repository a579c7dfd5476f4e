from collections import Counter

import numpy as np
import pytest

from kb.terms.patterns import LONGEST_COMPOUND, Role
from kb.terms.senta import Nominals, count_sequences, select_compounds
from kb.terms.spans import PhraseMatcher, Spans, claim
from kb.util.arrays import bounds_of
from kb.util.numbering import hash_words


def literal_senta(sentences, minimum):
    """Mutual expectation and LocalMaxs, word for word, over sentences of nouns."""
    f = Counter(
        tuple(words[start : start + size])
        for words in sentences
        for size in range(1, LONGEST_COMPOUND + 1)
        for start in range(len(words) - size + 1)
    )
    ne = {w: f[w] / ((f[w[:-1]] + f[w[1:]]) / 2) for w in f if len(w) > 1 and f[w] >= minimum}
    me = {w: f[w] * ne[w] for w in ne}
    return [
        w
        for w in me
        if all(me[w] >= me.get(part, 0) for part in (w[:-1], w[1:]))
        and all(me[w] > me[v] for v in me if w in (v[:-1], v[1:]) and 2 * f[v] >= f[w])
        and (ne[w] >= 0.04 or me[w] >= 1 or f[w] >= 0.2 * min(f[w[:-1]], f[w[1:]]))
    ]


@pytest.mark.parametrize("seed", range(8))
def test_senta_equals_its_literal_transcription(seed):
    random = np.random.default_rng(seed)
    phrases = [random.integers(0, 25, random.integers(1, 5)).tolist() for _ in range(40)]
    sentences = [[word for at in random.integers(0, 40, 2) for word in phrases[at]] for _ in range(150)]
    hashes = hash_words(map(str, range(25)))

    def shard(part):
        word = np.concatenate(part)
        return Nominals(
            word, hashes, np.full(len(word), Role.NOUN, np.int8), bounds_of(list(map(len, part))), "N+"
        )

    found = select_compounds([count_sequences(shard(sentences[at::2])) for at in (0, 1)], 3)
    expected = literal_senta(sentences, 3)
    assert expected
    assert found.tolist() == sorted(PhraseMatcher([hashes[list(words)] for words in expected]).hashes)


def test_overlapping_spans_are_claimed_from_the_left():
    taken = np.zeros(10, bool)
    taken[7] = True
    assert sorted(claim(Spans(np.array([0, 1, 2, 3, 6, 8]), 2), taken)) == [0, 2, 5]
    assert np.flatnonzero(~taken).tolist() == [4, 5, 6]
