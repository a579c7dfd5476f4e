"""Link the user's nodes to their main terms and topics, and the documents from files to their terms.

No element id is trusted from one command to the next, since Neo4j gives a deleted node's id to another.
Every command runs the stored query again, and reads each node as it is now.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from kb.changes.aboutness import heaviest, term_weights
from kb.changes.node_documents import spool_nodes, update_node_documents
from kb.changes.records import Linked
from kb.changes.removed_terms import forget_removed_terms
from kb.changes.spool import Spool
from kb.changes.topics import MENTIONS, link_terms
from kb.errors import InputError, NotFoundError
from kb.graph.documents import stored_documents
from kb.graph.draft import Draft
from kb.graph.links import Links, linked_nodes, replace_links
from kb.graph.snapshot import Snapshot
from kb.graph.topics import read_mix, read_tree
from kb.graph.user_nodes import (
    LinkLimits,
    is_read_here,
    node_of,
    remember_source,
    standing_limits,
)
from kb.language.folding import fold
from kb.progress import Progress
from kb.queries.texts import read_texts
from kb.queries.topics import known_terms, mix_of
from kb.util.batches import chunks
from kb.util.workers import Workers

_TEXTS_A_READING = 2_000


def link(draft: Draft, limits: LinkLimits, workers: Workers, progress: Progress) -> Linked:
    """Replace the links of the user's nodes, and the `MENTIONS` of the documents from files.

    Every new taxonomy is then linked too. Limits of 0 remove the links, and end that.
    """
    if min(limits) < 0:
        raise InputError(f"A node cannot have {min(limits)} links. Give 0 or more.")
    own = _link_own(draft, limits, workers, progress) if draft.manifest.source_query else Linked(0, 0, 0)
    snapshot = draft.snapshot()
    documents = chunks(stored_documents(snapshot), _TEXTS_A_READING)
    linked, mentions = link_terms(draft, documents, limits.terms, progress)
    draft.retire(draft.manifest.all(MENTIONS))
    if limits.terms:
        draft.new_part(MENTIONS, terms=limits.terms)
    about = read_mix(snapshot, read_tree(snapshot), linked).nnz if linked else 0
    forget_removed_terms(draft, progress)
    return Linked(own.nodes + len(linked), own.mentions + mentions, own.about + about)


def _link_own(draft: Draft, limits: LinkLimits, workers: Workers, progress: Progress) -> Linked:
    """Bring the stored copies of the user's nodes up to date, and replace the nodes' links."""
    name, query = draft.manifest.name, draft.manifest.source_query
    if not any(limits):
        replace_links(draft, map(Links, linked_nodes(draft)))
        if is_read_here(draft):
            remember_source(draft, limits)
        return Linked(0, 0, 0)
    nodes = spool_nodes(draft, progress)
    if not nodes.documents and not is_read_here(draft):
        raise NotFoundError(f'The query of "{name}" finds no node here, so nothing was changed: {query}')
    update_node_documents(draft, nodes, workers, progress)
    remember_source(draft, limits)
    return _link_nodes(draft, nodes, limits, progress)


def renew_links(draft: Draft, progress: Progress) -> None:
    """Link the user's nodes to the draft's taxonomy, if she had this base link them in this graph."""
    if limits := standing_limits(draft):
        remember_source(draft, limits)
        _link_nodes(draft, spool_nodes(draft, progress), limits, progress)


def find_links(
    snapshot: Snapshot, texts: Iterable[tuple[str, str]], limits: LinkLimits
) -> Iterator[list[Links]]:
    """Yield, a batch at a time, the links of each element id and text."""
    for batch in chunks(texts, _TEXTS_A_READING):
        reading = read_texts(snapshot, [text for _, text in batch])
        keys = list(map(fold, reading.excerpt.names))
        terms = heaviest(term_weights(known_terms(reading), reading.excerpt), keys, limits.terms)
        clusters = heaviest(mix_of(snapshot, reading), read_tree(snapshot).ids, limits.topics)
        yield list(map(Links, (node for node, _ in batch), terms, clusters))


def _link_nodes(draft: Draft, nodes: Spool, limits: LinkLimits, progress: Progress) -> Linked:
    """Give these nodes their links, and take the links of every other node away."""
    snapshot, stale = draft.snapshot(), linked_nodes(draft)
    linked = mentions = about = 0
    with progress.stage("Linking", nodes.documents) as advance:
        for _, documents in nodes.batches:
            texts = [(node, each.content) for each in documents if (node := node_of(each))]
            for links in find_links(snapshot, texts, limits):
                draft.wait()  # Neo4j writes one batch while the next is read.
                draft.in_background(partial(replace_links, draft, links))
                stale.difference_update(each.node for each in links)
                linked += sum(bool(each.terms or each.clusters) for each in links)
                mentions += sum(len(each.terms) for each in links)
                about += sum(len(each.clusters) for each in links)
                advance(len(links))
        draft.wait()
        replace_links(draft, map(Links, stale))
    return Linked(linked, mentions, about)
