"""Group linked senses into concepts."""

from collections import Counter

import numpy as np
from scipy.sparse.csgraph import connected_components

from kb.util.arrays import Floats, Ints
from kb.util.sparse import tally

LARGEST_CONCEPT = 200
_LEAST_DENSITY = 0.5
"""Two groups merge when at least this share of the pairs of senses between them are linked."""


def transitive_closure(links: Ints, senses: int) -> Ints:
    """Return each sense's connected component: the paper's concepts (section 3)."""
    components: Ints = connected_components(
        tally(links[:, 0], links[:, 1], (senses, senses)), directed=False
    )[1]
    return components


def tight_groups(links: Ints, strength: Floats, start: Ints, word: Ints) -> Ints:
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
    ties: list[Counter[int]] = [Counter() for _ in words]
    for a, b in pairs:
        ties[a][b] += 1
        ties[b][a] += 1
    leader = list(range(len(words)))
    followers = [[group] for group in leader]
    for a, b in pairs:
        a, b = leader[a], leader[b]
        if a != b and _may_merge(words[a], words[b], ties[a][b]):
            if len(ties[a]) < len(ties[b]):
                a, b = b, a
            words[a] |= words[b]
            followers[a] += followers[b]
            for group in followers[b]:
                leader[group] = a
            _move_ties(ties, b, a)
    return np.unique(np.array(leader)[start], return_inverse=True)[1]


def _may_merge(first: set[int], second: set[int], links: int) -> bool:
    return (
        links >= _LEAST_DENSITY * len(first) * len(second)
        and len(first) + len(second) <= LARGEST_CONCEPT
        and first.isdisjoint(second)
    )


def _move_ties(ties: list[Counter[int]], old: int, new: int) -> None:
    for other, count in ties[old].items():
        del ties[other][old]
        if other != new:
            ties[other][new] += count
            ties[new][other] += count
