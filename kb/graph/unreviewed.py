"""The taxonomy as it was learned, packed away while decisions stand, so that each can be undone exactly."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kb.graph.draft import Draft
from kb.graph.packed import read_blobs, write_blob
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_loader import load_taxonomy
from kb.graph.taxonomy_reader import VECTOR_TYPE
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.model import ContextVectors, Taxonomy, Units
from kb.taxonomy.probability import build_hierarchy
from kb.terms.vocabulary import Form

UNREVIEWED = "unreviewed"
_VECTORS = ("vectors", "topic_vectors", "kind_vectors")
_MATRICES = ("neighbors", "poles", "members")


def stage_unreviewed(draft: Draft, learned: StoredTaxonomy) -> None:
    taxonomy, contexts = learned.taxonomy, learned.taxonomy.contexts
    units = vars(taxonomy.units)
    packed = {
        "ids": learned.ids,
        "examples": learned.examples,
        "units": units
        | {name: units[name].astype(VECTOR_TYPE) for name in _VECTORS}
        | {"forms": [[(f.text, int(f.frequency), f.kind) for f in forms] for forms in taxonomy.units.forms]},
        "matrices": {name: _packed(getattr(taxonomy, name)) for name in _MATRICES},
        "contexts": contexts and [_packed(contexts.weights), _packed(contexts.scp)],
        "parent": taxonomy.hierarchy.parent,
        "plain": {name: getattr(taxonomy, name) for name in ("documents", "labels", "outline", "mean_lin")},
    }
    write_blob(draft.replace_part(UNREVIEWED), UNREVIEWED, packed)


def load_unreviewed(snapshot: Snapshot) -> StoredTaxonomy:
    """Return the taxonomy as it was learned. With no decisions, that is the one in the graph."""
    part = snapshot.manifest.find(UNREVIEWED)
    if part is None:
        return load_taxonomy(snapshot)
    (packed,) = read_blobs(snapshot, [part], UNREVIEWED)
    units = packed["units"]
    units |= {name: units[name].astype(np.float32) for name in _VECTORS}
    units["forms"] = [[Form(*form) for form in forms] for forms in units["forms"]]
    matrices: dict[str, Any] = {name: _unpacked(matrix) for name, matrix in packed["matrices"].items()}
    taxonomy = Taxonomy(
        units=Units(**units),
        hierarchy=build_hierarchy(matrices["members"], packed["parent"]),
        contexts=packed["contexts"] and ContextVectors(*map(_unpacked, packed["contexts"])),
        **matrices,
        **packed["plain"],
    )
    return StoredTaxonomy(taxonomy, packed["ids"], packed["examples"])


def _packed(matrix: csr_array) -> list[Any]:
    return [matrix.data, matrix.indices, matrix.indptr, int(matrix.shape[1])]


def _unpacked(packed: list[Any]) -> csr_array:
    data, indices, bounds, columns = packed
    return csr_array((data, indices, bounds), (len(bounds) - 1, columns), copy=True)
