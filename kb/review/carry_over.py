"""Carry accepted clusters into a taxonomy that was learned anew."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kb.language.folding import fold
from kb.review.rows import Row, matrix_of, poles_within, rows_of
from kb.review.stable_ids import Entry, continuations
from kb.review.stored import units_by_spelling
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.model import Taxonomy, Units
from kb.taxonomy.tree import describe_tree
from kb.util.arrays import unit_rows
from kb.util.sparse import pattern


def keep_clusters(old: Sequence[Entry], new: Taxonomy) -> tuple[Taxonomy, dict[int, str]]:
    """Return the new taxonomy with these old clusters in it, and the id of each by its node.

    A kept cluster has just the old members that the corpus still has. It takes the place of the cluster
    that continues it, and terms that would lose their only sense form a new cluster beside it. One that
    nothing continues stands beside the cluster that is most like it.
    """
    kept = _surviving_members(old, new.units)
    if not kept:
        return new, {}
    members, poles = rows_of(new.members), rows_of(new.poles)
    clusters, size = len(members), len(new.units.names)
    sets = ([{new.units.names[unit] for unit in row} for row in rows] for rows in (kept.values(), members))
    hosts = continuations(*sets)
    centres = unit_rows(pattern(new.members) @ new.units.vectors)

    places: dict[int, str] = {}
    beside: list[int] = []
    displaced: dict[int, Row] = {}
    for index, (id_, row) in enumerate(kept.items()):
        if index in hosts:
            node = hosts[index]
            displaced[node], members[node] = members[node], row
        else:
            node = len(members)
            beside.append(int(np.argmax(centres @ new.units.vectors[list(row)].sum(axis=0))))
            members.append(row)
            poles.append(row)
        places[node] = id_
    housed = {unit for row in members for unit in row}
    for node, row in displaced.items():
        if homeless := {unit: membership for unit, membership in row.items() if unit not in housed}:
            housed.update(homeless)
            beside.append(node)
            members.append(homeless)
            poles.append(homeless)

    # Clusters must be the first nodes, so the inner ones make room. Each newcomer gets one new parent.
    above = [node if node == NO_NODE else node + len(beside) for node in new.hierarchy.parent.tolist()]
    parent = above[:clusters] + [NO_NODE] * len(beside) + above[clusters:]
    for newcomer, sibling in enumerate(beside, start=clusters):
        parent.append(parent[sibling])
        parent[sibling] = parent[newcomer] = len(parent) - 1
    matrix = matrix_of(members, size)
    tree = describe_tree(matrix, np.array(parent), new.units, new.evidence, by_size=new.near is None)
    before = {entry.id: entry for entry in old}
    for node, id_ in places.items():
        if {new.units.names[unit] for unit in members[node]} == set(before[id_].members):
            tree.labels[node] = before[id_].label
    return replace(new, members=matrix, poles=poles_within(poles, members, size), **tree._asdict()), places


def _surviving_members(old: Sequence[Entry], units: Units) -> dict[str, Row]:
    owners = units_by_spelling(units)
    clusters = {
        entry.id: {
            owners[key]: value for name, value in entry.members.items() if (key := fold(name)) in owners
        }
        for entry in old
    }
    return {id_: row for id_, row in sorted(clusters.items()) if row}
