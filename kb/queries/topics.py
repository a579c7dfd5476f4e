"""What a collection is about: its topics, its documents' topics, and those of new texts."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from kb.chains.reading import UNKNOWN, Reading
from kb.errors import InputError, NotFoundError, quoted, some
from kb.graph.documents import DOCUMENTS, fetch_documents, find_numbers
from kb.graph.snapshot import Snapshot
from kb.graph.topics import DIGITS, TopicTree, read_headers, read_mix, read_model, read_terms, read_tree
from kb.language.tokens import Tag, Tokens
from kb.queries.fields import group_documents, matching_documents
from kb.queries.records import DocumentTopics, Topic, TopicWeight
from kb.settings import Method
from kb.taxonomy.topics import Texts, normalised, topic_mix
from kb.taxonomy.tree import cut_through, cut_tree
from kb.util.arrays import Floats, Ints, bounds_of, owners, run_sums, unit_rows
from kb.util.sparse import tally

TERMS = 10
_FEATURE = "topics of documents"


def list_topics(
    snapshot: Snapshot, count: int | None, where: Sequence[str], by: str | None, topic: str | None = None
) -> list[Topic]:
    """Return the topics, or one node of any level, with how much of the matching documents each is."""
    snapshot.require_learned(_FEATURE)
    tree = read_tree(snapshot)
    nodes, numbers = _cut(snapshot, tree, count), _matching(snapshot, where)
    if topic is not None:
        nodes = cut_through(tree.ancestry, nodes, _node(snapshot, tree, topic))
    weights = _topic_weights(read_mix(snapshot, tree), tree, nodes)
    groups = group_documents(snapshot, by) if by is not None else {}
    groups = {value: own for value, group in groups.items() if len(own := np.intersect1d(group, numbers))}
    shares, *grouped = (_mean_shares(weights[each]).tolist() for each in (numbers, *groups.values()))
    ranked = _ranked(weights[numbers])
    firsts = np.bincount(ranked.indices[ranked.indptr[:-1][np.diff(ranked.indptr) > 0]], minlength=len(nodes))
    terms = read_terms(snapshot, tree.numbers[nodes], TERMS)
    topics = [
        Topic(
            tree.ids[node],
            tree.labels[node],
            terms[place],
            int(firsts[place]),
            shares[place],
            None if by is None else {value: own[place] for value, own in zip(groups, grouped, strict=True)},
        )
        for place, node in enumerate(nodes.tolist())
        if topic in (None, tree.ids[node])
    ]
    return sorted(topics, key=lambda topic: (-topic.documents, -topic.share))


def list_documents(
    snapshot: Snapshot,
    ids: Sequence[str],
    topic: str | None,
    count: int | None,
    top: int | None,
    where: Sequence[str],
) -> list[DocumentTopics]:
    """Return the documents named, or else all. With a topic, only its own, the most typical first."""
    if not ids or topic or count:  # A base that has learned no topics still shows a document.
        snapshot.require_learned(_FEATURE)
    tree = read_tree(snapshot)
    nodes, numbers = _cut(snapshot, tree, count), _matching(snapshot, where)
    if ids:
        named = _named(snapshot, ids)
        numbers = named[np.isin(named, numbers)]
    if topic is None:
        numbers = numbers[:top]
    mix = read_mix(snapshot, tree, numbers.tolist() if ids or (top and topic is None) else None)
    if topic is not None:
        node = _node(snapshot, tree, topic)
        numbers = numbers[_most_typical(snapshot, tree, mix[numbers], node)][:top]
        if count is None:
            nodes = cut_through(tree.ancestry, nodes, node)
    wanted = numbers.tolist()
    headers = read_headers(snapshot, wanted)
    texts = {n: document.text for n, document in fetch_documents(snapshot, wanted).items()} if ids else {}
    return [
        DocumentTopics(*headers[number], topics, texts.get(number))
        for number, topics in zip(wanted, _records(mix[numbers], tree, nodes), strict=True)
        if number in headers
    ]


def documents_about(snapshot: Snapshot, topic: str) -> Ints:
    """Return the numbers of the documents that have a topic."""
    snapshot.require_learned(_FEATURE)
    tree = read_tree(snapshot)
    weights = _topic_weights(read_mix(snapshot, tree), tree, np.array([_node(snapshot, tree, topic)]))
    return np.flatnonzero(weights.toarray().round(DIGITS))


def node_shares(snapshot: Snapshot, ids: Sequence[str]) -> list[float]:
    """Return each node's mean weight over the documents that have a topic. The nodes may be nested."""
    tree = read_tree(snapshot)
    totals = normalised(read_mix(snapshot, tree)).sum(axis=0).astype(np.float64)
    totals /= totals.sum() or 1
    row = {id_: place for place, id_ in enumerate(tree.ids)}
    return [round(float(totals[tree.ancestry.subtree(row[id_])].sum()), DIGITS + 2) for id_ in ids]


def classify(snapshot: Snapshot, texts: Sequence[str], count: int | None) -> list[list[TopicWeight]]:
    """Return each text's topics, the heaviest first."""
    from kb.queries.texts import read_texts

    snapshot.require_learned(_FEATURE)
    tree = read_tree(snapshot)
    nodes = _cut(snapshot, tree, count)
    return _records(mix_of(snapshot, read_texts(snapshot, texts)), tree, nodes)


def mix_of(snapshot: Snapshot, reading: Reading) -> csr_array:
    """Return texts × the rows of `read_tree`: each text's mix of clusters."""
    tree, excerpt = read_tree(snapshot), reading.excerpt
    clusters = np.flatnonzero(tree.centres.any(axis=1))
    shape = len(reading.texts), len(tree.ids)
    if not len(clusters):
        return csr_array(shape)
    model = read_model(snapshot)
    mix = topic_mix(
        known_terms(reading),
        excerpt,
        excerpt.documents,
        tree.centres[clusters],
        tree.weights[clusters],
        model,
    )
    return csr_array((mix.data, clusters[mix.indices], mix.indptr), shape)


def known_terms(reading: Reading) -> Texts:
    """Return the texts as sequences of the rows of the reading's excerpt."""
    term = reading.rows[reading.mentions.term]
    known = term != UNKNOWN
    return Texts(
        term[known], bounds_of(run_sums(known, reading.mentions.bounds)), word_counts(reading.tokens)
    )


def word_counts(tokens: Tokens) -> Ints:
    return run_sums(tokens.tag != Tag.PUNCT, tokens.token_bounds)


def _cut(snapshot: Snapshot, tree: TopicTree, count: int | None) -> Ints:
    """Return the topics under the root, or else exactly `count`."""
    root = tree.ancestry.order[0]
    if count is None:
        return below if len(below := np.flatnonzero(tree.outline == root)) else np.array([root])
    # Nodes are numbered as they were merged. The paper's last merges are outliers, so there size decides.
    by_size = snapshot.manifest.settings.method is Method.PAPER
    nodes = cut_tree(tree.ancestry, tree.probability if by_size else tree.numbers, count)
    if len(nodes) != count:
        raise InputError(
            f'The tree of "{snapshot.manifest.name}" cannot be cut into {count:,} topics. '
            f"The nearest is `count={len(nodes)}`."
        )
    return nodes


def _matching(snapshot: Snapshot, where: Sequence[str]) -> Ints:
    if (numbers := matching_documents(snapshot, where)) is not None:
        return numbers
    manifest = snapshot.manifest
    first = manifest.all(DOCUMENTS)[0].facts["first"]
    live: Ints = np.setdiff1d(np.arange(first, manifest.next_number), manifest.removed)
    return live


def _named(snapshot: Snapshot, ids: Sequence[str]) -> Ints:
    numbers = find_numbers(snapshot, ids)
    if unknown := [id_ for id_ in ids if id_ not in numbers]:
        raise NotFoundError(f'"{snapshot.manifest.name}" has no document {some(unknown)}.')
    return np.array([numbers[id_] for id_ in dict.fromkeys(ids)])


def _node(snapshot: Snapshot, tree: TopicTree, topic: str) -> int:
    if topic not in tree.ids:
        raise NotFoundError(
            f'"{snapshot.manifest.name}" has no topic with the id {quoted(topic)}. List them with `topics()`.'
        )
    return tree.ids.index(topic)


def _topic_weights(mix: csr_array, tree: TopicTree, nodes: Ints) -> csr_array:
    """Return texts × these nodes. The mix is normalised again, since a review may have rejected clusters."""
    under = [tree.ancestry.subtree(node) for node in nodes.tolist()]
    gather = tally(np.concatenate(under), owners(bounds_of([*map(len, under)])), (len(tree.ids), len(nodes)))
    return csr_array(normalised(mix) @ gather)


def _ranked(weights: csr_array) -> csr_array:
    """Return the weights rounded, with each row's entries in falling order."""
    values = weights.data.astype(np.float64).round(DIGITS)
    order = np.lexsort((weights.indices, -values, owners(weights.indptr)))
    return csr_array((values[order], weights.indices[order], weights.indptr), weights.shape)


def _records(mix: csr_array, tree: TopicTree, nodes: Ints) -> list[list[TopicWeight]]:
    ranked = _ranked(_topic_weights(mix, tree, nodes))
    entries = zip(nodes[ranked.indices].tolist(), ranked.data.tolist(), strict=True)
    records = [TopicWeight(tree.ids[node], tree.labels[node], weight) for node, weight in entries]
    return [records[start:end] for start, end in zip(ranked.indptr, ranked.indptr[1:], strict=False)]


def _mean_shares(weights: csr_array) -> Floats:
    """Return each topic's mean weight over the documents that have a topic."""
    totals = weights.sum(axis=0).astype(np.float64)
    shares: Floats = (totals / (totals.sum() or 1)).round(DIGITS)
    return shares


def _most_typical(snapshot: Snapshot, tree: TopicTree, mix: csr_array, node: int) -> Ints:
    """Return the rows that have a topic, by their weight in it, and then by how near its middle they lie."""
    clusters = tree.ancestry.subtree(node)
    weight = _topic_weights(mix, tree, np.array([node])).toarray().ravel().round(DIGITS)
    rows = np.flatnonzero(weight)
    vectors = unit_rows(mix[rows][:, clusters] @ read_model(snapshot).project(tree.centres[clusters]))
    return rows[np.lexsort((-(vectors @ vectors.sum(axis=0)), -weight[rows]))]
