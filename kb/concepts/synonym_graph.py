"""The graph of synonymous senses, and its division into concepts (Besançon et al. 2001, section 3).

A thesaurus lists words, not senses. `assign_senses` links each list to one sense of each of its words. The
paper's concepts are the connected components of those links, and the default's are their dense subgraphs.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges
from kb.util.sparse import tally

_ITEMS_PER_BLOCK = 4_000_000

LARGEST_CONCEPT = 200
_MIN_DENSITY = 0.5
"""Two groups merge when at least this share of the pairs of senses between them are linked."""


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
    cuts = np.flatnonzero(np.diff(cost // _ITEMS_PER_BLOCK)) + 1
    blocks = zip(np.split(left_rows, cuts), np.split(right_rows, cuts), strict=True)
    return np.concatenate(
        [np.diff(left[ours].multiply(right[theirs]).tocsr().indptr) for ours, theirs in blocks]
    )


def transitive_closure(links: Ints, senses: int) -> Ints:
    """Return each sense's connected component: the paper's concepts (section 3)."""
    components: Ints = connected_components(
        tally(links[:, 0], links[:, 1], (senses, senses)), directed=False
    )[1]
    return components


def dense_groups(links: Ints, strength: Floats, start: Ints, word: Ints) -> Ints:
    """Merge the `start` groups of senses along their links, the strongest first, and return the new groups.

    A merge must keep a concept dense and small, and must not join two senses of one word. So a chain of
    near-synonyms, which closure would follow from one meaning to its opposite, is cut.
    """
    between = start[links[:, 0]] != start[links[:, 1]]
    links, strength = np.sort(links[between]), strength[between]
    order = np.argsort(-strength, kind="stable")
    links = links[order]
    first = np.sort(np.unique(links[:, 0].astype(np.int64) * len(word) + links[:, 1], return_index=True)[1])
    pairs = start[links[first]].tolist()

    words: list[set[int]] = [set() for _ in range(start.max() + 1)]
    for group, its_word in zip(start.tolist(), word.tolist(), strict=True):
        words[group].add(its_word)
    link_counts: list[Counter[int]] = [Counter() for _ in words]
    for a, b in pairs:
        link_counts[a][b] += 1
        link_counts[b][a] += 1
    root = list(range(len(words)))
    merged = [[group] for group in root]
    for a, b in pairs:
        a, b = root[a], root[b]
        if a != b and _may_merge(words[a], words[b], link_counts[a][b]):
            if len(link_counts[a]) < len(link_counts[b]):
                a, b = b, a
            words[a] |= words[b]
            merged[a] += merged[b]
            for group in merged[b]:
                root[group] = a
            _merge_links(link_counts, b, a)
    return np.unique(np.array(root)[start], return_inverse=True)[1]


def _may_merge(first: set[int], second: set[int], links: int) -> bool:
    return (
        links >= _MIN_DENSITY * len(first) * len(second)
        and len(first) + len(second) <= LARGEST_CONCEPT
        and first.isdisjoint(second)
    )


def _merge_links(link_counts: list[Counter[int]], old: int, new: int) -> None:
    for other, count in link_counts[old].items():
        del link_counts[other][old]
        if other != new:
            link_counts[other][new] += count
            link_counts[new][other] += count
