"""Let units that are spelled alike lend each other evidence."""

import numpy as np

from kb.language.folding import fold
from kb.util.arrays import Floats
from kb.util.sparse import incidence, pattern

GRAM = 5


def spelling_vectors(names: list[str], vectors: Floats) -> Floats:
    """Return, for each name, the mean over its character 5-grams of the mean vector of the names with each.

    So a compound draws on its words, and a derived word on its stem.
    """
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(gram, len(numbers)) for gram in _grams(name)] for name in names]
    grams = pattern(incidence(rows, len(numbers)))
    holders, sizes = grams.sum(axis=0), np.maximum(grams.sum(axis=1), 1)[:, None]
    lone, shared = grams[:, holders == 1], grams[:, holders > 1]
    means = shared.T @ vectors / holders[holders > 1, None]
    result: Floats = (shared @ means + lone.sum(axis=1)[:, None] * vectors) / sizes
    return result


def _grams(name: str) -> list[str]:
    words = [f"<{word}>" for word in fold(name).split()]
    grams = (word[at : at + GRAM] for word in words for at in range(max(len(word) - GRAM, 0) + 1))
    return list(dict.fromkeys(grams))
