"""Link the user's nodes to their main terms and topics.

No element id is trusted from one command to the next, since Neo4j gives a deleted node's id to another.
Every command runs the stored query again, and reads each node as it is now.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from kb.changes.aboutness import aboutness
from kb.changes.node_documents import spool_nodes, update_node_documents
from kb.changes.records import Linked
from kb.changes.removed_terms import forget_removed_terms
from kb.changes.spool import Spool
from kb.errors import InputError, NotFoundError
from kb.graph.draft import Draft
from kb.graph.links import Links, linked_nodes, replace_links
from kb.graph.snapshot import Snapshot
from kb.graph.user_nodes import (
    EXAMPLE_QUERY,
    LinkLimits,
    is_read_here,
    node_of,
    remember_source,
    standing_limits,
)
from kb.language.folding import fold
from kb.progress import Progress
from kb.queries.texts import read_texts
from kb.util.batches import chunks
from kb.util.workers import Workers

_TEXTS_A_READING = 2_000


def link(draft: Draft, limits: LinkLimits, workers: Workers, progress: Progress) -> Linked:
    """Bring the stored copies of the user's nodes up to date, and replace the nodes' links.

    Every new taxonomy is then linked too. Limits of 0 remove the links, and end that.
    """
    name, query = draft.manifest.name, draft.manifest.source_query
    if min(limits) < 0:
        raise InputError(f"A node cannot have {min(limits)} links. Give 0 or more.")
    if query is None:
        raise NotFoundError(
            f'"{name}" was not learned from your nodes, so there are none to link. '
            f"Build it with `build(replace=True, from_cypher=QUERY)`, and a query such as: {EXAMPLE_QUERY}"
        )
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
    linked = _link_nodes(draft, nodes, limits, progress)
    forget_removed_terms(draft, progress)
    return linked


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
        found = aboutness(read_texts(snapshot, [text for _, text in batch]), *limits)
        yield [
            Links(node, [(fold(term), weight) for term, weight in terms], clusters)
            for (node, _), (terms, clusters) in zip(batch, found, strict=True)
        ]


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
