"""Chains that the user saved. The nodes are the record; their links to units are made anew with them."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import starmap

from kb.chains.records import Chain, Member
from kb.graph.draft import Draft, Properties
from kb.graph.manifest import Part
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, find_units
from kb.language.folding import fold
from kb.util.batches import chunks
from kb.util.serialize import to_json

CHAINS = "chains"
_CHAINS_A_BATCH = 5_000

_Link = tuple[str, str | None, int]
"""A member's unit, its cluster and its number of mentions."""


def read_chains(snapshot: Snapshot, parts: Sequence[Part]) -> dict[str, list[Chain]]:
    """Return the chains of these parts by document id, the strongest first."""
    saved: dict[str, list[Chain]] = {}
    rows = snapshot.read("chains/read", parts=[part.id for part in parts])[0][0]
    for document, label, score, cohesion, encoded in rows:
        members = [
            Member(member["term"], member["cluster"], [(start, end) for start, end in member["mentions"]])
            for member in json.loads(encoded)
        ]
        saved.setdefault(document, []).append(Chain(label, score, cohesion, members))
    return saved


def chains_of(snapshot: Snapshot, documents: Collection[str]) -> dict[str, list[Chain]]:
    """Return the saved chains of those documents that have any."""
    parts = _parts_holding(snapshot, documents)
    saved = read_chains(snapshot, parts) if parts else {}
    return {id_: saved[id_] for id_ in documents if id_ in saved}


def save_chains(draft: Draft, chains: Mapping[str, Sequence[Chain]]) -> None:
    """Make these the saved chains of their documents, in place of any earlier ones."""
    if chains:
        _rewrite(draft, _parts_holding(draft.snapshot(), chains), chains)


def forget_chains(draft: Draft, documents: Collection[str]) -> None:
    """Delete the saved chains of these documents."""
    save_chains(draft, dict.fromkeys(documents, ()))


def relink_chains(draft: Draft) -> None:
    """Join all saved chains to the units of the draft's new taxonomy."""
    if parts := draft.manifest.all(CHAINS):
        _rewrite(draft, parts, {})


def _parts_holding(snapshot: Snapshot, documents: Collection[str]) -> list[Part]:
    parts = snapshot.manifest.all(CHAINS)
    if not parts or not documents:
        return []
    found = snapshot.read("chains/find_parts", parts=[part.id for part in parts], documents=list(documents))
    return [part for part in parts if part.id in found[0][0]]


def _rewrite(draft: Draft, parts: Sequence[Part], changed: Mapping[str, Sequence[Chain]]) -> None:
    merged = {**read_chains(draft.snapshot(), parts), **changed}
    draft.retire(parts)
    chains = [(document, rank, c) for document, own in merged.items() for rank, c in enumerate(own, start=1)]
    if not chains:
        return
    keys = _unit_keys(draft.snapshot(), {member.term for *_, chain in chains for member in chain.members})
    writer, taxonomy = draft.new_part(CHAINS, chains=len(chains)), draft.manifest.part(TAXONOMY).id

    def write(rows: list[Properties], links: list[list[_Link]]) -> None:
        nodes = writer.add_nodes(["LexicalChain"], rows)
        draft.write("chains/link", taxonomy=taxonomy, chains=list(zip(nodes, links, strict=True)))

    for batch in chunks(chains, _CHAINS_A_BATCH):
        links = [
            [
                (keys[each.term], each.cluster, len(each.mentions))
                for each in chain.members
                if each.term in keys
            ]
            for *_, chain in batch
        ]
        draft.in_background(partial(write, list(starmap(_row, batch)), links))
    draft.wait()  # Whatever links to the same units next could deadlock with this.


def _unit_keys(snapshot: Snapshot, terms: Collection[str]) -> dict[str, str]:
    """Return the key of the unit of each term that has one."""
    folded = {term: fold(term) for term in terms}
    units = find_units(snapshot, set(folded.values()))
    return {term: fold(units[key].name) for term, key in folded.items() if key in units}


def _row(document: str, rank: int, chain: Chain) -> Properties:
    return {
        "name": chain.label,
        "document": document,
        "rank": rank,
        "score": chain.score,
        "cohesion": chain.cohesion,
        "terms": [member.term for member in chain.members],
        "members": to_json(chain.members).decode(),
    }
