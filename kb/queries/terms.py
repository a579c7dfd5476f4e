"""One term in full, the ranking of all, and the outline of the taxonomy."""

from collections import defaultdict

from kb.errors import NotFoundError, quoted
from kb.graph.decisions import rejected_terms
from kb.graph.documents import fetch_passages
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY
from kb.language.folding import fold
from kb.queries.lookup import require
from kb.queries.records import Example, Neighbor, RankedTerm, Sense, Term, TreeNode
from kb.util.batches import chunks


def describe_term(snapshot: Snapshot, word: str) -> Term:
    try:
        (unit,) = require(snapshot, word)
    except NotFoundError:
        if fold(word) in map(fold, rejected_terms(snapshot)):
            raise NotFoundError(f'"{word}" is not a term: a review rejected it. See `decisions()`.') from None
        raise
    part = snapshot.manifest.part(TAXONOMY)
    (row,) = snapshot.read("taxonomy/read_term", part=part.id, key=fold(unit.name))
    forms, spans, accepted, senses, neighbors = row
    passages = fetch_passages(snapshot, list(chunks(spans, 3)))
    return Term(
        term=unit.name,
        frequency=unit.frequency,
        forms=forms,
        senses=[Sense(*sense) for sense in senses],
        neighbors=[Neighbor(*neighbor) for neighbor in neighbors],
        examples=[Example(id_, source, " ".join(text.split())) for id_, _, source, text in passages],
        accepted=accepted,
    )


def rank_terms(snapshot: Snapshot, top: int | None) -> list[RankedTerm]:
    part = snapshot.manifest.part(TAXONOMY)
    top = part.facts["units"] if top is None else min(top, part.facts["units"])
    return [RankedTerm(*row) for row in snapshot.read("taxonomy/rank_terms", part=part.id, top=top)[0][0]]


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
    """Return the way from the root to each sense of a word, depth first."""
    (unit,) = require(snapshot, word)
    return _outline(snapshot, top=None, depth=0, clusters=[cluster for _, cluster in unit.senses])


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
