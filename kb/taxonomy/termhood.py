"""How characteristic of its corpus a unit is, with no other corpus to compare."""

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import Floats, unit_rows
from kb.util.sparse import pattern

SPREAD = 0.45
NAME_WEIGHT = 0.7
"""A name is bursty and focused by its nature, which says less of the corpus."""
_FLOOR = 0.01
"""Keeps the order of frequency where there are too few passages for the other evidence."""


def termhood(names: list[str], passages: csr_array, topic_vectors: Floats) -> Floats:
    """Return √(burstiness × focus) × passages^0.45 for each unit, scaled so that the greatest is 1.

    A term is repeated where it occurs, and occurs in passages on one subject. A word that is merely
    frequent is neither. `passages` holds the counts of passages × units.
    """
    holding = pattern(passages)
    spread = holding.sum(axis=0).astype(np.float64)
    count = max(passages.shape[0], 1)
    by_chance = count * -np.expm1(-passages.sum(axis=0) / count)
    burstiness = np.log((by_chance + 1) / (spread + 1)).clip(0)
    focus = _focus(holding, spread, topic_vectors)
    score = np.sqrt((burstiness + _FLOOR) * (focus + _FLOOR)) * (spread + 1) ** SPREAD
    score *= np.where([name[:1].isupper() for name in names], NAME_WEIGHT, 1)
    scaled: Floats = score / score.max()
    return scaled


def _focus(holding: csr_array, spread: Floats, topic_vectors: Floats) -> Floats:
    """Return the mean cosine over the pairs of passages that hold each unit, or 0 if it is below that."""
    rarity = np.log((holding.shape[0] + 1) / (spread + 1)).astype(np.float32)
    subjects = unit_rows(holding @ (topic_vectors * rarity[:, None]))
    subjects = unit_rows(subjects - subjects.sum(axis=0) / max(len(subjects), 1))
    sums = holding.T @ subjects
    focus: Floats = (np.vecdot(sums, sums) - spread) / np.maximum(spread * (spread - 1), 1)
    return focus.clip(0)
