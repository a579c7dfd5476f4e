"""How well two members of a text would sit in one chain.

They must be alike in meaning, which the base and their spelling tell, and belong to one thread of the text,
which their sentences tell. Sharing a sentence is no reason to chain two terms, so the thread only vetoes.
"""

from typing import NamedTuple

import numpy as np

from kb.chains.spelling import spelled_alike
from kb.util.arrays import Floats, Ints, unit_rows

MEANING, KIND, SPELLING = 0.45, 0.45, 1.0
"""The weights of the distributional similarity, of being one kind of thing, and of shared letters."""
CHANCE_SPELLING = 0.15
"""Unrelated words often share this much, such as an ending."""
NAMES, MIXED = 0.13, -0.11
"""Added for two proper names, and for a name with a common noun."""
SENSE = 0.2
"""A term's vectors blur its senses, so where a text uses several, each draws the terms near its cluster."""
HUB = 0.14
"""Terms that are near many others lose this much of that nearness, or they would gather everything."""
SAME_THREAD, VETO = 0.5, 0.8
"""Two threads less alike than the first cost the second times the shortfall."""
FEW_SENTENCES = 6
"""In a text this short the threads are mostly chance, and the veto has half its weight."""
_FIRST_STEP = 0.3
"""The first step counts too: in a pair of sentences, the second only leads back."""


class Members(NamedTuple):
    """A stack of texts, by their terms in one sense each. Zeros pad the texts to one shape."""

    sizes: Ints
    """For each text, its number of members."""
    sentences: Ints
    terms: list[str]
    """All the texts' rows, one after another."""
    vectors: Floats
    kind_vectors: Floats
    topics: Floats
    centres: Floats
    """The centre of the member's cluster where its term has another sense in the text too, or else zeros."""
    rarity: Floats
    proper: Floats
    """1 for a name, 0 for a common noun."""
    occurs: Floats
    """Texts × members × sentences: 1 where the sentence has the member."""


def relatedness(members: Members) -> Floats:
    """Return a symmetric table for each text. Its diagonal and its padding have no meaning."""
    alike = np.concatenate([MEANING**0.5 * members.vectors, KIND**0.5 * members.kind_vectors], axis=2)
    tables: Floats = alike @ alike.mT
    near = np.maximum(tables, 0)
    own = MIXED * members.proper - HUB * np.sqrt(np.vecdot(near, near) / members.sizes[:, None], dtype="f4")
    half = SENSE * members.centres @ members.topics.mT + own[:, :, None]
    half += (NAMES / 2 - MIXED) * members.proper[:, :, None] * members.proper[:, None]
    texts, width = own.shape
    first, second, cosine = spelled_alike(members.terms, np.arange(texts).repeat(width))
    half[first // width, first % width, second % width] += SPELLING * np.maximum(cosine - CHANCE_SPELLING, 0)
    tables += half + half.mT
    threads = _threads(members)
    veto = (VETO * members.sentences / (members.sentences + FEW_SENTENCES)).astype(np.float32)
    tables += veto[:, None, None] * np.minimum(threads @ threads.mT - SAME_THREAD, 0)
    return tables


def _threads(members: Members) -> Floats:
    """Return, for each member, where two random steps from its sentences lead, less where all lead.

    A step goes to another sentence, in proportion to the topics and the repeated terms that the two share.
    """
    weights, places = members.occurs.mT * members.rarity[:, None], np.arange(members.occurs.shape[2])
    topics = unit_rows(weights @ members.topics)
    repeats = unit_rows(weights * (members.occurs.sum(axis=2) > 1)[:, None])
    cosines = np.maximum(topics @ topics.mT, 0)
    steps = cosines * cosines * cosines + repeats @ repeats.mT
    steps[:, places, places] = 0
    real = (places < members.sentences[:, None, None]).astype(np.float32)
    steps += 1e-6 * real
    steps /= steps.sum(axis=2, keepdims=True)
    reach = steps @ steps + _FIRST_STEP * steps
    reach -= real @ reach / real.sum(axis=2, keepdims=True)
    return unit_rows(members.occurs @ unit_rows(reach))
