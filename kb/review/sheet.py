"""Read a person's edits, and add them to the decisions that a base has."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from kb.errors import InputError, first_few, quoted
from kb.language.folding import fold, normalize
from kb.review.cells import is_failed_formula, unguarded
from kb.review.items import Catalog
from kb.review.plan import Plan, learned_owners, made_by
from kb.review.records import SEPARATOR, Decision, Edit, Kind, Review, Verb, is_node_id

LONGEST_LABEL = 200
LONGEST_DEFINITION = 2_000
_ROWS_NAMED = 10
_SEPARATORS = re.compile(r"[\s,;+&]+")
_WITH_VALUE = {
    Verb.LABEL: "the new label",
    Verb.MERGE: "the term or the id to keep",
    Verb.MOVE: "the id of a cluster or a topic",
    Verb.SPLIT: "the forms or the members to split off",
    Verb.DEFINE: "the definition",
    Verb.BROADER: "the broader term",
    Verb.NOT_BROADER: "the term that is not broader",
}
_FOR_TERMS = {Verb.ADD, Verb.DEFINE, Verb.BROADER, Verb.NOT_BROADER}
_FINAL = {Verb.REJECT, Verb.MERGE, Verb.UNDO}
"""These supersede all else about their subject, and anything later supersedes them."""


def decide(
    catalog: Catalog, review: Review, rows: Mapping[int, Edit], source: str
) -> tuple[Plan, dict[str, list[str]]]:
    """Add the numbered rows in order, and return the plan and the aliases, or fail and name the bad rows."""
    reader = _Reader(catalog, review, list(rows.values()))
    standing: dict[str, list[Decision]] = {}
    row_of: dict[Decision, int] = {}
    faults: dict[int, str] = {}
    for decision in review.decisions:
        standing.setdefault(decision.id, []).append(decision)
    for number, row in rows.items():
        try:
            for new in reader.decisions(row):
                kept = [old for old in standing.get(new.id, []) if not _supersedes(new, old)]
                standing[new.id] = kept if new.decision == Verb.UNDO else [*kept, new]
                row_of[new] = number
        except InputError as error:
            faults[number] = str(error)

    now = {decision for own in standing.values() for decision in own}
    plan = Plan(
        catalog, [each for each in dict.fromkeys([*review.decisions, *row_of]) if each in now], review
    )
    earlier = set(review.decisions)
    faults |= {row_of[each]: each.lapsed for each in plan.decisions if each.lapsed and each not in earlier}
    if faults:
        raise _refusal(source, faults)
    return plan, {id_: labels for id_, labels in reader.aliases.items() if standing.get(id_)}


def _supersedes(new: Decision, old: Decision) -> bool:
    verbs = {new.decision, old.decision}
    if new == old or new.decision == Verb.UNDO:
        return True
    if old.decision in (Verb.ADD, Verb.SPLIT):
        return False  # Other decisions may be about what these created.
    if verbs <= {Verb.BROADER, Verb.NOT_BROADER}:
        return new.value == old.value
    return len(verbs) == 1 or not _FINAL.isdisjoint(verbs)


class _Reader:
    """Reads edits, in which a term may go by any of its forms and of the labels that it has had."""

    def __init__(self, catalog: Catalog, review: Review, rows: Sequence[Edit]) -> None:
        filled = [row for row in rows if row.decision.strip()]
        cells = {cell for row in filled for cell in (row.id, row.value, *row.value.split(";"))}
        keys = {key for cell in cells for key in _keys(cell)}
        self._nodes = set(catalog.kinds({key for key in keys if is_node_id(key)}))
        self._terms = {key: id_ for id_, labels in review.aliases.items() for key in labels}
        self._concepts = catalog.concepts(keys | {cell.strip() for cell in cells})
        names = {fold(name) for name, _ in self._concepts.values()}
        self._terms |= learned_owners(catalog, review, keys | names)
        self._added: list[Decision] = []
        self.aliases = {id_: list(labels) for id_, labels in review.aliases.items()}
        for decision in review.decisions:
            self._remember(decision)

    def decisions(self, row: Edit) -> Iterator[Decision]:
        words = _SEPARATORS.split(re.sub(r"\bnot[ _]", "not-", fold(row.decision)))
        verbs, value = [_verb(word) for word in words if word], normalize(row.value)
        if not verbs and value:
            raise InputError("it has a value but no decision")
        if not verbs:
            return
        if verbs == [Verb.ADD] and value:
            verbs.append(Verb.BROADER)
        needy = [verb for verb in verbs if verb in _WITH_VALUE]
        if len(needy) > 1 or (len(verbs) > 1 and not _FINAL.isdisjoint(verbs)):
            raise InputError('only "accept" and "add" can share a cell, and not with "reject" or "merge"')
        if needy and not value:
            raise InputError(f'"{needy[0]}" needs {_WITH_VALUE[needy[0]]} as its value')
        if value and not needy:
            raise InputError(f'"{verbs[0]}" takes no value (to rename, write "label" or "accept, label")')
        kind, id_ = self._subject(row.id, new=Verb.ADD in verbs)
        for verb in verbs:
            if kind == "node" and verb in _FOR_TERMS:
                raise InputError(f'"{verb}" is for terms, and {id_} is not one')
            decision = Decision(kind, id_, verb, self._value(kind, id_, verb, row.value))
            self._remember(decision)
            while self._added:
                yield self._added.pop()
            yield decision

    def _remember(self, decision: Decision) -> None:
        """Let later rows name what a decision is about, creates or renames, even if it has lapsed."""
        for id_ in filter(None, (decision.id, made_by(decision))):
            if decision.kind == "node":
                self._nodes.add(id_)
            else:
                self._terms[fold(id_)] = id_
        if (decision.kind, decision.decision) == ("term", Verb.LABEL):
            labels, key = self.aliases.setdefault(decision.id, []), fold(decision.value)
            labels += [key] * (key not in labels)
            if key in self.aliases.get(self._terms.setdefault(key, decision.id), []):
                self._terms[key] = decision.id

    def _subject(self, cell: str, new: bool = False) -> tuple[Kind, str]:
        key = fold(cell)
        if not key:
            raise InputError("it has a decision but no id")
        if key in self._nodes:
            return "node", key
        for spelling in (*_keys(cell), cell.strip()):
            if spelling in self._terms:
                return "term", self._terms[spelling]
            if spelling in self._concepts:
                return "term", self._term_of(*self._concepts[spelling])
        if new:
            return "term", _text(cell, "a term", LONGEST_LABEL)
        hint = " (a spreadsheet changes such a cell unless ' stands first)" * (not key[0].isalpha())
        raise InputError(f"{quoted(cell)} is neither a term nor the id of a cluster{hint}")

    def _term_of(self, concept: str, term: str | None) -> str:
        """Return the term that stands for an imported concept, which is added if the documents have none."""
        if not (term := term or self._terms.get(fold(concept))):
            term = concept
            self._added.append(Decision("term", term, Verb.ADD))
            self._remember(self._added[-1])
        return term

    def _term(self, cell: str) -> str:
        kind, id_ = self._subject(cell)
        if kind == "node":
            raise InputError(f'{id_} is not a term (to put a term in a cluster, write "move")')
        return id_

    def _value(self, kind: Kind, id_: str, verb: Verb, cell: str) -> str:
        if verb not in _WITH_VALUE:
            return ""
        if verb == Verb.LABEL:
            return _text(cell, "a label", LONGEST_LABEL)
        if verb == Verb.DEFINE:
            return _text(cell, "a definition", LONGEST_DEFINITION)
        if verb == Verb.SPLIT:
            parts = [part for part in cell.split(";") if part.strip()] or [cell]
            if kind == "node":
                return SEPARATOR.join(sorted(set(map(self._term, parts))))
            if fold(id_) in map(fold, parts):
                raise InputError(f'"{id_}" cannot be split off itself: name its other forms')
            return SEPARATOR.join(_text(part, "a form", LONGEST_LABEL) for part in parts)
        if kind == "term" and verb != Verb.MOVE:
            if (other := self._term(cell)) == id_ and verb == Verb.BROADER:
                raise InputError(f'"{id_}" cannot be broader than itself')
            return other
        nodes = sorted(set(filter(None, _SEPARATORS.split(fold(cell)))))
        if not nodes or not all(map(is_node_id, nodes)) or (kind == "node" and len(nodes) > 1):
            raise InputError(f"{quoted(cell)} is not the id of a cluster or a topic")
        return " ".join(nodes)


def _keys(cell: str) -> tuple[str, str]:
    return fold(unguarded(cell.strip())), fold(cell)


def _verb(word: str) -> Verb:
    try:
        return Verb(word)
    except ValueError:
        raise InputError(f"{quoted(word)} is not one of the decisions: {', '.join(Verb)}") from None


def _text(cell: str, what: str, longest: int) -> str:
    # The cut keeps normalising quick. What it leaves is still too long.
    text = unguarded(unicodedata.normalize("NFC", " ".join(cell.split())[: 4 * longest]))
    if is_failed_formula(cell.strip()):
        raise InputError(f"the spreadsheet took {what} for a formula and saved {text} (type ' first)")
    if len(text) > longest or any(unicodedata.category(each) == "Cc" for each in text):
        raise InputError(f"{what} is at most {longest:,} characters, with no control characters")
    return text


def _refusal(source: str, faults: Mapping[int, str]) -> InputError:
    first, *others = sorted(faults)
    return InputError(
        f"{source}, row {first}: {faults[first]}. Nothing was applied."
        + (f" Other bad rows: {first_few(others, _ROWS_NAMED)}." if others else "")
    )
