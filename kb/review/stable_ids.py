"""Which term, cluster or topic of a new taxonomy continues which of an old one, and so takes its id."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kb.language.folding import fold
from kb.review.records import node_id
from kb.review.rows import matrix_of, rows_of
from kb.review.stored import StoredTaxonomy, units_by_spelling
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.model import Taxonomy, Units

LEAST_OF_OLD = 1 / 2
"""A continuation holds at least this share of the old terms."""
LEAST_OF_NEW = 1 / 3
"""Those are at least this share of its own: a cluster may grow, but one that is swallowed is gone."""


class Entry(NamedTuple):
    """A node of the outline. One with `members` is a cluster."""

    id: str
    label: str
    parent: str | None
    members: dict[str, float]
    """The membership of each term by its name, the strongest first."""


class Listing(NamedTuple):
    """What a person sees of a taxonomy."""

    terms: dict[str, str]
    """Each term's name by its id, the most frequent first."""
    outline: list[Entry]


def fresh_ids(taxonomy: Taxonomy, generation: int) -> list[str]:
    """Return an id for each node that no other generation of the base has used."""
    return [node_id(f"{generation} {number} {label}") for number, label in enumerate(taxonomy.labels)]


def continued_term_ids(old: Iterable[str], units: Units) -> list[str]:
    """Return an id for each unit: an old id that is one of its spellings, or else its name.

    Where several old terms have become one, the id that is its name wins, or else the first.
    """
    owners, found = units_by_spelling(units), dict[int, str]()
    spelled = [(id_, owners[key], key) for id_ in old if (key := fold(id_)) in owners]
    for id_, unit, _ in sorted(spelled, key=lambda each: each[2] != fold(units.names[each[1]])):
        found.setdefault(unit, id_)
    return [found.get(unit, name) for unit, name in enumerate(units.names)]


def listing_of(stored: StoredTaxonomy) -> Listing:
    """Return the terms and the outline. Clusters come first, each with its strongest members first."""
    taxonomy, ids = stored.taxonomy, stored.ids
    names = taxonomy.units.names
    members = [
        {names[u]: row[u] for u in sorted(row, key=lambda u: (-row[u], u))}
        for row in rows_of(taxonomy.members)
    ]
    members += [{} for _ in ids[len(members) :]]
    outline = [
        Entry(ids[node], taxonomy.labels[node], None if above == NO_NODE else ids[above], members[node])
        for node, above in enumerate(taxonomy.outline.tolist())
        if above != NO_NODE or taxonomy.hierarchy.parent[node] == NO_NODE
    ]
    return Listing(dict(zip(stored.term_ids, names, strict=True)), outline)


def continued_ids(old: Listing, new: Listing, settled: Mapping[str, str]) -> dict[str, str]:
    """Return the old id for each new cluster or topic that continues one, beginning with `settled`."""
    found, taken = dict(settled), set(settled.values())
    for before, after in zip(_terms_under(old), _terms_under(new), strict=True):
        old_ids, new_ids = [i for i in before if i not in taken], [i for i in after if i not in settled]
        pairs = continuations([before[i] for i in old_ids], [after[i] for i in new_ids])
        found |= {new_ids[successor]: old_ids[forerunner] for forerunner, successor in pairs.items()}
    return found


def continuations(old: Sequence[set[str]], new: Sequence[set[str]]) -> dict[int, int]:
    """Pair old sets with the new ones that continue them, one to one, the highest Jaccard index first."""
    column = {term: number for number, term in enumerate(set().union(*old, *new))}
    before, after = (
        matrix_of([{column[term]: 1 for term in terms} for terms in sets], len(column)) for sets in (old, new)
    )
    shared = (before @ after.T).tocoo()
    old_size, new_size = np.diff(before.indptr)[shared.row], np.diff(after.indptr)[shared.col]
    enough = (shared.data >= LEAST_OF_OLD * old_size) & (shared.data >= LEAST_OF_NEW * new_size)
    order = np.lexsort((shared.col, shared.row, -shared.data / (old_size + new_size - shared.data)))
    order = order[enough[order]]
    pairs: dict[int, int] = {}
    taken = set()
    for forerunner, successor in zip(shared.row[order].tolist(), shared.col[order].tolist(), strict=True):
        if forerunner not in pairs and successor not in taken:
            pairs[forerunner] = successor
            taken.add(successor)
    return pairs


def _terms_under(listing: Listing) -> tuple[dict[str, set[str]], dict[str, set[str]]]:
    """Return the folded terms of each cluster, and of each topic."""
    parent = {entry.id: entry.parent for entry in listing.outline}
    clusters = {entry.id: set(map(fold, entry.members)) for entry in listing.outline if entry.members}
    topics: dict[str, set[str]] = {}
    for id_, terms in clusters.items():
        above = parent[id_]
        while above:
            topics.setdefault(above, set()).update(terms)
            above = parent.get(above)
    return clusters, topics
