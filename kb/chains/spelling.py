"""How alike terms are in spelling: Russia and Russian, Blair and Tony Blair, Steuer and Steuerreform."""

import numpy as np

from kb.util.arrays import Floats, Ints, pairs_within
from kb.util.numbering import mix

_GRAM = 4


def spelled_alike(terms: list[str], group: Ints) -> tuple[Ints, Ints, Floats]:
    """Return the pairs of terms of one group that share a character 4-gram, with the cosines of their sets.

    A word's edges count as characters.

    >>> first, second, cosine = spelled_alike(["Russia", "oil", "Russian"], np.zeros(3, int))
    >>> first.tolist(), second.tolist(), cosine.round(2).tolist()  # 4 / √(5 × 6)
    ([0], [2], [0.73])
    """
    joined = " " + " \n ".join(terms).lower() + " \n"
    characters = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    ended = np.cumulative_sum(characters == ord("\n"), include_initial=True)
    starts = np.flatnonzero(ended[:-_GRAM] == ended[_GRAM:])
    owner = ended.take(starts)
    grams = group.astype(np.uint64).take(owner)
    for offset in range(_GRAM):
        grams = mix(grams, characters[offset:].take(starts))

    order = grams.argsort()
    grams = grams.take(order)
    again = np.flatnonzero(grams[1:] == grams[:-1])
    held = grams[again].searchsorted(grams[again]) * len(terms) + owner[order[[again, again + 1]]]
    gram, holder = np.divmod(np.unique_counts(held).values, len(terms))
    one, other = pairs_within(gram)
    pair, shared = np.unique_counts(holder[one] * len(terms) + holder[other])
    first, second = np.divmod(pair, len(terms))
    sizes = np.bincount(owner)
    return first, second, shared / np.sqrt(sizes[first] * sizes[second])
