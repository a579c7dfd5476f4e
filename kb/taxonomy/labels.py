"""Name each node of the hierarchy after its most telling units."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, count, islice

import numpy as np
from scipy.sparse import csr_array

from kb.language.folding import fold
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.model import Units
from kb.taxonomy.sparse_poboc import cluster_centres
from kb.util.arrays import Floats, Ints, unit_rows
from kb.util.sparse import row_items

LABEL_TERMS = 3
COVERED = 0.35
"""The share of a chosen term's direction that is taken out of the node's centre, for a diverse label."""
EMPTY = "no terms"
_CANDIDATES = 40
_STEM = 5


def label_nodes(
    members: csr_array, hierarchy: Hierarchy, outline: Ints, units: Units, key_terms: Mapping[int, Ints]
) -> list[str]:
    """Return each node's label: its first key terms, or else its most central and frequent members.

    Siblings in the outline begin with different units where they can, and no two of its labels are equal.
    """
    tree = hierarchy.ancestry
    salience = np.log1p(units.frequency) * (0.5 + units.termhood) ** 0.5
    centres = np.zeros((len(outline), units.vectors.shape[1]), np.float32)
    centres[: members.shape[0]] = cluster_centres(members, units.vectors, units.frequency)
    pools: dict[int, Ints] = {}
    for node in tree.order[::-1].tolist():
        if children := tree.children[node]:
            centres[node] = centres[children].sum(axis=0)
            pool = np.unique(np.concatenate([pools[child] for child in children]))
        else:
            pool = row_items(members, node)
        score = units.vectors[pool] @ centres[node] * salience[pool]
        pools[node] = pool[np.argsort(-score, kind="stable")[:_CANDIDATES]]

    chosen: dict[int, list[str]] = {}
    leads: defaultdict[int, set[str]] = defaultdict(set)
    taken: set[frozenset[str]] = set()
    root, *rest = sorted(tree.order.tolist(), key=lambda node: -hierarchy.probability[node])
    for node in [*rest, root]:
        pool, shown = pools[node], outline[node] != NO_NODE or node == root
        used = leads[outline[node]] if shown else set()
        terms: Iterator[str]
        if node == root and tree.children[root]:
            # The centre of everything is about nothing, so the root is named after its largest topics.
            terms = (chosen[child][0] for child in rest if outline[child] == root)
        elif tree.children[node] and len(key_terms.get(node, ())) >= LABEL_TERMS:
            terms = _distinct([units.names[unit] for unit in key_terms[node].tolist()], used)
        else:
            names = [units.names[unit] for unit in pool.tolist()]
            terms = _terms(names, units.vectors[pool], salience[pool], unit_rows(centres[node]), used)
        chosen[node] = next(label for label in _variants(terms) if not (shown and frozenset(label) in taken))
        if shown:
            used.add(chosen[node][0])
            taken.add(frozenset(chosen[node]))
    return [", ".join(chosen[node]) for node in range(len(outline))]


def _terms(
    names: list[str], vectors: Floats, salience: Floats, centre: Floats, used: set[str]
) -> Iterator[str]:
    """Yield the best name, then the best of those that repeat no word of an earlier one, and so on."""
    chosen: list[str] = []
    while True:
        order = np.argsort(-(vectors @ centre * salience), kind="stable").tolist()
        fresh = (at for at in order if not any(_share_a_stem(names[at], name) for name in chosen))
        best = next(fresh, None)
        if best is None:
            return
        if not chosen:
            best = next((at for at in order if names[at] not in used), best)
        chosen.append(names[best])
        yield names[best]
        centre = centre - COVERED * (vectors[best] @ centre) * vectors[best]


def _distinct(names: list[str], used: set[str]) -> Iterator[str]:
    """Yield the first name that no sibling begins with, then those that repeat no word, and then the rest."""
    chosen: list[str] = []
    for name in [next((name for name in names if name not in used), names[0]), *names]:
        if not any(_share_a_stem(name, earlier) for earlier in chosen):
            chosen.append(name)
            yield name
    yield from (name for name in names if name not in chosen)


def _variants(terms: Iterator[str]) -> Iterator[list[str]]:
    """Yield the terms of the best label, then the ways to tell it from an equal one."""
    *first, last = list(dict.fromkeys(islice(terms, LABEL_TERMS))) or [EMPTY]
    for term in chain([last], terms, (f"{last} ({number})" for number in count(2))):
        yield [*first, term]


def _share_a_stem(first: str, second: str) -> bool:
    """Say whether two names share a word, or nearly.

    >>> _share_a_stem("game", "online gaming"), _share_a_stem("Polizei", "Grenzpolizei")
    (True, True)
    >>> _share_a_stem("rule of law", "act of war")
    False
    """
    for one in _words(first):
        for other in _words(second):
            short, long = (one, other) if len(one) <= len(other) else (other, one)
            stem = short[: min(max(len(short) - 1, 3), _STEM)]
            if long.startswith(stem) or (len(short) > 3 and short in long):
                return True
    return False


@lru_cache(maxsize=4096)
def _words(name: str) -> list[str]:
    """Return a name's folded words, without the short ones inside it, which are mostly prepositions."""
    words = fold(name).replace("-", " ").split() or [name]
    return [word for at, word in enumerate(words) if len(word) > 3 or at in (0, len(words) - 1)]
