"""How characteristic of its corpus a unit is:

    termhood = keyness × √(burstiness × focus) × (passages + 10)^0.7

A term is commoner here than in general language, is repeated where it occurs, and occurs in passages on one
subject. A word that is merely frequent is none of these.
"""

import re

import numpy as np
from scipy.sparse import csr_array

from kb.terms.vocabulary import Vocabulary
from kb.util.arrays import Floats, unit_rows
from kb.util.sparse import pattern

_SPREAD, _FEW_PASSAGES = 0.7, 10
"""Among units that are in few passages, keyness decides."""
_WORD_LIMIT, _NAME_LIMIT, _SYMBOL_LIMIT = 100, 20, 10
"""Keyness saturates at these. Any name or symbol is rare in general language, which says little of it."""
_ACRONYM = re.compile(r"[A-Z].?[A-Z]")
_SYMBOL = re.compile(r"[\d_]|[a-z][A-Z]|^[A-Za-z]{1,2}$|^.[A-Z].$")
_FLOOR = 0.1
"""For where there are too few passages to show burstiness or focus."""


def termhood(vocabulary: Vocabulary, passages: csr_array, topic_vectors: Floats) -> Floats:
    """Return each unit's termhood, of which the greatest is 1. `passages` counts passages × units."""
    holding = pattern(passages)
    spread = holding.sum(axis=0).astype(np.float64)
    count = max(passages.shape[0], 1)
    by_chance = count * -np.expm1(-passages.sum(axis=0) / count)
    burstiness = np.log((by_chance + 1) / (spread + 1)).clip(0)
    focus = _focus(holding, spread, topic_vectors)
    limit = np.array(list(map(_limit, vocabulary.names, vocabulary.is_name)))
    keyness = 1 / (1 / vocabulary.keyness + 1 / limit)
    score = keyness * np.sqrt((burstiness + _FLOOR) * (focus + _FLOOR)) * (spread + _FEW_PASSAGES) ** _SPREAD
    scaled: Floats = score / score.max()
    return scaled


def _limit(name: str, is_name: bool) -> int:
    if _SYMBOL.search(name):
        return _SYMBOL_LIMIT
    return _NAME_LIMIT if is_name or _ACRONYM.search(name) else _WORD_LIMIT


def _focus(holding: csr_array, spread: Floats, topic_vectors: Floats) -> Floats:
    """Return the mean cosine over the pairs of passages that hold each unit, or 0 if it is below that."""
    rarity = np.log((holding.shape[0] + 1) / (spread + 1)).astype(np.float32)
    subjects = unit_rows(holding @ (topic_vectors * rarity[:, None]))
    subjects = unit_rows(subjects - subjects.sum(axis=0) / max(len(subjects), 1))
    sums = holding.T @ subjects
    focus: Floats = (np.vecdot(sums, sums) - spread) / np.maximum(spread * (spread - 1), 1)
    return focus.clip(0)
