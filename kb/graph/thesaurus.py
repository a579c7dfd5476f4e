"""An imported thesaurus, in a part of its own that outlives every taxonomy.

The blobs are the record. The nodes are for people's own Cypher, and for naming a concept in a decision.
"""

from collections.abc import Collection, Sequence

from kb.graph.connection import Transaction
from kb.graph.draft import Draft
from kb.graph.manifest import Manifest
from kb.graph.packed import read_blob, read_blobs, write_blob
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import LONGEST_KEY, TAXONOMY
from kb.language.folding import fold
from kb.review.records import Concept, Thesaurus, Triple

THESAURUS = "thesaurus"


def stage_thesaurus(draft: Draft, thesaurus: Thesaurus, keep_terms: Sequence[str]) -> None:
    concepts = thesaurus.concepts
    writer = draft.replace_part(THESAURUS, concepts=len(concepts))
    rows = (
        {"uri": each.uri, "name": each.name, "key": fold(each.name)[:LONGEST_KEY], "labels": each.labels}
        for each in concepts
    )
    nodes = writer.add_nodes(["ThesaurusConcept"], rows)
    pairs = zip(nodes, concepts, strict=True)
    writer.add_edges("BROADER", ((node, nodes[up], {}) for node, each in pairs for up in each.broader))
    write_blob(writer, "concepts", concepts)
    write_blob(writer, "triples", thesaurus.triples)
    write_blob(writer, "keep terms", keep_terms)


def read_concepts(snapshot: Snapshot) -> list[Concept]:
    part = snapshot.manifest.find(THESAURUS)
    return [Concept(*row) for row in read_blob(snapshot, part, "concepts")] if part else []


def read_triples(snapshot: Snapshot) -> list[Triple]:
    parts = snapshot.manifest.all(THESAURUS)
    return [tuple(triple) for triples in read_blobs(snapshot, parts, "triples") for triple in triples]


def thesaurus_keep_terms(snapshot: Snapshot) -> list[str]:
    """Return the labels that were no terms until the thesaurus came, and so must be looked for."""
    part = snapshot.manifest.find(THESAURUS)
    return read_blob(snapshot, part, "keep terms") if part else []


def link_concepts(draft: Draft, rows: Sequence[tuple[str, str, int]]) -> None:
    """Join the staged terms, by id, to the concepts that they stand for, by URI. A main term has rank 0."""
    parts = {"part": draft.manifest.part(THESAURUS).id, "taxonomy": draft.manifest.part(TAXONOMY).id}
    draft.write("thesaurus/link_units", rows=rows, **parts)


def find_concepts(
    transaction: Transaction, manifest: Manifest, cells: Collection[str]
) -> dict[str, tuple[str, str | None]]:
    """Return the name, and the id of the main term if any, of each concept with such a URI or folded name."""
    part, cells = manifest.find(THESAURUS), [cell for cell in cells if len(cell) <= LONGEST_KEY]
    rows = transaction.run("thesaurus/find_concepts", part=part.id, cells=cells)[0][0] if part else []
    return {cell: (name, id_) for cell, name, id_ in rows}
