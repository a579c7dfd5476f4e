"""Read a stored taxonomy whole, to export it or to compare it with the next."""

from collections import defaultdict
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kb.errors import KbError
from kb.graph.packed import unpack
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, VECTOR_TYPE
from kb.review.records import IsA
from kb.review.rows import matrix_of
from kb.review.stable_ids import Entry, Listing
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.model import Taxonomy, Units
from kb.terms.vocabulary import Form
from kb.util.arrays import Floats


def load_listing(snapshot: Snapshot, as_learned: bool = False) -> Listing:
    """Return the terms and the outline, or what is left of them in a damaged base.

    `as_learned` leaves out what decisions did.
    """
    rows = snapshot.read("review/read_listing", part=snapshot.manifest.part(TAXONOMY).id)[0][0]
    terms, nodes = {}, {}
    members: dict[str, dict[str, float]] = defaultdict(dict)
    for id_, name, level, hidden, made, learned, above in rows:
        if made if as_learned else hidden:
            continue
        if as_learned and learned:
            properties, links, _ = unpack(learned)
            name, level = properties["name"], properties.get("level")
            above = [
                (up, own.get("membership")) for up, own in (links["MEMBER_OF"] | links["SUBTOPIC_OF"]).items()
            ]
        if level is None:
            terms[id_] = name
            for cluster, membership in above:
                members[cluster][name] = membership or 0.0
        else:
            nodes[id_] = name, level, [up for up, _ in above]
    outline = [
        Entry(
            id_,
            label,
            next((up for up in above if up in nodes and nodes[up][1] < level), None),
            dict(sorted(members[id_].items(), key=lambda member: -member[1])),
        )
        for id_, (label, level, above) in nodes.items()
    ]
    return Listing(terms, outline)


def load_is_a(snapshot: Snapshot) -> list[IsA]:
    """Return every is-a link, the surest first."""
    rows = snapshot.read("review/read_is_a", part=snapshot.manifest.part(TAXONOMY).id)[0][0]
    return sorted((IsA(*row) for row in rows), key=lambda link: (-link.score, link))


def load_definitions(snapshot: Snapshot) -> dict[str, list[int]]:
    """Return, by a term's id, where the sentences that define it stand."""
    return dict(snapshot.read("review/read_definitions", part=snapshot.manifest.part(TAXONOMY).id)[0][0])


def load_taxonomy(snapshot: Snapshot) -> StoredTaxonomy:
    """Return the taxonomy as decisions have left it, without context vectors.

    Its rows are numbered anew, since decisions leave gaps in the stored numbers.
    """
    part = snapshot.manifest.part(TAXONOMY)
    size, clusters = part.facts["units"], part.facts["clusters"]
    rows = sorted(snapshot.graph.stream("review/read_units", part=part.id), key=lambda row: row[0]["number"])
    nodes = snapshot.read("review/read_nodes", part=part.id)[0][0]
    roots = sum(parent is None for *_, parent, _ in nodes)
    if (len(rows), len(nodes), roots) != (size, part.facts["nodes"], 1):
        raise KbError(f'The taxonomy of "{snapshot.manifest.name}" is damaged. Mend it with `rebuild()`.')
    units = [row["unit"] for row in rows]
    numbers, ids, labels, probability, depth, accepted, *parents = map(list, zip(*nodes, strict=True))
    unit_row = {unit["number"]: row for row, unit in enumerate(units)}
    node_row = {number: row for row, number in enumerate(numbers)}
    parent, outline = ([node_row.get(number, NO_NODE) for number in each] for each in parents)

    def edges(name: str, row_of: dict[int, int], columns: int) -> csr_array:
        return matrix_of([{row_of[end]: value for end, value in row[name]} for row in rows], columns)

    taxonomy = Taxonomy(
        units=_units(units),
        documents=part.facts["documents"],
        neighbors=edges("neighbors", unit_row, size),
        poles=edges("poles", node_row, clusters).T.tocsr().astype(bool),
        members=edges("clusters", node_row, clusters).T.tocsr(),
        hierarchy=Hierarchy(np.array(parent), np.array(probability), np.array(depth), part.facts["height"]),
        labels=labels,
        outline=np.array(outline),
        mean_lin=part.facts["mean_lin"],
        contexts=None,
    )
    return StoredTaxonomy(
        taxonomy,
        ids,
        [unit["id"] for unit in units],
        [unit["examples"] for unit in units],
        frozenset(number for number, unit in enumerate(units) if unit.get("accepted")),
        frozenset(number for number, yes in enumerate(accepted) if yes),
    )


def _units(units: list[dict[str, Any]]) -> Units:
    def vectors(name: str) -> Floats:
        return np.stack([np.frombuffer(unit[name], VECTOR_TYPE) for unit in units]).astype(np.float32)

    return Units(
        names=[unit["name"] for unit in units],
        forms=[list(map(Form, unit["forms"], unit["formFrequencies"], unit["formKinds"])) for unit in units],
        frequency=np.array([unit["frequency"] for unit in units]),
        document_frequency=np.array([unit["documentFrequency"] for unit in units]),
        weight=np.array([unit["weight"] for unit in units]),
        termhood=np.array([unit["termhood"] for unit in units]),
        vectors=vectors("vector"),
        topic_vectors=vectors("topicVector"),
        kind_vectors=vectors("kindVector"),
        is_name=np.array([unit.get("isName", False) for unit in units]),
    )
