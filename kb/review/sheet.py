"""Add the rows of a sheet to the decisions that a base has."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kb.errors import InputError, first_few, quoted
from kb.language.folding import fold, normalize
from kb.review.apply import Outcome, apply_decisions
from kb.review.cells import is_failed_formula, unguarded
from kb.review.records import Decision, Kind, Review, Verb
from kb.review.stable_ids import is_node_id
from kb.review.stored import StoredTaxonomy, units_by_name, units_by_spelling

LONGEST_LABEL = 200
_ROWS_NAMED = 10
_SEPARATORS = re.compile(r"[\s,;+&]+")
_WITH_VALUE = {Verb.LABEL: "the new label", Verb.MERGE: "the term to keep", Verb.MOVE: "a cluster's id"}
_FINAL = {Verb.REJECT, Verb.MERGE, Verb.UNDO}
"""These supersede all else about their subject, and anything later supersedes them."""


class SheetRow(NamedTuple):
    number: int
    id: str
    decision: str
    value: str


def decide(
    learned: StoredTaxonomy, review: Review, rows: Iterable[SheetRow], sheet: str
) -> tuple[Review, Outcome]:
    """Return the review with the rows added in order, and its outcome, or fail and name the bad rows."""
    reader = _Reader(learned, review.aliases)
    standing: dict[tuple[Kind, str], dict[Verb, Decision]] = {}
    row_of: dict[Decision, int] = {}
    faults: dict[int, str] = {}

    def add(new: Decision) -> None:
        own = standing.setdefault((new.kind, fold(new.id)), {})
        if not _FINAL.isdisjoint([new.decision, *own]):
            own.clear()
        if new.decision != Verb.UNDO:
            own[new.decision] = new

    for decision in review.decisions:
        add(decision)
    for row in rows:
        try:
            for decision in reader.decisions(row):
                add(decision)
                row_of[decision] = row.number
        except InputError as error:
            faults[row.number] = str(error)

    now = {decision for own in standing.values() for decision in own.values()}
    earlier = set(review.decisions)
    decisions = [decision for decision in dict.fromkeys([*review.decisions, *row_of]) if decision in now]
    outcome = apply_decisions(learned, decisions)
    faults |= {row_of[each]: each.lapsed for each in outcome.decisions if each.lapsed and each not in earlier}
    if faults:
        raise _refusal(sheet, faults)
    return Review(outcome.decisions, reader.aliases), outcome


class _Reader:
    """Reads rows, in which a term may go by any of its forms and of the labels that it has had."""

    def __init__(self, learned: StoredTaxonomy, aliases: Mapping[str, str]) -> None:
        units = learned.taxonomy.units
        self._names = {key: units.names[unit] for key, unit in units_by_name(units).items()}
        self._forms = {key: units.names[unit] for key, unit in units_by_spelling(units).items()}
        self._ids = set(learned.ids)
        self.aliases = dict(aliases)

    def decisions(self, row: SheetRow) -> Iterator[Decision]:
        verbs = [_verb(word) for word in _SEPARATORS.split(fold(row.decision)) if word]
        value = normalize(row.value)
        needy = [verb for verb in verbs if verb in _WITH_VALUE]
        if not verbs and value:
            raise InputError("it has a value but no decision")
        if not verbs:
            return
        if len(needy) > 1 or (len(verbs) > 1 and not _FINAL.isdisjoint(verbs)):
            raise InputError('only "accept" can share a cell, with "label" or "move"')
        if needy and not value:
            raise InputError(f'"{needy[0]}" needs {_WITH_VALUE[needy[0]]} as its value')
        if value and not needy:
            raise InputError(f'"{verbs[0]}" takes no value (to rename, write "label" or "accept, label")')
        kind, id_ = self._subject(row.id)
        self.aliases[fold(id_)] = id_
        for verb in verbs:
            yield Decision(kind, id_, verb, self._value(kind, id_, verb, row.value))

    def _subject(self, cell: str) -> tuple[Kind, str]:
        key = fold(cell)
        if not key:
            raise InputError("it has a decision but no id")
        if key in self._ids or (key in self.aliases and is_node_id(key) and key not in self._names):
            return "node", key
        for known in (self._names, self.aliases, self._forms):
            for spelling in (fold(unguarded(cell.strip())), key):
                if spelling in known:
                    return "term", known[spelling]
        hint = " (a spreadsheet changes such a cell unless ' stands first)" * (not key[0].isalpha())
        raise InputError(f"{quoted(cell)} is neither a term nor the id of a cluster{hint}")

    def _value(self, kind: Kind, id_: str, verb: Verb, cell: str) -> str:
        if verb == Verb.LABEL:
            label = _label(cell)
            if kind == "term":
                self.aliases[fold(label)] = id_
            return label
        if verb not in _WITH_VALUE:
            return ""
        if kind == "node":
            raise InputError(f'"{verb}" is for terms, and {id_} is not one')
        if verb == Verb.MERGE:
            target_kind, target = self._subject(cell)
            if target_kind == "node":
                raise InputError(f'{target} is not a term (to put a term in a cluster, write "move")')
            self.aliases[fold(target)] = target
            return target
        clusters = sorted(set(filter(None, _SEPARATORS.split(fold(cell)))))
        if not clusters or not all(each in self._ids or is_node_id(each) for each in clusters):
            raise InputError(f"{quoted(cell)} is not the id of a cluster")
        return " ".join(clusters)


def _verb(word: str) -> Verb:
    try:
        return Verb(word)
    except ValueError:
        raise InputError(f"{quoted(word)} is not one of the decisions: {', '.join(Verb)}") from None


def _label(cell: str) -> str:
    label = unguarded(" ".join(unicodedata.normalize("NFC", cell).split()))
    if is_failed_formula(cell.strip()):
        raise InputError(f"the spreadsheet took the label for a formula and saved {label} (type ' first)")
    if len(label) > LONGEST_LABEL or any(unicodedata.category(each) == "Cc" for each in label):
        raise InputError(f"a label is at most {LONGEST_LABEL} characters, with no control characters")
    return label


def _refusal(sheet: str, faults: Mapping[int, str]) -> InputError:
    first, *others = sorted(faults)
    return InputError(
        f"{sheet}, row {first}: {faults[first]}. Nothing was applied."
        + (f" Other bad rows: {first_few(others, _ROWS_NAMED)}." if others else "")
    )
