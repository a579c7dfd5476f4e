"""The sheet that a taxonomist fills in: the outline from the top down, then the terms, with evidence."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from kb.language.folding import fold
from kb.review.cells import guarded
from kb.review.records import Decision, Verb
from kb.review.stable_ids import Entry, listing_of
from kb.review.stored import StoredTaxonomy

# `id` is not first: there, the byte order mark would hide it from scripts that read plain UTF-8.
COLUMNS = [
    *("kind", "id", "decision", "value", "status", "label", "members", "topic"),
    *("frequency", "score", "forms", "clusters", "example"),
]
_LONGEST_CELL = 2_000
_STATUS = {
    Verb.ACCEPT: "accepted",
    Verb.REJECT: "rejected",
    Verb.LABEL: "labelled",
    Verb.MERGE: "merged into {}",
    Verb.MOVE: "moved",
    Verb.SPLIT: "split off {}",
    Verb.ADD: "added",
    Verb.DEFINE: "defined",
    Verb.BROADER: "under {}",
    Verb.NOT_BROADER: "not under {}",
}

_Cells = dict[str, str | int]


def to_sheet(stored: StoredTaxonomy, decisions: Sequence[Decision], examples: Mapping[int, str]) -> bytes:
    """Return CSV that spreadsheets read as UTF-8. What decisions removed stands last, to be undone."""
    decided: dict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        decided[decision.id].append(decision)
    for id_, name in zip(stored.term_ids, stored.taxonomy.units.names, strict=True):
        if id_ in decided:
            decided[name] = decided[id_]
    outline = listing_of(stored).outline
    rows = [*_outline_rows(outline), *_term_rows(stored, outline, examples)]
    shown = {own[0].id for row in rows if (own := decided.get(str(row["id"])))}
    rows += [
        {"kind": "term" if kind == "term" else "cluster", "id": id_}
        for kind, id_ in dict.fromkeys((each.kind, each.id) for each in decisions if each.id not in shown)
    ]

    text = io.StringIO(newline="")
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for row in rows:
        row["status"] = ", ".join(map(_status, decided.get(str(row["id"]), [])))
        writer.writerow({k: guarded(v[:_LONGEST_CELL]) if isinstance(v, str) else v for k, v in row.items()})
    return text.getvalue().encode("utf-8-sig")


def _status(decision: Decision) -> str:
    done = _STATUS[decision.decision].format(decision.value)
    return f"{done} (lapsed: {decision.lapsed})" if decision.lapsed else done


def _outline_rows(outline: Sequence[Entry]) -> Iterator[_Cells]:
    below = defaultdict(list)
    for entry in reversed(outline):
        below[entry.parent].append(entry)
    waiting = [(entry, "") for entry in below[None]]
    while waiting:
        entry, topic = waiting.pop()
        yield {
            "kind": "cluster" if entry.members else "topic",
            "id": entry.id,
            "label": entry.label,
            "members": "; ".join(entry.members),
            "topic": topic,
        }
        waiting += [(child, entry.label) for child in below[entry.id]]


def _term_rows(
    stored: StoredTaxonomy, outline: Sequence[Entry], examples: Mapping[int, str]
) -> Iterator[_Cells]:
    units = stored.taxonomy.units
    senses = defaultdict(list)
    for entry in outline:
        for member in entry.members:
            senses[member].append(f"{entry.id} ({entry.label})")
    for unit in np.argsort(-units.termhood, kind="stable").tolist():
        name = units.names[unit]
        yield {
            "kind": "term",
            "id": name,
            "frequency": int(units.frequency[unit]),
            # A whole number, since spreadsheets with a decimal comma read 0.12 as text or as a date.
            "score": round(100 * float(units.termhood[unit])),
            "forms": "; ".join(form.text for form in units.forms[unit] if fold(form.text) != fold(name)),
            "clusters": "; ".join(senses[name]),
            "example": " ".join(examples.get(unit, "").split()),
        }
