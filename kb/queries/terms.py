"""One term in full, the ranking of all, and the outline of the taxonomy."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from kb.errors import NotFoundError, quoted
from kb.graph.decisions import rejected_terms
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, StoredUnit
from kb.language.folding import fold
from kb.queries.examples import fetch_examples
from kb.queries.lookup import require
from kb.queries.records import Example, Neighbor, RankedTerm, Relative, Sense, Term, TreeNode

MOST_NARROWER = 50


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
    (row,) = snapshot.read("taxonomy/read_term", part=part.id, key=fold(unit.name), most=MOST_NARROWER)
    links, senses = row["broader"] + row["narrower"], max(len(unit.sense_shares), 1)
    # As many examples are stored for each sense.
    spans, each = row["examples"], len(row["examples"]) // senses
    by_sense = [spans[each * sense : each * (sense + 1)] for sense in range(senses)]
    definitions, *cited = fetch_examples(
        snapshot, [row["definitions"], *by_sense, *(spans for *_, spans in links)]
    )
    examples, evidence = cited[:senses], cited[senses:]
    relatives = [
        Relative(name, score, origin, own)
        for (name, score, origin, _), own in zip(links, evidence, strict=True)
    ]
    given = [Example("", "review", row["definition"], 0, 0)] if row["definition"] else []
    return Term(
        term=unit.name,
        frequency=unit.frequency,
        forms=row["forms"],
        senses=_senses(unit, list(map(_Cluster._make, row["clusters"])), row["collocates"], examples),
        neighbors=[Neighbor(*neighbor) for neighbor in row["neighbors"]],
        examples=examples[0] if len(examples) == 1 else [own[0] for own in examples if own],
        accepted=row["accepted"],
        broader=relatives[: len(row["broader"])],
        narrower=relatives[len(row["broader"]) :],
        narrower_count=row["narrowerCount"],
        definitions=given + definitions,
    )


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
