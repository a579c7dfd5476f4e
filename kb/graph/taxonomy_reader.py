"""Read the part of a stored taxonomy that concerns some terms."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from kb.graph.manifest import Part
from kb.graph.snapshot import Snapshot
from kb.language.folding import fold
from kb.taxonomy.excerpt import Clusters, Excerpt
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.senses import DIMENSIONS, Senses
from kb.util.arrays import Floats, Ints, bounds_of, unit_rows

TAXONOMY = "taxonomy"
VECTOR_TYPE = "<f2"

# Neo4j cannot look up a string much longer than this, and no unit comes near it.
LONGEST_KEY = 1_000


class StoredUnit(NamedTuple):
    number: int
    name: str
    frequency: int
    document_frequency: int
    termhood: float
    is_name: bool
    homographs: list[str]
    vector: bytes
    topic_vector: bytes
    kind_vector: bytes
    sense_shares: list[float]
    """Empty where no senses were induced."""
    sense_vectors: bytes | None
    """Only where it has several senses."""
    clusters: list[tuple[float, int]]
    """The membership and the number of each of its clusters, the strongest first."""
    cluster_senses: list[int]
    """For each of those, the sense that it belongs to."""


class _Node(NamedTuple):
    parent: int | None
    probability: float
    depth: int
    id: str
    label: str
    centre: bytes | None
    broader: int | None
    """Its parent in the outline."""


class _Tree(NamedTuple):
    """Some nodes with all their ancestors, as arrays."""

    place: dict[int | None, int]
    """For each node's number, its row."""
    hierarchy: Hierarchy
    ids: list[str]
    labels: list[str]
    centres: Floats
    """One row for each cluster. Clusters come first."""
    outline: Ints


def find_units(snapshot: Snapshot, keys: Collection[str]) -> dict[str, StoredUnit]:
    """Return the units that these folded names or forms belong to, in one round trip."""
    part = snapshot.manifest.part(TAXONOMY)

    def fetch(new: list[str]) -> dict[str, StoredUnit]:
        new = [key for key in new if len(key) <= LONGEST_KEY]
        found = {}
        for own, row in snapshot.read("taxonomy/find_units", part=part.id, keys=new)[0][0]:
            links = sorted(row.pop(), key=lambda link: (-link[0], link[1]))
            row += [link[:2] for link in links], [link[2] for link in links]
            found.update(dict.fromkeys(own, StoredUnit(*row)))
        return found

    return snapshot.remembered(part, "units", keys, fetch)


def read_clusters(snapshot: Snapshot, units: Sequence[StoredUnit]) -> Clusters:
    """Return the units' clusters and the tree above them, in one round trip."""
    return _with_tree(units, _read_tree(snapshot, _clusters_of(units)))


def read_leaves(snapshot: Snapshot, units: Sequence[StoredUnit]) -> tuple[Clusters, Floats, Ints]:
    """Return the units' clusters and near clusters, their memberships in those, and the tree's outline."""
    part, keys = snapshot.manifest.part(TAXONOMY), {unit.number: fold(unit.name) for unit in units}

    def fetch(new: list[int]) -> dict[int, list[tuple[float, int]]]:
        rows = snapshot.read("taxonomy/read_near", part=part.id, keys=[keys[number] for number in new])[0][0]
        return {number: list(zip(values, clusters, strict=False)) for number, clusters, values in rows}

    near = snapshot.remembered(part, "near", keys, fetch)
    leaves = [unit.clusters and unit.clusters + near[unit.number] for unit in units]
    tree = _read_tree(snapshot, {cluster for own in leaves for _, cluster in own})
    # A review may have taken a near cluster away.
    leaves = [[leaf for leaf in own if leaf[1] in tree.place] for own in leaves]
    clusters = _with_tree(
        [unit._replace(clusters=own) for unit, own in zip(units, leaves, strict=True)], tree
    )
    return clusters, np.array([membership for own in leaves for membership, _ in own]), tree.outline


def read_excerpt(snapshot: Snapshot, units: Sequence[StoredUnit]) -> Excerpt:
    facts = snapshot.manifest.part(TAXONOMY).facts
    width, topic_width, kind_width = facts["widths"]
    tree = _read_tree(snapshot, _clusters_of(units))
    clusters = _with_tree(units, tree)
    return Excerpt(
        names=[unit.name for unit in units],
        document_frequency=np.array([unit.document_frequency for unit in units], dtype=np.int64),
        termhood=np.array([unit.termhood for unit in units]),
        vectors=decode_vectors([unit.vector for unit in units], width),
        topic_vectors=decode_vectors([unit.topic_vector for unit in units], topic_width),
        kind_vectors=decode_vectors([unit.kind_vector for unit in units], kind_width),
        clusters=clusters,
        senses=_senses(units, min(width, DIMENSIONS)),
        cluster_sense=np.array([sense for unit in units for sense in unit.cluster_senses], np.int64),
        centres=tree.centres[clusters.node],
        documents=facts["documents"],
        mean_lin=facts["mean_lin"],
    )


def decode_vectors(stored: Sequence[bytes], width: int) -> Floats:
    return unit_rows(np.frombuffer(b"".join(stored), VECTOR_TYPE).reshape(len(stored), width).astype("f4"))


def _senses(units: Sequence[StoredUnit], width: int) -> Senses:
    counts = np.array([len(unit.sense_shares) for unit in units], np.int64)
    vectors = np.zeros((counts.sum(), width), np.float32)
    stored = b"".join(unit.sense_vectors or b"" for unit in units)
    vectors[counts.repeat(counts) > 1] = np.frombuffer(stored, VECTOR_TYPE).reshape(-1, width)
    return Senses(bounds_of(counts), np.array([p for unit in units for p in unit.sense_shares]), vectors)


def _clusters_of(units: Sequence[StoredUnit]) -> set[int]:
    return {cluster for unit in units for _, cluster in unit.clusters}


def _read_tree(snapshot: Snapshot, clusters: set[int]) -> _Tree:
    """Return the tree above the clusters, or all of it once earlier questions have fetched every node."""
    part = snapshot.manifest.part(TAXONOMY)
    known: dict[int, _Node] = snapshot.cached(part, "nodes", dict)
    if len(known) == part.facts["nodes"]:
        return snapshot.cached(part, "tree", lambda: _tree(part, known))
    if new := [cluster for cluster in clusters if cluster not in known]:
        rows = snapshot.read("taxonomy/read_ancestors", part=part.id, clusters=new)[0][0]
        known.update({row[0]: _Node(*row[1:]) for row in rows})
    nodes: dict[int, _Node] = {}
    number: int | None
    for number in clusters & known.keys():
        while number is not None and number not in nodes:
            nodes[number] = known[number]
            number = nodes[number].parent
    return _tree(part, nodes)


def _tree(part: Part, by_number: dict[int, _Node]) -> _Tree:
    numbers = sorted(by_number, key=lambda number: (by_number[number].centre is None, number))
    nodes = [by_number[number] for number in numbers]
    place: dict[int | None, int] = {None: NO_NODE} | {number: row for row, number in enumerate(numbers)}
    return _Tree(
        place,
        Hierarchy(
            parent=np.array([place[node.parent] for node in nodes], dtype=np.int64),
            probability=np.array([node.probability for node in nodes]),
            depth=np.array([node.depth for node in nodes], dtype=np.int64),
            height=part.facts["height"],
        ),
        ids=[node.id for node in nodes],
        labels=[node.label for node in nodes],
        centres=decode_vectors([node.centre for node in nodes if node.centre], part.facts["widths"][1]),
        outline=np.array([place[node.broader] for node in nodes], dtype=np.int64),
    )


def _with_tree(units: Sequence[StoredUnit], tree: _Tree) -> Clusters:
    return Clusters(
        bounds=bounds_of([len(unit.clusters) for unit in units]),
        node=np.array(
            [tree.place[cluster] for unit in units for _, cluster in unit.clusters], dtype=np.int64
        ),
        hierarchy=tree.hierarchy,
        ids=tree.ids,
        labels=tree.labels,
    )
