"""The user's own nodes as documents, and what a base remembers about the query that finds them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import neo4j
from neo4j.graph import Node

from kb.corpus.checks import checked
from kb.corpus.document import Document
from kb.corpus.ids import digest
from kb.errors import InputError, quoted
from kb.graph.draft import Draft
from kb.graph.links import delete_links, has_links
from kb.graph.taxonomy_reader import TAXONOMY
from kb.util.batches import storable

SOURCE = "source"
"""A part with no nodes. Its facts say where the query belongs, how to link, and which nodes were removed."""
EXAMPLE_QUERY = "MATCH (c:Chunk) RETURN c AS node, c.text AS text"

_FROM_NODES = "neo4j:"
"""Begins the `source` of a document that was read from a node. The node's element id follows."""
_COLUMNS = ("node", "id", "text", "title")
"""Any further columns of the query are the document's fields."""
_OUR_LABELS = {"KbNode", "KbBase", "KbLeftover"}


class LinkLimits(NamedTuple):
    """The most links of each type that one node gets."""

    terms: int = 0
    topics: int = 0


def node_of(document: Document) -> str | None:
    """Return the element id of the node that a document was read from, if it was."""
    return document.source.removeprefix(_FROM_NODES) if document.source.startswith(_FROM_NODES) else None


def read_nodes(draft: Draft) -> Iterator[Document]:
    """Run the base's query, read-only, and yield one document for each node that was not removed."""
    removed = set(_facts(draft).get("removed", ()))
    # Hashes, since there may be millions.
    content_by_node: dict[int, int] = {}
    ids: set[int] = set()
    rows = draft.graph.query(storable(draft.manifest.source_query or ""), {"kb": draft.manifest.name})
    for number, row in enumerate(rows, start=1):
        place = f"Row {number:,} of the query"
        if (document := _document(row, place)) is None or (removed and _removal_key(document) in removed):
            continue
        node, content = hash(document.source), hash(document.content)
        if node in content_by_node:
            if content_by_node[node] != content:
                raise InputError(f"{place} gives a second text for one node. Return one row a node.")
            continue
        if hash(document.id) in ids:
            raise InputError(f"{place} repeats the id {quoted(document.id)}. Give each node its own id.")
        content_by_node[node] = content
        ids.add(hash(document.id))
        yield document


def exclude_nodes(draft: Draft, documents: Iterable[Document]) -> None:
    """Unlink the nodes that these documents were read from, and leave them out when the query runs again."""
    if (part := draft.manifest.find(SOURCE)) is None:
        return
    if keys := {node: _removal_key(document) for document in documents if (node := node_of(document))}:
        part.facts["removed"] = [*part.facts.get("removed", ()), *keys.values()]
        with draft.edit(part) as transaction:
            delete_links(transaction, draft.manifest, list(keys))


def adopt_query(draft: Draft, query: str | None) -> None:
    """Make all that this query finds the base's documents. A base that links goes on linking."""
    limits = standing_limits(draft)
    draft.manifest.source_query = query
    draft.retire(draft.manifest.all(SOURCE))
    if query is not None:
        draft.new_part(SOURCE)
        remember_source(draft, limits or LinkLimits())


def remember_source(draft: Draft, limits: LinkLimits) -> None:
    """Record that the base's query belongs to this database, and how its nodes are linked."""
    part = draft.manifest.part(SOURCE)
    # A copy of the database has another id, but keeps the part's. A restored dump has a new part id.
    part.facts.update(database=_database(draft), own_id=part.id, base=draft.manifest.name, caps=list(limits))


def is_read_here(draft: Draft) -> bool:
    """Tell whether the base's query was given for this graph, and not for the one that a dump came from."""
    part, live = draft.manifest.find(SOURCE), draft.live
    if part is None:
        return False
    if part.facts.get("own_id") == part.id or part.facts["database"] == _database(draft):
        return True
    # No dump holds links, so links prove that the graph was copied together with the base.
    return (
        live is not None and live.source_query == draft.manifest.source_query and has_links(draft.graph, live)
    )


def standing_limits(draft: Draft) -> LinkLimits | None:
    """Return the limits that `link` was last given, unless this is a copy elsewhere or under another name."""
    facts = _facts(draft)
    if facts and any(facts["caps"]) and facts["base"] == draft.manifest.name and is_read_here(draft):
        return LinkLimits(*facts["caps"])
    return None


def carry_over(draft: Draft) -> int:
    """Copy the user's own relationships with the live taxonomy to the staged one, which will replace it.

    Return how many have lost their term or cluster.
    """
    if draft.live is None:
        return 0
    old, new = draft.live.part(TAXONOMY).id, draft.manifest.part(TAXONOMY).id
    lost: int = draft.write("links/carry_over", old=old, new=new, name=draft.manifest.name)[0][0]
    return lost


def _document(row: neo4j.Record, place: str) -> Document | None:
    if not {"node", "text"} <= set(row.keys()):
        raise InputError(f"The query must return `node` and `text`, as in: {EXAMPLE_QUERY}")
    node, id_, text, title = map(row.get, _COLUMNS)
    if node is not None and not isinstance(node, Node):
        raise InputError(f"{place}: `node` must be a node, as in: {EXAMPLE_QUERY}")
    # A loose query, such as for all nodes with text, also finds the copies that bases keep.
    if node is None or node.labels & _OUR_LABELS:
        return None
    document = Document(
        node.element_id if id_ is None else str(id_),
        "" if text is None else text,
        "" if title is None else title,
        _FROM_NODES + node.element_id,
        {name: row.data(name)[name] for name in row.keys() if name not in _COLUMNS},  # noqa: SIM118
    )
    return checked(document, place)


def _removal_key(document: Document) -> str:
    """Return a hash that recognises a removed node, and keeps nothing readable of it.

    That is the hash of the id which the query gives. An element id is reused after its node is deleted, so
    it counts only together with the text, and without the database's id that it begins with.
    """
    if document.id == node_of(document):
        return digest(replace(document, fields={"node": document.id.rpartition(":")[2]}))
    return digest(Document("", document.id))


def _facts(draft: Draft) -> dict[str, Any]:
    part = draft.manifest.find(SOURCE)
    return part.facts if part else {}


def _database(draft: Draft) -> str:
    id_: str = draft.graph.read("links/read_database")[0][0]
    return id_
