"""Is-a links, with the sentences that show them."""

from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY
from kb.language.folding import fold
from kb.queries.examples import fetch_examples
from kb.queries.lookup import require
from kb.queries.records import Relation

_ALL = 2**31 - 1


def rank_relations(snapshot: Snapshot, top: int | None, under: str | None) -> list[Relation]:
    snapshot.require_learned("is-a links")
    part, top = snapshot.manifest.part(TAXONOMY).id, min(top or _ALL, _ALL)
    if under is None:
        rows = snapshot.read("relations/read_links", part=part, top=top)[0][0]
    else:
        (unit,) = require(snapshot, under)
        rows = snapshot.read("relations/read_links_under", part=part, key=fold(unit.name), top=top)[0][0]
    evidence = fetch_examples(snapshot, [spans for *_, spans in rows])
    return [
        Relation(low, high, score, origin, own)
        for (low, high, score, origin, _), own in zip(rows, evidence, strict=True)
    ]
