"""The sheet that a taxonomist fills in: what most needs her first, each row with its evidence."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from kb.language.folding import fold
from kb.review.cells import guarded
from kb.review.proposals import Contents, propose
from kb.review.records import Decision, Verb
from kb.review.rows import rows_of
from kb.review.stable_ids import Entry, listing_of

# `id` is not first: there, the byte order mark would hide it from scripts that read plain UTF-8.
COLUMNS = [
    *("kind", "id", "decision", "value", "task", "proposal", "proposed", "reason", "status"),
    *("frequency", "score", "forms", "broader", "similar", "definition", "example", "concept"),
    *("label", "members", "topic", "clusters"),
]
_SIMILAR = 3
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


def to_sheet(contents: Contents, examples: Mapping[int, str]) -> bytes:
    """Return CSV that spreadsheets read as UTF-8.

    Terms with a proposal come first, then the other terms, unused concepts and the outline. What decisions
    removed stands last, to be undone.
    """
    stored, decisions = contents.stored, contents.decisions
    decided: dict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        decided[decision.id].append(decision)
    for id_, name in zip(stored.term_ids, stored.taxonomy.units.names, strict=True):
        if id_ in decided:
            decided[name] = decided[id_]
    outline = listing_of(stored).outline
    terms = {str(row["id"]): row for row in _term_rows(contents, outline, examples)}
    proposed: list[_Cells] = []
    unused: list[_Cells] = []
    for each in propose(contents):
        task: _Cells = {
            "task": each.kind,
            "proposal": each.decision,
            "proposed": each.value,
            "reason": each.reason,
        }
        if each.decision:
            proposed.append(terms.pop(each.id) | task)
        else:
            unused.append(task | {"kind": "concept", "id": each.id})
    others = sorted(terms.values(), key=lambda row: row["id"] in decided)
    rows = [*proposed, *others, *unused, *_outline_rows(outline)]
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


def _term_rows(contents: Contents, outline: Sequence[Entry], examples: Mapping[int, str]) -> Iterator[_Cells]:
    taxonomy, ids = contents.stored.taxonomy, contents.stored.term_ids
    units, neighbors = taxonomy.units, rows_of(taxonomy.neighbors)
    broader = defaultdict(list)
    for link in contents.is_a:
        broader[link.narrower].append(units.names[contents.unit_of[link.broader]])
    definitions = {id_: each.text for id_, each in contents.definitions.items()}
    definitions |= {each.id: each.value for each in contents.decisions if each.decision == Verb.DEFINE}
    concepts = {unit: contents.concepts[number].name for unit, number in contents.matches.concept.items()}
    senses = defaultdict(list)
    for entry in outline:
        for member in entry.members:
            senses[member].append(f"{entry.id} ({entry.label})")
    for unit in np.argsort(-units.termhood, kind="stable").tolist():
        name, nearest = (
            units.names[unit],
            sorted(neighbors[unit], key=neighbors[unit].__getitem__, reverse=True),
        )
        yield {
            "kind": "term",
            "id": name,
            "frequency": int(units.frequency[unit]),
            # A whole number, since spreadsheets with a decimal comma read 0.12 as text or as a date.
            "score": round(100 * float(units.termhood[unit])),
            "forms": "; ".join(form.text for form in units.forms[unit] if fold(form.text) != fold(name)),
            "broader": "; ".join(broader[ids[unit]]),
            "similar": "; ".join(units.names[other] for other in nearest[:_SIMILAR]),
            "definition": definitions.get(ids[unit], ""),
            "concept": concepts.get(unit, ""),
            "clusters": "; ".join(senses[name]),
            "example": " ".join(examples.get(unit, "").split()),
        }
