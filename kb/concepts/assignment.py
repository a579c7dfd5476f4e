"""Which of its senses a listed word stands for (Besançon et al. 2001, section 3)."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import Ints, bounds_of, owners, ranges

_ITEMS_A_BLOCK = 4_000_000


class Links(NamedTuple):
    """Pairs of senses, each with the number of words that their lists share."""

    source: Ints
    target: Ints
    overlap: Ints

    def where(self, chosen: Ints) -> "Links":
        return Links(self.source[chosen], self.target[chosen], self.overlap[chosen])


def assign_senses(
    listed: csr_array, context: csr_array, lists: csr_array, bounds: Ints, parts: Ints | None = None
) -> Links:
    """Link each sense s, for each word w in `listed[s]`, to the sense j* of w whose list is most like it.

        j* = argmax_j |lists[w_j] ∩ context[s]|

    In the paper both `listed` and `lists` are syn(·), and `context[s]` is syn(s) with s's own word. A tie
    goes to the first sense, and an empty overlap makes no link. The matrices are senses × words, and the
    senses of word i are `bounds[i]` to `bounds[i + 1]`. With `parts`, two senses must share a part of speech.
    """
    counts = np.diff(bounds)[listed.indices]
    item = owners(bounds_of(counts))
    source, target = owners(listed.indptr)[item], ranges(bounds[listed.indices], counts)
    if parts is not None:
        fit = parts[source] & parts[target] > 0
        item, source, target = item[fit], source[fit], target[fit]
    overlap = _overlaps(context, source, lists, target)
    order = np.lexsort((-overlap, item))
    best = order[np.diff(item[order], prepend=-1) > 0]
    return Links(source, target, overlap).where(best[overlap[best] > 0])


def _overlaps(left: csr_array, left_rows: Ints, right: csr_array, right_rows: Ints) -> Ints:
    cost = np.cumsum(np.diff(left.indptr)[left_rows] + np.diff(right.indptr)[right_rows])
    cuts = np.flatnonzero(np.diff(cost // _ITEMS_A_BLOCK)) + 1
    blocks = zip(np.split(left_rows, cuts), np.split(right_rows, cuts), strict=True)
    return np.concatenate(
        [np.diff(left[ours].multiply(right[theirs]).tocsr().indptr) for ours, theirs in blocks]
    )
