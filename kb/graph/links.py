"""The `MENTIONS` and `ABOUT` relationships from the user's nodes to a taxonomy."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kb.graph.connection import Graph, Transaction
from kb.graph.draft import Draft
from kb.graph.manifest import Manifest
from kb.graph.taxonomy_reader import TAXONOMY
from kb.util.batches import batches

_LINKS_A_TRANSACTION = 10_000

Weighted = Sequence[tuple[str, float]]


class Links(NamedTuple):
    """All the links of one node."""

    node: str
    """An element id. Neo4j does not reuse one while the draft's lock, an open transaction, is held."""
    terms: Weighted = ()
    """By the unit's key."""
    clusters: Weighted = ()
    """By id."""


def linked_nodes(draft: Draft) -> set[str]:
    """Return the element ids of the user's nodes that have links to the draft's taxonomy."""
    return {id_ for (id_,) in draft.graph.stream("links/list_nodes", **_scope(draft.manifest))}


def has_links(graph: Graph, manifest: Manifest) -> bool:
    """Tell whether any node of the user's is linked to a base's taxonomy."""
    return bool(graph.read("links/any", **_scope(manifest))[0][0])


def replace_links(draft: Draft, links: Iterable[Links]) -> None:
    """Give these nodes exactly these links to the draft's taxonomy, and write only what differs.

    Transactions are of bounded size, and all of one node's links change in the same one.
    """
    scope = _scope(draft.manifest)
    for batch in batches(links, lambda each: 1 + len(each.terms) + len(each.clusters), _LINKS_A_TRANSACTION):
        rows = draft.graph.read("links/read", nodes=[each.node for each in batch], **scope)[0][0]
        stored = {node: _comparable(terms, clusters) for node, terms, clusters in rows}
        changed = [each for each in batch if stored.get(each.node) != _comparable(each.terms, each.clusters)]
        if not changed:
            continue
        units: dict[str, int] = {}
        clusters: dict[str, int] = {}
        new = [(e.node, _numbered(e.terms, units), _numbered(e.clusters, clusters)) for e in changed]
        with draft.graph.transaction() as transaction:
            delete_links(transaction, draft.manifest, [each.node for each in changed])
            transaction.run("links/create", rows=new, units=list(units), clusters=list(clusters), **scope)
            transaction.commit()


def delete_links(transaction: Transaction, manifest: Manifest, nodes: list[str]) -> None:
    """Delete the links from these nodes to a base's taxonomy."""
    transaction.run("links/delete", nodes=nodes, **_scope(manifest))


def _scope(manifest: Manifest) -> dict[str, str]:
    return {"part": manifest.part(TAXONOMY).id, "name": manifest.name}


def _comparable(terms: Weighted, clusters: Weighted) -> tuple[dict[str, float], dict[str, float]]:
    return dict(terms), dict(clusters)


def _numbered(targets: Weighted, places: dict[str, int]) -> list[tuple[int, float]]:
    """Replace each target by its place in `places`, which gains the new ones."""
    return [(places.setdefault(target, len(places)), weight) for target, weight in targets]
