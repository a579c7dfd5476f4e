"""The stored topics: the whole tree, the space that texts meet it in, and each document's links to it."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.graph.documents import DOCUMENTS, places
from kb.graph.draft import Draft
from kb.graph.packed import read_blob
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, decode_vectors
from kb.taxonomy.hierarchy import NO_NODE, Ancestry
from kb.taxonomy.model import TopicModel
from kb.util.arrays import Floats, Ints
from kb.util.batches import batches, chunks

TOPIC_MODEL = "topics"
"""The name of its blob in the taxonomy's part."""
DIGITS = 4

_LINKS_A_BATCH = 25_000
_HEADERS_A_FETCH = 20_000


class TopicTree(NamedTuple):
    """The tree as it stands after review, one row a node, in the order of the nodes' numbers."""

    numbers: Ints
    ancestry: Ancestry
    outline: Ints
    ids: list[str]
    labels: list[str]
    probability: Floats
    centres: Floats
    """Zero but for the clusters that were learned."""
    weights: Floats


class Header(NamedTuple):
    id: str
    title: str
    fields: dict[str, Any]


def read_tree(snapshot: Snapshot) -> TopicTree:
    part = snapshot.manifest.part(TAXONOMY)

    def load() -> TopicTree:
        rows = snapshot.read("topics/read_tree", part=part.id)[0][0]
        numbers, parents, broader, ids, labels, probability, centres, weights = map(
            list, zip(*rows, strict=True)
        )
        row = {None: NO_NODE} | {number: place for place, number in enumerate(numbers)}
        parent, outline = (np.array([row[number] for number in above]) for above in (parents, broader))
        width = part.facts["widths"][1]
        vectors = decode_vectors([centre or bytes(2 * width) for centre in centres], width)
        return TopicTree(
            np.array(numbers),
            Ancestry(parent),
            outline,
            ids,
            labels,
            np.array(probability),
            vectors,
            np.array(weights),
        )

    return snapshot.cached(part, "topic tree", load)


def read_model(snapshot: Snapshot) -> TopicModel:
    """Return the topic space. A base of format 1 learned none, and takes the topic vectors as they are."""
    part = snapshot.manifest.part(TAXONOMY)
    if snapshot.learned_in_format < 2:
        identity = np.eye(part.facts["widths"][1], dtype=np.float32)
        return TopicModel(0 * identity[0], identity, 0.0)
    return TopicModel(*read_blob(snapshot, part, TOPIC_MODEL))


def read_terms(snapshot: Snapshot, nodes: Ints, count: int) -> list[list[str]]:
    """Return at most `count` terms for each of these nodes' numbers."""
    part = snapshot.manifest.part(TAXONOMY).id
    found = dict(snapshot.read("topics/read_terms", part=part, nodes=nodes.tolist(), count=count)[0][0])
    return [found[number][:count] for number in nodes.tolist()]


def read_described(snapshot: Snapshot) -> dict[str, list[str]]:
    """Return the ids of each topic's key terms, as they were learned."""
    return dict(snapshot.read("topics/read_described", part=snapshot.manifest.part(TAXONOMY).id)[0][0])


def read_mix(snapshot: Snapshot, tree: TopicTree, numbers: Sequence[int] | None = None) -> csr_array:
    """Return documents × the tree's rows, where a document's row is its number. Only `numbers` are read."""
    manifest = snapshot.manifest
    taxonomy = manifest.part(TAXONOMY)

    def load(ranges: list[tuple[str, int, int]]) -> csr_array:
        documents, clusters, weights = snapshot.read("topics/read_mix", part=taxonomy.id, ranges=ranges)[0]
        entries = np.array(documents, np.int64), tree.numbers.searchsorted(clusters)
        return csr_array((weights, entries), (manifest.next_number, len(tree.ids)), np.float64)

    if numbers is not None:
        return load([(part, number, number) for part, number in places(manifest, numbers)])
    latest: dict[str, csr_array] = snapshot.cached(taxonomy, "mix", dict)
    if (mix := latest.get(manifest.revision)) is None:
        mix = load([(part.id, 0, manifest.next_number) for part in manifest.all(DOCUMENTS)])
        latest.clear()
        latest[manifest.revision] = mix
    return mix


def read_headers(snapshot: Snapshot, numbers: Sequence[int]) -> dict[int, Header]:
    return {
        number: Header(id_, title, json.loads(fields))
        for batch in chunks(places(snapshot.manifest, numbers), _HEADERS_A_FETCH)
        for number, id_, title, fields in snapshot.read("topics/read_headers", places=batch)[0][0]
    }


def write_about(draft: Draft, documents: Sequence[int], mix: csr_array, clusters: Sequence[int]) -> None:
    """Link documents to clusters, both given by number. The documents or the taxonomy must be staged."""
    _write(draft, "topics/write_about", documents, mix, clusters)


def write_mentions(draft: Draft, documents: Sequence[int], weights: csr_array, keys: Sequence[str]) -> None:
    """Replace the documents' links to units, which are given by key."""
    _write(draft, "topics/write_mentions", documents, weights, keys)


def _write(
    draft: Draft, name: str, documents: Sequence[int], weights: csr_array, targets: Sequence[object]
) -> None:
    """Write documents × targets in the background."""
    part, rows = draft.manifest.part(TAXONOMY).id, places(draft.manifest, documents)

    def write() -> None:
        for batch in batches(_links(rows, weights), lambda row: 1 + len(row[2]), _LINKS_A_BATCH):
            used: dict[int, int] = {}
            for row in batch:
                row[2] = [used.setdefault(column, len(used)) for column in row[2]]
            draft.write(name, part=part, rows=batch, targets=[targets[column] for column in used])

    draft.in_background(write)


def _links(documents: list[tuple[str, int]], weights: csr_array) -> Iterator[list[Any]]:
    values = weights.data.astype(np.float64).round(DIGITS + 2)
    for place, (start, end) in zip(documents, pairwise(weights.indptr.tolist()), strict=True):
        yield [*place, weights.indices[start:end].tolist(), values[start:end].tolist()]
