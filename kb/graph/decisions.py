"""Review decisions, in a part of their own that outlives every taxonomy."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kb.graph.connection import Transaction
from kb.graph.draft import Draft, Properties
from kb.graph.snapshot import Snapshot
from kb.graph.thesaurus import thesaurus_keep_terms
from kb.language.folding import fold
from kb.review.records import Decision, Review, Verb
from kb.settings import Settings

REVIEW = "review"


def read_review(snapshot: Snapshot) -> Review:
    part = snapshot.manifest.find(REVIEW)
    if part is None:
        return Review()
    return snapshot.cached(
        part,
        REVIEW,
        lambda: _review(row for _, row in snapshot.read("review/read_decisions", part=part.id)[0][0]),
    )


def rejected_terms(snapshot: Snapshot) -> tuple[str, ...]:
    """Return every spelling of the rejected terms, and of those that are merged into one."""
    review, part = read_review(snapshot), snapshot.manifest.find(REVIEW)

    def spellings() -> tuple[str, ...]:
        terms = [each for each in review.decisions if each.kind == "term"]
        gone = {each.id for each in terms if each.decision == Verb.REJECT}
        while more := {d.id for d in terms if d.decision == Verb.MERGE and d.value in gone} - gone:
            gone |= more
        return tuple(sorted(gone.union(*(review.spellings.get(id_, ()) for id_ in gone))))

    return snapshot.cached(part, "rejected", spellings) if part else ()


def unlabelled(snapshot: Snapshot, word: str) -> str:
    """Return the id of the term that a reviewer labelled with this word, or else the word."""
    labels = (
        each for each in read_review(snapshot).decisions if each.decision == Verb.LABEL and not each.lapsed
    )
    return next((each.id for each in labels if each.kind == "term" and fold(each.value) == fold(word)), word)


def learning_settings(snapshot: Snapshot) -> Settings:
    """Return the base's settings, with added terms and a thesaurus's labels among the terms to keep."""
    settings = snapshot.manifest.settings
    added = (each.id for each in read_review(snapshot).decisions if each.decision == Verb.ADD)
    return replace(settings, keep_terms=(*settings.keep_terms, *thesaurus_keep_terms(snapshot), *added))


def reading_settings(snapshot: Snapshot) -> Settings:
    """Return the settings to read texts with, in which the rejected terms are stop terms too."""
    settings = learning_settings(snapshot)
    return replace(settings, stop_terms=(*settings.stop_terms, *rejected_terms(snapshot)))


class StoredReview:
    """A draft's decisions, to change in the transaction that applies them."""

    def __init__(self, draft: Draft, transaction: Transaction) -> None:
        self._draft, self._transaction = draft, transaction
        part = draft.manifest.find(REVIEW)
        nodes = transaction.run("review/read_decisions", part=part.id)[0][0] if part else []
        self._nodes: dict[Decision, tuple[str, Properties]] = {
            _decision(row): (id_, row) for id_, row in nodes
        }
        self.review = _review(row for _, row in nodes)

    def write(self, review: Review) -> None:
        """Write only the decisions that came, went or changed."""
        draft, stored = self._draft, self._nodes
        if not review.decisions and not stored:
            return
        part = draft.manifest.find(REVIEW) or draft.new_part(REVIEW).part
        number = max((row["number"] for _, row in stored.values()), default=-1)
        new, changed = [], []
        for each in review.decisions:
            varying = {
                "lapsed": each.lapsed,
                "spellings": review.spellings.get(each.id),
                "aliases": review.aliases.get(each.id),
            }
            if each not in stored:
                named = {"decision": each.decision.value, "name": f"{each.decision} {each.id}"}
                new.append(vars(each) | varying | named | {"number": (number := number + 1)})
            elif any(stored[each][1].get(name) != value for name, value in varying.items()):
                changed.append([stored[each][0], varying])
        if gone := [stored[each][0] for each in stored.keys() - set(review.decisions)]:
            self._transaction.run("review/delete_decisions", elements=gone)
        if changed:
            self._transaction.run("edits/set_properties", rows=changed)
        draft.writer_in(self._transaction, part).add_nodes(["ReviewDecision"], new)
        part.nodes -= len(gone)
        part.edits += 1
        part.facts["decisions"] = len(review.decisions)


def _decision(row: Properties) -> Decision:
    return Decision(row["kind"], row["id"], Verb(row["decision"]), row["value"], row.get("lapsed"))


def _review(nodes: Iterable[Properties]) -> Review:
    rows = list(nodes)

    def by_id(name: str) -> dict[str, Any]:
        return {row["id"]: row[name] for row in rows if name in row}

    return Review(list(map(_decision, rows)), by_id("spellings"), by_id("aliases"))
