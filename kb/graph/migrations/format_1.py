"""From format 1, which kb 0.1 wrote, to format 2."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kb.graph.decisions import REVIEW, read_review
from kb.graph.draft import Draft
from kb.graph.edits import editing, replay
from kb.graph.migrations.origins import add_origins
from kb.graph.packed import read_blob
from kb.graph.taxonomy_reader import TAXONOMY
from kb.graph.taxonomy_writer import stage_taxonomy
from kb.review.records import Verb
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.model import ContextVectors, Taxonomy, Units
from kb.taxonomy.probability import build_hierarchy
from kb.terms.vocabulary import Form

_UNREVIEWED = "unreviewed"


def _make_taxonomy_editable(draft: Draft) -> None:
    """Format 1 rewrote the whole taxonomy for each review, and packed the learned one away beside it."""
    manifest, snapshot = draft.manifest, draft.snapshot()
    old, packed = manifest.part(TAXONOMY), manifest.find(_UNREVIEWED)
    if packed is None:
        old.facts["clustered"] = draft.write("migrations/1_add_ids_and_sizes", part=old.id)[0][0]
        old.facts["next_number"] = max(old.facts["units"], old.facts["nodes"])
        draft.retire(manifest.all(REVIEW))  # It holds only the names of decisions that were undone.
        return
    review = read_review(snapshot)
    labelled: dict[str, list[str]] = {each.id: [] for each in review.decisions if each.decision == Verb.LABEL}
    for key, id_ in read_blob(snapshot, manifest.part(REVIEW), "aliases").items():
        labelled.get(id_, []).append(key)
    stage_taxonomy(draft, _unpack_taxonomy(read_blob(snapshot, packed, _UNREVIEWED)))
    replay(draft, replace(review, aliases=labelled))
    with editing(draft) as editor:  # Format 1 chose a label anew when the node's members changed.
        editor.relabel(dict(snapshot.read("migrations/1_read_labels", part=old.id)[0][0]))
    draft.retire([packed])
    new = manifest.part(TAXONOMY).id
    draft.write("migrations/1_copy_links", old=old.id, new=new)
    if senses := manifest.find("senses"):
        draft.write("concepts/link_units", taxonomy=new, senses=senses.id)


def _unpack_taxonomy(packed: dict[str, Any]) -> StoredTaxonomy:
    def matrix(data: Any, indices: Any, bounds: Any, columns: int) -> csr_array:
        return csr_array((data, indices, bounds), (len(bounds) - 1, columns), copy=True)

    units = packed["units"]
    units |= {name: units[name].astype(np.float32) for name in ("vectors", "topic_vectors", "kind_vectors")}
    units["forms"] = [[Form(*form) for form in forms] for forms in units["forms"]]
    matrices: dict[str, Any] = {name: matrix(*each) for name, each in packed["matrices"].items()}
    taxonomy = Taxonomy(
        units=Units(**units, is_name=np.zeros(len(units["names"]), bool)),
        hierarchy=build_hierarchy(matrices["members"], packed["parent"]),
        contexts=packed["contexts"] and ContextVectors(*(matrix(*each) for each in packed["contexts"])),
        **matrices,
        **packed["plain"],
    )
    return StoredTaxonomy(taxonomy, packed["ids"], units["names"], packed["examples"])


STEPS: list[Callable[[Draft], None]] = [_make_taxonomy_editable, add_origins]
