"""One term in full, the ranking of all, and the outline of the taxonomy."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kb.corpus.document import span_in_text
from kb.errors import NotFoundError, quoted
from kb.graph.decisions import rejected_terms
from kb.graph.documents import fetch_passages
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, StoredUnit
from kb.language.folding import fold
from kb.queries.lookup import require
from kb.queries.records import Example, Neighbor, RankedTerm, Sense, Term, TreeNode
from kb.util.batches import chunks


class _Cluster(NamedTuple):
    id: str | None
    label: str
    membership: float
    members: list[str]
    accepted: bool
    sense: int


def describe_term(snapshot: Snapshot, word: str) -> Term:
    try:
        (unit,) = require(snapshot, word)
    except NotFoundError:
        if fold(word) in map(fold, rejected_terms(snapshot)):
            raise NotFoundError(f'"{word}" is not a term: a review rejected it. See `decisions()`.') from None
        raise
    part = snapshot.manifest.part(TAXONOMY)
    (row,) = snapshot.read("taxonomy/read_term", part=part.id, key=fold(unit.name))
    forms, spans, accepted, clusters, collocates, neighbors = row
    examples = _examples(snapshot, list(chunks(spans, 3)), max(len(unit.sense_shares), 1))
    return Term(
        term=unit.name,
        frequency=unit.frequency,
        forms=forms,
        senses=_senses(unit, list(map(_Cluster._make, clusters)), collocates, examples),
        neighbors=[Neighbor(*neighbor) for neighbor in neighbors],
        examples=examples[0] if len(examples) == 1 else [own[0] for own in examples if own],
        accepted=accepted,
    )


def _examples(snapshot: Snapshot, spans: list[list[int]], senses: int) -> list[list[Example]]:
    """Return each sense's examples, but for those in removed documents. As many are stored for each."""
    removed = set(snapshot.manifest.removed)
    kept = [place for place, (document, _, _) in enumerate(spans) if document not in removed]
    examples: list[list[Example]] = [[] for _ in range(senses)]
    for place, example in zip(kept, fetch_examples(snapshot, [spans[place] for place in kept]), strict=True):
        examples[place * senses // len(spans)].append(example)
    return examples


def fetch_examples(snapshot: Snapshot, spans: Sequence[Sequence[int]]) -> list[Example]:
    """Return the sentence at each (number, start, end). None of the documents may have been removed."""
    return [
        Example(id_, source, " ".join(text.split()), *span_in_text(title, start, end))
        for (_, start, end), (id_, title, source, text) in zip(
            spans, fetch_passages(snapshot, spans), strict=True
        )
    ]


def _senses(
    unit: StoredUnit,
    clusters: list[_Cluster],
    collocates: list[tuple[int, str]],
    examples: list[list[Example]],
) -> list[Sense]:
    if not unit.sense_shares:
        return [Sense(*each[:5], [str(each.id)], None, []) for each in clusters]
    senses = []
    for number, share in enumerate(unit.sense_shares):
        own = [each for each in clusters if each.sense == number]
        first = own[0] if own else _Cluster(None, unit.name, 0.0, [], False, number)
        label = ", ".join(name for sense, name in collocates if sense == number) or first.label
        ids = [str(each.id) for each in own]
        senses.append(
            Sense(
                first.id, label, first.membership, first.members, first.accepted, ids, share, examples[number]
            )
        )
    return senses


def rank_terms(snapshot: Snapshot, top: int | None, prefix: str = "") -> list[RankedTerm]:
    part = snapshot.manifest.part(TAXONOMY)
    top = part.facts["units"] if top is None else min(top, part.facts["units"])
    rows = snapshot.read("taxonomy/rank_terms", part=part.id, top=top, prefix=fold(prefix))[0][0]
    return [RankedTerm(*row) for row in rows]


def outline_below(snapshot: Snapshot, node: str | None, depth: int) -> list[TreeNode]:
    """Return a node, the root by default, and the outline below it, depth first."""
    facts = snapshot.manifest.part(TAXONOMY).facts
    top = node or facts["root"]
    nodes = _outline(snapshot, top=top, depth=min(depth, facts["height"]), clusters=[])
    if not nodes:
        raise NotFoundError(
            f'The tree of "{snapshot.manifest.name}" has no node {quoted(top)}. See `tree()`.'
        )
    return nodes


def outline_to(snapshot: Snapshot, word: str) -> list[TreeNode]:
    """Return the way from the root to each cluster of a word, depth first."""
    (unit,) = require(snapshot, word)
    return _outline(snapshot, top=None, depth=0, clusters=[cluster for _, cluster in unit.clusters])


def with_shares(snapshot: Snapshot, nodes: list[TreeNode]) -> list[TreeNode]:
    """Give each node its share of the documents. A base of format 1 has learned none."""
    from kb.queries.topics import node_shares

    if snapshot.learned_in_format < 2:
        return nodes
    shares = node_shares(snapshot, [node.id for node in nodes])
    return [replace(node, share=share) for node, share in zip(nodes, shares, strict=True)]


def _outline(snapshot: Snapshot, top: str | None, depth: int, clusters: list[int]) -> list[TreeNode]:
    part = snapshot.manifest.part(TAXONOMY)
    rows = snapshot.read("taxonomy/read_outline", part=part.id, top=top, depth=depth, clusters=clusters)[0][0]
    nodes = [TreeNode(*row) for row in rows]
    children = defaultdict(list)
    for node in reversed(nodes):
        children[node.parent].append(node)
    ordered = []
    stack = sorted(nodes, key=lambda node: node.level)[:1]
    while stack:
        ordered.append(stack.pop())
        stack += children[ordered[-1].id]
    return ordered
