"""Commands that correct a taxonomy and take it somewhere."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from kb.base import KnowledgeBase
from kb.changes.records import Linked
from kb.cli.command import Call, command
from kb.cli.output import Format, note, paragraph, show, table
from kb.export.options import ExportFormat
from kb.review.records import Decision, Imported, Proposal, Reviewed

_LAPSED_SHOWN = 10
_PROPOSALS_SHOWN = 30


@command(KnowledgeBase.import_thesaurus, "kb import unesco.ttl", parallel=True)
def import_(call: Call[Imported]) -> None:
    call.show(_render_imported)


@command(KnowledgeBase.proposals, "kb proposals --top 50")
def proposals(call: Call[list[Proposal]]) -> None:
    top = call.arguments["top"] or (_PROPOSALS_SHOWN if call.output == Format.TEXT else None)
    call.show(_render_proposals, top=top)


@command(KnowledgeBase.review, "kb review sheet.csv")
def review(
    call: Call[Reviewed],
    path: Annotated[
        str | None, typer.Argument(metavar="[FILE.csv]", help="With none, list the decisions so far.")
    ] = None,
) -> None:
    if path is None:
        show(call.output, call.base.decisions(), _render_decisions)
    else:
        call.show(_render_reviewed, path=path)


@command(KnowledgeBase.export, "kb export vocabulary.ttl --as skos --accepted")
def export(
    call: Call[None],
    format: Annotated[ExportFormat, typer.Option("--as", help="csv is the sheet for kb review.")],
) -> None:
    call.run(format=format)
    if (path := call.arguments["path"]) != "-":
        note(f'Exported "{call.name}" to {path}.')


@command(KnowledgeBase.link, "kb link --terms 5")
def link(call: Call[Linked]) -> None:
    call.show(_render_linked)


def _render_imported(done: Imported) -> None:
    paragraph(
        f"Imported {done.concepts:,} concepts: the documents use {done.found:,}, and not {done.unused:,}. "
        f"{done.new_terms:,} terms are new to the thesaurus. See where they belong with: kb proposals"
    )


def _render_proposals(found: list[Proposal]) -> None:
    rows = [
        [each.kind, each.id, each.decision, each.value, each.reason, f"{each.score:.2f}"] for each in found
    ]
    table(rows, ["", "id", "decision", "value", "why", "score"])


def _render_linked(done: Linked) -> None:
    paragraph(f"Linked {done.nodes:,} nodes, with {done.mentions:,} MENTIONS and {done.about:,} ABOUT.")


def render_lapsed(lapsed: Sequence[Decision]) -> None:
    if lapsed:
        paragraph(f"Decisions that no longer apply: {len(lapsed):,}. See them all with: kb review")
        table([[d.decision, d.id, d.value, d.lapsed] for d in lapsed[:_LAPSED_SHOWN]], indent="  ")


def _render_decisions(decisions: list[Decision]) -> None:
    if not decisions:
        note("There are no decisions yet. Start with: kb export sheet.csv --as csv")
    rows = [[d.id, d.decision, d.value, f"lapsed: {d.lapsed}" if d.lapsed else ""] for d in decisions]
    table(rows, ["id", "decision", "value", ""])


def _render_reviewed(done: Reviewed) -> None:
    added = ", ".join(f"{n:,} {verb}" for verb, n in Counter(d.decision for d in done.added).items())
    changes = [f"Applied {added}."] if added else []
    if done.withdrawn:
        changes.append(f"Withdrew {len(done.withdrawn):,}.")
    paragraph(f"{' '.join(changes) or 'The sheet holds nothing new.'} Decisions in all: {done.decisions:,}.")
    render_lapsed(done.lapsed)
