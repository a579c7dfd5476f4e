"""A taxonomy with what ties it to its base."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from kb.language.folding import fold
from kb.relations.records import Relations
from kb.taxonomy.model import Taxonomy, Units


@dataclass(frozen=True)
class StoredTaxonomy:
    taxonomy: Taxonomy
    ids: list[str]
    """For each hierarchy node, its public id."""
    term_ids: list[str]
    """For each unit, its id: the name that it was first learned under."""
    examples: list[list[int]]
    """For each unit, a few sentences, as document number, start and end, one after another."""
    accepted_units: frozenset[int] = frozenset()
    accepted_nodes: frozenset[int] = frozenset()
    relations: Relations = field(default_factory=lambda: Relations([], {}))


def distinct_spellings(texts: Iterable[str]) -> list[str]:
    """Return the first of the texts that are alike once folded."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(fold(text), text)
    return list(first.values())


def units_by_spelling(units: Units) -> dict[str, int]:
    """Return the unit that each folded name or form belongs to."""
    forms = {fold(form.text): unit for unit, own in enumerate(units.forms) for form in own}
    return forms | {fold(name): unit for unit, name in enumerate(units.names)}
