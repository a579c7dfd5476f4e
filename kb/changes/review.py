"""Apply a person's decisions, and join whatever taxonomy results to the rest of the graph."""

from collections.abc import Sequence
from pathlib import Path

from kb.changes.links import renew_links
from kb.changes.synonyms import link_senses
from kb.corpus.tables import read_table
from kb.graph.decisions import read_review, stage_review
from kb.graph.draft import Draft
from kb.graph.saved_chains import relink_chains
from kb.graph.taxonomy_writer import stage_taxonomy
from kb.graph.unreviewed import UNREVIEWED, load_unreviewed, stage_unreviewed
from kb.graph.user_nodes import carry_over
from kb.progress import Progress
from kb.review.apply import apply_decisions
from kb.review.records import Review, Reviewed
from kb.review.sheet import SheetRow, decide
from kb.review.stored import StoredTaxonomy

_COLUMNS = ["id", "decision", "value"]


def read_sheet(path: str | Path, encoding: str | None) -> list[SheetRow]:
    rows = read_table(path, _COLUMNS, encoding)
    return [SheetRow(number, *(cells[name] for name in _COLUMNS)) for number, cells in rows]


def review(draft: Draft, rows: Sequence[SheetRow], sheet: str, progress: Progress) -> Reviewed:
    """Add a sheet's decisions to the base's, and stage the taxonomy that results."""
    with progress.stage("Applying decisions"):
        snapshot = draft.snapshot()
        learned, old = load_unreviewed(snapshot), read_review(snapshot)
        new, outcome = decide(learned, old, rows, sheet)
    if new.decisions != old.decisions:
        stage_taxonomy(draft, outcome.stored)
        stage_review(draft, new, outcome.stop_terms)
        if not new.decisions:
            draft.retire(draft.manifest.all(UNREVIEWED))
        elif not old.decisions:
            stage_unreviewed(draft, learned)
        join_taxonomy(draft, progress)
    before, after = set(old.decisions), set(new.decisions)
    return Reviewed(
        added=[each for each in new.decisions if each not in before],
        withdrawn=[each for each in old.decisions if each not in after],
        lapsed=[each for each in new.decisions if each.lapsed],
        decisions=len(after),
    )


def stage_learned(draft: Draft, learned: StoredTaxonomy, standing: Review) -> None:
    """Stage a taxonomy that was just learned, with the standing decisions applied to it."""
    if not standing.decisions:
        stage_taxonomy(draft, learned)
        return
    outcome = apply_decisions(learned, standing.decisions)
    stage_taxonomy(draft, outcome.stored)
    stage_review(draft, Review(outcome.decisions, standing.aliases), outcome.stop_terms)
    stage_unreviewed(draft, learned)


def join_taxonomy(draft: Draft, progress: Progress) -> None:
    """Do what must follow any new taxonomy: give it the relationships that reached the old one."""
    with progress.stage("Storing the graph"):
        draft.wait()
        relink_chains(draft)
        link_senses(draft)
    join_user_nodes(draft, progress)


def join_user_nodes(draft: Draft, progress: Progress) -> None:
    """Give a staged taxonomy the user's own relationships with the live one, and new links to her nodes."""
    if lost := carry_over(draft):
        progress.note(f"Your own relationships with terms or clusters that are gone went too: {lost:,}.")
    renew_links(draft, progress)
