"""The user's own nodes: reading them, and the relationships between them and a taxonomy."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import neo4j
from neo4j.graph import Node

from kb.corpus.checks import checked
from kb.corpus.document import Document
from kb.errors import InputError
from kb.graph.draft import Draft
from kb.graph.taxonomy_reader import TAXONOMY
from kb.language.folding import fold
from kb.util.batches import chunks, storable

SOURCE = "source"
"""A part with no nodes, whose facts say in which database the base's query belongs, and how to link."""
FROM_NODES = "neo4j:"
"""Begins the `source` of a document that was read from a node. The node's element id follows."""

_NODES_A_BATCH = 1_000
_OUR_LABELS = {"KbNode", "KbBase", "KbLeftover"}
EXAMPLE_QUERY = "MATCH (c:Chunk) RETURN c AS node, c.text AS text"


class Caps(NamedTuple):
    """The most links of each type that one node gets."""

    terms: int
    topics: int


class Links(NamedTuple):
    node: str
    """An element id. Neo4j does not reuse one while the draft's lock, an open transaction, is held."""
    terms: list[tuple[str, float]]
    clusters: list[tuple[str, float]]


def read_nodes(draft: Draft) -> Iterator[tuple[str, Document]]:
    """Run the base's query, read-only, and yield each node's element id and document, once."""
    seen: dict[str, int] = {}
    rows = draft.graph.query(storable(draft.manifest.source_query or ""), {"kb": draft.manifest.name})
    for number, row in enumerate(rows, start=1):
        place = f"Row {number:,} of the query"
        if not {"node", "text"} <= set(row.keys()):
            raise InputError(f"The query must return `node` and `text`, as in: {EXAMPLE_QUERY}")
        node = row["node"]
        if node is not None and not isinstance(node, Node):
            raise InputError(f"{place}: `node` must be a node, as in: {EXAMPLE_QUERY}")
        # A loose query, such as for all nodes with text, also finds the copies that bases keep.
        if node is None or node.labels & _OUR_LABELS:
            continue
        document = checked(_document(row, node), place)
        content = hash(document.content)
        if node.element_id not in seen:
            yield node.element_id, document
        if seen.setdefault(node.element_id, content) != content:
            raise InputError(f"{place} gives a second text for one node. Return one row a node.")


def _document(row: neo4j.Record, node: Node) -> Document:
    id_, text, title = (row.get(column) for column in ("id", "text", "title"))
    return Document(
        node.element_id if id_ is None else str(id_),
        "" if text is None else text,
        "" if title is None else title,
        FROM_NODES + node.element_id,
    )


def adopt_query(draft: Draft, query: str | None) -> None:
    """Make this the query that the base's documents come from. A base that links goes on linking."""
    caps = standing_caps(draft)
    draft.manifest.source_query = query
    if query is None:
        draft.retire(draft.manifest.all(SOURCE))
    else:
        remember_source(draft, caps or Caps(0, 0))


def remember_source(draft: Draft, caps: Caps) -> None:
    draft.replace_part(SOURCE, database=_database(draft), base=draft.manifest.name, caps=list(caps))


def is_read_here(draft: Draft) -> bool:
    """Tell whether the base's query was given for this database, and not for that of a dump."""
    part = draft.manifest.find(SOURCE)
    return part is not None and part.facts["database"] == _database(draft)


def standing_caps(draft: Draft) -> Caps | None:
    """Return the caps that `link` was last given, unless this is a copy under another name or elsewhere."""
    part = draft.manifest.find(SOURCE)
    if part and any(part.facts["caps"]) and part.facts["base"] == draft.manifest.name and is_read_here(draft):
        return Caps(*part.facts["caps"])
    return None


def replace_links(draft: Draft, links: Sequence[Links]) -> None:
    """Replace the links to the live taxonomy, in one transaction."""
    with draft.graph.transaction() as transaction:
        transaction.run("links/delete", part=draft.manifest.part(TAXONOMY).id, name=draft.manifest.name)
        _create(transaction.run, draft, links)
        transaction.commit()


def stage_links(draft: Draft, links: Sequence[Links]) -> None:
    """Link to a staged taxonomy. The old links go when the old taxonomy does."""
    _create(draft.write, draft, links)


def carry_over(draft: Draft) -> int:
    """Copy the user's own relationships with the live taxonomy to the staged one, which will replace it.

    Return how many have lost their term or cluster.
    """
    if draft.live is None:
        return 0
    old, new = draft.live.part(TAXONOMY).id, draft.manifest.part(TAXONOMY).id
    lost: int = draft.write("links/carry_over", old=old, new=new, name=draft.manifest.name)[0][0]
    return lost


def _create(run: Callable[..., object], draft: Draft, links: Sequence[Links]) -> None:
    for batch in chunks(links, _NODES_A_BATCH):
        rows = [
            [node, [(fold(term), weight) for term, weight in terms], clusters]
            for node, terms, clusters in batch
        ]
        run("links/create", part=draft.manifest.part(TAXONOMY).id, name=draft.manifest.name, rows=rows)


def _database(draft: Draft) -> str:
    id_: str = draft.graph.read("links/read_database")[0][0]
    return id_
