"""Learn from the user's own nodes, and link them to their terms and topics.

No element id is trusted from one command to the next, since Neo4j gives a deleted node's id to another.
Every command runs the stored query again, and reads each node as it is now.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from kb.changes.aboutness import aboutness
from kb.changes.records import Linked
from kb.corpus.document import Document
from kb.corpus.sources import read_documents
from kb.errors import InputError, NotFoundError
from kb.graph.documents import stored_documents
from kb.graph.draft import Draft
from kb.graph.user_nodes import (
    EXAMPLE_QUERY,
    FROM_NODES,
    Caps,
    Links,
    is_read_here,
    read_nodes,
    remember_source,
    replace_links,
    stage_links,
    standing_caps,
)
from kb.progress import Progress
from kb.queries.texts import read_texts
from kb.util.batches import SHARD_CHARACTERS, batches


def with_nodes(draft: Draft, others: Iterable[Document]) -> Iterator[Document] | None:
    """Return a document for each node that the base's query finds now, then the others. None if no node."""
    nodes = (document for _, document in read_nodes(draft))
    first = next(nodes, None)
    return None if first is None else read_documents(chain([first], nodes, others))


def current_documents(draft: Draft, progress: Progress) -> Iterator[Document] | None:
    """Return a base's documents with its nodes read again, or None if the stored ones must do."""
    if draft.manifest.source_query is None:
        return None
    if not is_read_here(draft):
        progress.note(
            "The documents came from nodes of another database, so their stored copies are learned from. "
            "To use this database's nodes from now on, run `link()`."
        )
        return None
    stored = (document for _, document in stored_documents(draft.snapshot()))
    documents = with_nodes(draft, (each for each in stored if not each.source.startswith(FROM_NODES)))
    if documents is None:
        progress.note("The base's query finds no nodes now, so their stored copies are learned from.")
    return documents


def link(draft: Draft, caps: Caps, progress: Progress) -> Linked:
    """Replace the links of the user's nodes. New taxonomies get them too, unless both caps are 0."""
    name = draft.manifest.name
    if min(caps) < 0:
        raise InputError(f"A node cannot have {min(caps)} links. Give 0 or more.")
    if draft.manifest.source_query is None:
        raise NotFoundError(
            f'"{name}" was not learned from your nodes, so there are none to link. '
            f"Build it with `build(replace=True, from_cypher=QUERY)`, and a query such as: {EXAMPLE_QUERY}"
        )
    links = _find_links(draft, caps, progress) if any(caps) else []
    if any(caps) and not links:
        raise NotFoundError(
            f'No node has a term of "{name}", so nothing was changed. Its query is: '
            f"{draft.manifest.source_query}"
        )
    with progress.stage("Storing the links"):
        replace_links(draft, links)
    remember_source(draft, caps)
    return Linked(len(links), sum(len(e.terms) for e in links), sum(len(e.clusters) for e in links))


def renew_links(draft: Draft, progress: Progress) -> None:
    """Link the user's nodes to the draft's new taxonomy, if she had this base link them in this database."""
    if caps := standing_caps(draft):
        stage_links(draft, _find_links(draft, caps, progress))


def _find_links(draft: Draft, caps: Caps, progress: Progress) -> list[Links]:
    snapshot = draft.snapshot()
    links = []
    with progress.stage("Reading your nodes") as advance:
        for batch in batches(read_nodes(draft), lambda row: len(row[1].content), SHARD_CHARACTERS):
            reading = read_texts(snapshot, [document.content for _, document in batch])
            for text, (node, _) in enumerate(batch):
                terms, clusters = aboutness(reading.only(text), *caps)
                if terms or clusters:
                    links.append(Links(node, terms, clusters))
            advance(len(batch))
    return links
