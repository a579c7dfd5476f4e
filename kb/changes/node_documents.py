"""Keep a base's documents in step with the user's nodes that its query finds."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from kb.changes.documents import Update, apply_update
from kb.changes.recognition import recognise
from kb.changes.spool import Spool, spool_documents
from kb.corpus.document import Document
from kb.corpus.sources import read_documents
from kb.errors import InputError, quoted
from kb.graph.documents import fetch_in_order, stored_documents
from kb.graph.draft import Draft
from kb.graph.user_nodes import is_read_here, node_of, read_nodes
from kb.progress import Progress
from kb.util.workers import Workers


def with_nodes(draft: Draft, others: Iterable[Document]) -> Iterator[Document] | None:
    """Return a document for each node that the base's query finds now, then the others. None if no node."""
    nodes = read_nodes(draft)
    first = next(nodes, None)
    return None if first is None else read_documents(chain([first], nodes, others))


def current_documents(draft: Draft, progress: Progress) -> Iterator[Document] | None:
    """Return a base's documents with its nodes read again, or None if it has no nodes in this graph."""
    if draft.manifest.source_query is None:
        return None
    if not is_read_here(draft):
        progress.note(
            "The documents came from nodes of another database, so their stored copies are learned from. "
            "To use this database's nodes from now on, run `link()`."
        )
        return None
    others = (document for _, document in stored_documents(draft.snapshot()) if not node_of(document))
    if documents := with_nodes(draft, others):
        return documents
    if first := next(others, None):
        return chain([first], others)
    raise InputError(
        f'The query of "{draft.manifest.name}" finds no nodes now, so there is nothing to learn from. '
        "To delete the stored copies of the nodes, run `link()`."
    )


def spool_nodes(draft: Draft, progress: Progress) -> Spool:
    """Read all the nodes that have text, so that a fault in any row is found before anything is written."""
    return spool_documents(enumerate(each for each in read_nodes(draft) if not each.empty), progress)


def update_node_documents(draft: Draft, nodes: Spool, workers: Workers, progress: Progress) -> None:
    """Store new and changed nodes, and remove the documents of nodes that are gone."""
    snapshot, update = draft.snapshot(), Update()
    unseen = np.ones(snapshot.manifest.next_number, bool)

    def new_or_changed() -> Iterator[Document]:
        for match in recognise(snapshot, (each for batch in nodes.batches for each in batch.documents)):
            document, number, stored = match
            if stored and not node_of(stored):
                raise InputError(
                    f"The id {quoted(document.id)} is that of a node and of a document that was added. "
                    "Remove the document, or give the node another id."
                )
            if stored:
                unseen[number] = False
            if update.take(match):
                yield document

    spool = spool_documents(enumerate(new_or_changed(), start=draft.manifest.next_number), progress)
    for number, stored in fetch_in_order(snapshot, np.flatnonzero(unseen).tolist()):
        if node_of(stored):
            update.erased.append(number)
    apply_update(draft, update, spool, workers, progress)
