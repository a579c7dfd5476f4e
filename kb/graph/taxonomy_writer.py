"""Store a taxonomy as nodes and relationships."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, pairwise

import numpy as np
from scipy.sparse import csr_array

from kb.graph.contexts import write_contexts
from kb.graph.digest import write_digest
from kb.graph.draft import Draft, PartWriter, Properties
from kb.graph.packed import write_blob
from kb.graph.taxonomy_reader import TAXONOMY, VECTOR_TYPE
from kb.graph.topics import TOPIC_MODEL
from kb.language.folding import fold
from kb.relations.records import Relations
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.measures import MEMBERSHIP_POWER
from kb.taxonomy.model import Taxonomy
from kb.taxonomy.sense_induction import cluster_senses
from kb.taxonomy.senses import Senses
from kb.taxonomy.topics import topic_centres
from kb.util.arrays import Floats

_DECIMALS = 6
_NAMES_A_POLE = 3


def stage_taxonomy(draft: Draft, stored: StoredTaxonomy) -> None:
    """Replace the draft's taxonomy. The writing goes on in the background."""
    taxonomy = stored.taxonomy
    writer = draft.replace_part(
        TAXONOMY,
        units=len(taxonomy.units.names),
        clusters=taxonomy.members.shape[0],
        nodes=len(stored.ids),
        next_number=max(len(taxonomy.units.names), len(stored.ids)),
        clustered=_clustered(taxonomy),
        documents=taxonomy.documents,
        mean_lin=taxonomy.mean_lin,
        terms_are_leaves=taxonomy.near is not None,
        height=int(taxonomy.hierarchy.height),
        root=stored.ids[int(np.argmin(taxonomy.hierarchy.parent))],
        widths=[
            taxonomy.units.vectors.shape[1],
            taxonomy.units.topic_vectors.shape[1],
            taxonomy.units.kind_vectors.shape[1],
        ],
    )
    draft.in_background(lambda: _write(writer, stored))


def _write(writer: PartWriter, stored: StoredTaxonomy) -> None:
    taxonomy = stored.taxonomy
    units = writer.add_nodes(["NominalUnit"], _unit_rows(stored))
    _write_forms(writer, taxonomy, units)
    write_digest(writer, taxonomy.units.names, taxonomy.units.forms)
    nodes = _write_hierarchy(writer, stored)
    poles = writer.add_nodes(["Pole"], _pole_rows(taxonomy))
    writer.add_edges("SEEDS", ((pole, cluster, {}) for pole, cluster in zip(poles, nodes, strict=False)))
    writer.add_edges("IN_POLE", ((units[u], poles[p], {}) for p, u, _ in _entries(taxonomy.poles)))
    writer.add_edges("MEMBER_OF", ((units[u], nodes[c], link) for c, u, link in _memberships(taxonomy)))
    writer.add_edges("HAS_COLLOCATE", ((units[a], units[b], link) for a, b, link in _collocates(taxonomy)))
    writer.add_edges(
        "SIMILAR_TO", ((units[a], units[b], {"score": s}) for a, b, s in _entries(taxonomy.neighbors))
    )
    writer.add_edges(
        "KEY_TERM",
        (
            (nodes[node], units[unit], {"rank": rank})
            for node, terms in taxonomy.key_terms.items()
            for rank, unit in enumerate(terms.tolist(), start=1)
        ),
    )
    writer.add_edges("IS_A", ((units[a], units[b], link) for a, b, link in _is_a(stored.relations)))
    if taxonomy.topic_model:
        write_blob(writer, TOPIC_MODEL, taxonomy.topic_model)
    if taxonomy.contexts:
        write_contexts(writer, taxonomy.contexts)


def _unit_rows(stored: StoredTaxonomy) -> Iterator[Properties]:
    units, near = stored.taxonomy.units, _near_clusters(stored.taxonomy)
    for number, (name, forms) in enumerate(zip(units.names, units.forms, strict=True)):
        yield {
            "number": number,
            "id": stored.term_ids[number],
            "name": name,
            "key": fold(name),
            "frequency": int(units.frequency[number]),
            "documentFrequency": int(units.document_frequency[number]),
            "weight": float(units.weight[number]),
            "termhood": round(float(units.termhood[number]), _DECIMALS),
            "isName": bool(units.is_name[number]),
            "homographs": units.homographs.get(number),
            "forms": [form.text for form in forms],
            "formFrequencies": [int(form.frequency) for form in forms],
            "formKinds": [form.kind for form in forms],
            "vector": _bytes(units.vectors[number]),
            "topicVector": _bytes(units.topic_vectors[number]),
            "kindVector": _bytes(units.kind_vectors[number]),
            "examples": stored.examples[number],
            "definitions": stored.relations.definitions.get(number),
            **_sense_properties(stored.taxonomy.senses, number),
            **next(near, {}),
        }


def _is_a(relations: Relations) -> Iterator[tuple[int, int, Properties]]:
    for narrower, broader, score, origin, evidence in relations.links:
        yield narrower, broader, {"score": round(score, _DECIMALS), "origin": origin, "evidence": evidence}


def _near_clusters(taxonomy: Taxonomy) -> Iterator[Properties]:
    """Yield each unit's near clusters. There are too many of them to write as relationships."""
    if taxonomy.near is not None:
        near = taxonomy.near.T.tocsr()
        values = near.data.astype(np.float64).round(_DECIMALS)
        for start, end in pairwise(near.indptr.tolist()):
            yield {
                "nearClusters": near.indices[start:end].tolist(),
                "nearMemberships": values[start:end].tolist(),
            }


def _sense_properties(senses: Senses | None, unit: int) -> Properties:
    if senses is None:
        return {}
    first, last = senses.bounds[unit : unit + 2].tolist()
    vectors = _bytes(senses.vectors[first:last]) if last - first > 1 else None
    return {"senseShares": senses.share[first:last].round(_DECIMALS).tolist(), "senseVectors": vectors}


def _memberships(taxonomy: Taxonomy) -> Iterator[tuple[int, int, Properties]]:
    """Yield clusters and their members. Without induced senses, a unit's n-th strongest is its n-th sense."""
    entries = list(_entries(taxonomy.members))
    if taxonomy.senses:
        senses = cluster_senses(taxonomy.senses, taxonomy.members, taxonomy.units.vectors)
    else:
        ranks: dict[int, Iterator[int]] = defaultdict(count)
        senses = {(c, unit): next(ranks[unit]) for c, unit, _ in sorted(entries, key=lambda entry: -entry[2])}
    for cluster, unit, membership in entries:
        yield cluster, unit, {"membership": membership, "sense": senses.get((cluster, unit), 0)}


def _collocates(taxonomy: Taxonomy) -> Iterator[tuple[int, int, Properties]]:
    if senses := taxonomy.senses:
        for unit, rows in senses.ambiguous():
            for sense, own in enumerate(senses.collocates[rows]):
                yield from (
                    (unit, other, {"sense": sense, "rank": rank}) for rank, other in enumerate(own, 1)
                )


def _write_forms(writer: PartWriter, taxonomy: Taxonomy, units: list[str]) -> None:
    names = {fold(name) for name in taxonomy.units.names}
    others = {
        key: (form.text, unit)
        for unit, forms in zip(units, taxonomy.units.forms, strict=True)
        for form in reversed(forms)
        if (key := fold(form.text)) not in names
    }
    forms = writer.add_nodes(["TermForm"], ({"key": key, "name": text} for key, (text, _) in others.items()))
    writer.add_edges("FORM_OF", ((f, unit, {}) for f, (_, unit) in zip(forms, others.values(), strict=True)))


def _write_hierarchy(writer: PartWriter, stored: StoredTaxonomy) -> list[str]:
    taxonomy, hierarchy = stored.taxonomy, stored.taxonomy.hierarchy
    clusters = taxonomy.members.shape[0]
    rows: list[Properties] = [
        {"number": number, "id": id_, "name": label, "probability": float(probability), "depth": int(depth)}
        for number, (id_, label, probability, depth) in enumerate(
            zip(stored.ids, taxonomy.labels, hierarchy.probability, hierarchy.depth, strict=True)
        )
    ]
    # Outline parents are ancestors, so by rising depth each has its level before its children need it.
    for number in np.argsort(hierarchy.depth, kind="stable"):
        if (above := taxonomy.outline[number]) != NO_NODE:
            rows[number]["level"] = rows[above]["level"] + 1
        elif hierarchy.parent[number] == NO_NODE:
            rows[number] |= {"level": 0, "meanLin": taxonomy.mean_lin}
            rows[number]["membershipPower"] = 0 if taxonomy.near is None else MEMBERSHIP_POWER
    for row, size in zip(rows, np.rint(hierarchy.probability * _clustered(taxonomy)), strict=True):
        row["size"] = int(size)
    for row, weight in zip(rows, taxonomy.evidence.weights if taxonomy.evidence else (), strict=False):
        row["topicWeight"] = round(float(weight), _DECIMALS)
    centres = topic_centres(taxonomy.members, taxonomy.units.topic_vectors)
    for row, centre in zip(rows, centres, strict=False):
        row["centre"] = _bytes(centre)
    nodes = writer.add_nodes(["HierarchyNode", "Cluster"], rows[:clusters])
    nodes += writer.add_nodes(["HierarchyNode"], rows[clusters:])
    for kind, parents in (("CHILD_OF", hierarchy.parent), ("SUBTOPIC_OF", taxonomy.outline)):
        pairs = enumerate(parents.tolist())
        writer.add_edges(kind, ((nodes[child], nodes[up], {}) for child, up in pairs if up != NO_NODE))
    return nodes


def _clustered(taxonomy: Taxonomy) -> int:
    """Return how many units are in a cluster. P(C) is a share of those."""
    return len(np.unique(taxonomy.members.indices))


def _pole_rows(taxonomy: Taxonomy) -> Iterator[Properties]:
    for number, members in enumerate(np.split(taxonomy.poles.indices, taxonomy.poles.indptr[1:-1])):
        names = [taxonomy.units.names[unit] for unit in np.sort(members)[:_NAMES_A_POLE]]
        yield {"number": number, "name": ", ".join(names) or taxonomy.labels[number]}


def _entries(matrix: csr_array) -> Iterator[tuple[int, int, float]]:
    entries = matrix.tocoo()
    values = entries.data.astype(np.float64).round(_DECIMALS)
    return zip(entries.row.tolist(), entries.col.tolist(), values.tolist(), strict=True)


def _bytes(vector: Floats) -> bytes:
    return vector.astype(VECTOR_TYPE).tobytes()
