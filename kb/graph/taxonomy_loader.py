"""Read a stored taxonomy whole, to review or export it: the inverse of `taxonomy_writer`."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kb.errors import KbError
from kb.graph.contexts import read_contexts
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, VECTOR_TYPE
from kb.review.rows import matrix_of
from kb.review.stable_ids import Entry, Listing
from kb.review.stored import StoredTaxonomy
from kb.settings import Method
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.model import Taxonomy, Units
from kb.terms.vocabulary import Form
from kb.util.arrays import Floats


def load_listing(snapshot: Snapshot) -> Listing:
    """Return the terms and the outline, or what is left of them in a damaged base."""
    part = snapshot.manifest.part(TAXONOMY).id
    outline = snapshot.read("review/read_outline", part=part)[0][0]
    return Listing(snapshot.read("taxonomy/read_names", part=part)[0][0], [Entry(*row) for row in outline])


def load_taxonomy(snapshot: Snapshot) -> StoredTaxonomy:
    part = snapshot.manifest.part(TAXONOMY)
    size, clusters = part.facts["units"], part.facts["clusters"]
    rows = sorted(snapshot.graph.stream("review/read_units", part=part.id), key=lambda row: row[0]["number"])
    nodes = snapshot.read("review/read_nodes", part=part.id, none=NO_NODE)[0][0]
    roots = sum(parent == NO_NODE for *_, parent, _ in nodes)
    if (len(rows), len(nodes), roots) != (size, part.facts["nodes"], 1):
        raise KbError(f'The taxonomy of "{snapshot.manifest.name}" is damaged. Mend it with `rebuild()`.')
    units = [row["unit"] for row in rows]
    ids, labels, probability, depth, accepted, parent, outline = map(list, zip(*nodes, strict=True))

    def edges(name: str, columns: int) -> csr_array:
        return matrix_of([dict(row[name]) for row in rows], columns)

    by_paper = snapshot.manifest.settings.method is Method.PAPER
    taxonomy = Taxonomy(
        units=_units(units),
        documents=part.facts["documents"],
        neighbors=edges("neighbors", size),
        poles=edges("poles", clusters).T.tocsr().astype(bool),
        members=edges("clusters", clusters).T.tocsr(),
        hierarchy=Hierarchy(np.array(parent), np.array(probability), np.array(depth), part.facts["height"]),
        labels=labels,
        outline=np.array(outline),
        mean_lin=part.facts["mean_lin"],
        contexts=read_contexts(snapshot, np.arange(size)) if by_paper else None,
    )
    return StoredTaxonomy(
        taxonomy,
        ids,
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
    )
