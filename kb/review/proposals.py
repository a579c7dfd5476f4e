"""What most needs a person: terms to merge, terms to place, and what the documents say of her thesaurus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from kb.language.folding import fold
from kb.review.merge_candidates import merge_candidates
from kb.review.placement import place_terms
from kb.review.records import Concept, Decision, IsA, Proposal
from kb.review.stored import StoredTaxonomy, distinct_spellings
from kb.review.thesaurus import Matches, match_concepts

_LIKELY = 0.6


class Quotation(NamedTuple):
    text: str
    document: str


@dataclass(frozen=True)
class Contents:
    """All of a base that a review or an export is about."""

    stored: StoredTaxonomy
    language: str
    decisions: Sequence[Decision] = ()
    is_a: Sequence[IsA] = ()
    """The surest first."""
    concepts: Sequence[Concept] = ()
    """Those of the imported thesaurus."""
    definitions: dict[str, Quotation] = field(default_factory=dict)
    """By a term's id, the sentence that best defines it."""

    @cached_property
    def matches(self) -> Matches:
        return match_concepts(self.concepts, self.stored.taxonomy.units, self.language)

    @cached_property
    def unit_of(self) -> dict[str, int]:
        return {id_: unit for unit, id_ in enumerate(self.stored.term_ids)}

    def new_labels(self, unit: int) -> list[str]:
        """Return what a unit would add to its concept's labels: acronyms, variants and merged terms."""
        units, concept = self.stored.taxonomy.units, self.concepts[self.matches.concept[unit]]
        forms = units.forms[unit]
        texts = [form.text for form in forms if form.kind != "inflection"]
        texts = [units.names[unit], *texts] if texts else []
        known = {_bare(label) for label in (concept.name, *concept.labels)}
        first = {_bare(text): text for text in reversed(distinct_spellings(texts))}
        return [text for key, text in reversed(first.items()) if key not in known]


def propose(contents: Contents) -> list[Proposal]:
    """Return at most one proposal for each term that nobody has decided on, and then the unused concepts.

    Likely merges and labels come first, since they change what the terms are. Within each group, the order
    is by the term's termhood times the proposal's score.
    """
    stored, units = contents.stored, contents.stored.taxonomy.units
    decided = {each.id for each in contents.decisions}
    best: dict[int, Proposal] = {}
    for source in (_merges, _labels, _placements, _broader_terms):
        for unit, proposal in source(contents):
            if stored.term_ids[unit] not in decided:
                best.setdefault(unit, proposal)
    first = {
        unit for unit, each in best.items() if each.kind in ("merge", "new label") and each.score >= _LIKELY
    }
    ranked = sorted(
        best, key=lambda unit: (unit not in first, -best[unit].score * units.termhood[unit], unit)
    )
    unused = [
        Proposal("unused concept", concept.uri, "", "", f'no document has "{concept.name}"', 0.0)
        for concept, own in zip(contents.concepts, contents.matches.units, strict=True)
        if not units.frequency[own].any()
    ]
    return [*(best[unit] for unit in ranked), *unused]


def _merges(contents: Contents) -> Iterator[tuple[int, Proposal]]:
    names, known = contents.stored.taxonomy.units.names, contents.matches.concept
    for each in merge_candidates(contents.stored.taxonomy, contents.language):
        unit, into = (each.into, each.unit) if each.unit in known else (each.unit, each.into)
        if unit not in known:
            kind = "new label" if into in known else "merge"
            yield unit, Proposal(kind, names[unit], "merge", names[into], each.reason, round(each.score, 3))


def _labels(contents: Contents) -> Iterator[tuple[int, Proposal]]:
    names = contents.stored.taxonomy.units.names
    for unit, concept in contents.matches.concept.items():
        if labels := contents.new_labels(unit):
            reason = f'adds {"; ".join(labels)} to "{contents.concepts[concept].name}"'
            yield unit, Proposal("new label", names[unit], "accept", "", reason, 1.0)


def _placements(contents: Contents) -> Iterator[tuple[int, Proposal]]:
    units, concepts = contents.stored.taxonomy.units, contents.concepts
    if not concepts:
        return
    new = [unit for unit in range(len(units.names)) if unit not in contents.matches.concept]
    placements = place_terms(new, units, concepts, contents.matches, contents.language)
    holders = Counter(fold(concept.name) for concept in concepts)
    for unit, (concept, share, nearest) in zip(new, placements, strict=True):
        parent = concepts[concept]
        value = parent.name if holders[fold(parent.name)] == 1 else parent.uri
        reason = f'near "{concepts[nearest].name}"'
        yield unit, Proposal("new term", units.names[unit], "accept, broader", value, reason, round(share, 3))


def _broader_terms(contents: Contents) -> Iterator[tuple[int, Proposal]]:
    names = contents.stored.taxonomy.units.names
    for link in contents.is_a:
        unit, broader = contents.unit_of[link.narrower], names[contents.unit_of[link.broader]]
        if unit not in contents.matches.concept:
            reason = f"by {link.origin}"
            yield unit, Proposal("broader", names[unit], "accept, broader", broader, reason, link.score)


def _bare(label: str) -> str:
    """Return what labels share that differ only in case, hyphens, spaces and a plural."""
    return "".join(word.removesuffix("s") for word in fold(label).replace("-", " ").split())
