"""Add a person's decisions to those of a base, and apply them in place."""

from collections.abc import Mapping
from pathlib import Path

from kb.corpus.tables import read_table
from kb.errors import ConflictError, InputError
from kb.graph.draft import Draft
from kb.graph.edits import editing
from kb.language.folding import fold
from kb.review.records import Edit, Reviewed
from kb.review.sheet import decide
from kb.util.batches import storable

_COLUMNS = ["id", "decision", "value"]
AGREE = "agree"


def read_sheet(path: str | Path, encoding: str | None) -> dict[int, Edit]:
    """Return the edits by the numbers of their rows. The decision "agree" takes the row's proposal."""
    edits = {}
    for number, cells in read_table(path, _COLUMNS, encoding):
        id_, decision, value = (cells[name] for name in _COLUMNS)
        if fold(decision) == AGREE:
            if value.strip() or not (decision := cells.get("proposal", "")):
                raise InputError(
                    f'{path}, row {number}: "{AGREE}" is for a row with a proposal, and takes no value. '
                    "Nothing was applied."
                )
            value = cells.get("proposed", "")
        edits[number] = Edit(id_, decision, value)
    return edits


def review(draft: Draft, rows: Mapping[int, Edit], source: str, revision: str | None = None) -> Reviewed:
    """Apply the numbered rows, all or none, and publish the draft."""
    if revision not in (None, draft.manifest.revision):
        raise ConflictError(
            f'"{draft.manifest.name}" has changed since it was read, so nothing was applied. Read it again.'
        )
    rows = {n: Edit(*(storable(cell) for cell in (r.id, r.decision, r.value))) for n, r in rows.items()}
    with editing(draft) as editor:
        standing = editor.stored.review.decisions
        plan, aliases = decide(editor, editor.stored.review, rows, source)
        decisions = standing if plan.decisions == standing else editor.apply(plan, aliases)
        editor.refuse_cycles()
    if decisions is standing:
        draft.discard()
    before, after = set(standing), set(decisions)
    added = [each for each in decisions if each not in before]
    if reason := next((each.lapsed for each in added if each.lapsed), None):
        raise InputError(f"{source}: {reason}. Nothing was applied.")
    draft.publish()
    return Reviewed(
        added=added,
        withdrawn=[each for each in standing if each not in after],
        lapsed=[each for each in decisions if each.lapsed],
        decisions=len(decisions),
        revision=draft.manifest.revision,
    )
