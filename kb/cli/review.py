"""Commands that correct a taxonomy and take it somewhere."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from kb.changes.records import LINKED_TERMS, LINKED_TOPICS
from kb.cli.options import DEFAULT_NAME, Encoding, Name, Output, open_base
from kb.cli.output import Format, note, paragraph, show, table
from kb.export.options import ExportFormat
from kb.review.records import Decision, Reviewed

_LAPSED_SHOWN = 10


def review(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE.csv]", help="With none, list the decisions so far.")
    ] = None,
    encoding: Encoding = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Apply a sheet's decisions, all or none: accept, reject, label, merge, move or undo.

    Example: kb review sheet.csv
    """
    if file is None:
        show(output, open_base(name).decisions(), _render_decisions)
    else:
        show(output, [open_base(name).review(file, encoding=encoding)], _render_reviewed)


def export(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Or - for standard output.")],
    format_: Annotated[ExportFormat, typer.Option("--as", help="csv is the sheet for kb review.")],
    base_uri: Annotated[str | None, typer.Option(metavar="URI", help="skos: begins every URI.")] = None,
    accepted: Annotated[bool, typer.Option("--accepted", help="skos: only what was accepted.")] = False,
    max_rules: Annotated[int | None, typer.Option(min=1, metavar="N", help="solr: the N surest.")] = None,
    name: Name = DEFAULT_NAME,
) -> None:
    """Write the taxonomy to a file. A file that someone has changed is never replaced.

    Example: kb export vocabulary.ttl --as skos --accepted
    """
    open_base(name).export(file, format_, base_uri=base_uri, accepted=accepted, max_rules=max_rules)
    if file != "-":
        note(f'Exported "{name}" to {file}.')


def link(
    terms: Annotated[int, typer.Option(min=0, help="The most MENTIONS from one node.")] = LINKED_TERMS,
    topics: Annotated[int, typer.Option(min=0, help="The most ABOUT from one node.")] = LINKED_TOPICS,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Link the nodes that --from-cypher reads to their main terms and topics.

    Example: kb link --terms 5
    """
    done = open_base(name).link(terms=terms, topics=topics)
    summary = f"Linked {done.nodes:,} nodes, with {done.mentions:,} MENTIONS and {done.about:,} ABOUT."
    show(output, [done], lambda _: paragraph(summary))


def render_lapsed(lapsed: Sequence[Decision]) -> None:
    if lapsed:
        paragraph(f"Decisions that no longer apply: {len(lapsed):,}. See them all with: kb review")
        table([[d.decision, d.id, d.value, d.lapsed] for d in lapsed[:_LAPSED_SHOWN]], indent="  ")


def _render_decisions(decisions: list[Decision]) -> None:
    if not decisions:
        note("There are no decisions yet. Start with: kb export sheet.csv --as csv")
    rows = [[d.id, d.decision, d.value, f"lapsed: {d.lapsed}" if d.lapsed else ""] for d in decisions]
    table(rows, ["id", "decision", "value", ""])


def _render_reviewed(results: list[Reviewed]) -> None:
    (done,) = results
    added = ", ".join(f"{n:,} {verb}" for verb, n in Counter(d.decision for d in done.added).items())
    changes = [f"Applied {added}."] if added else []
    if done.withdrawn:
        changes.append(f"Withdrew {len(done.withdrawn):,}.")
    paragraph(f"{' '.join(changes) or 'The sheet holds nothing new.'} Decisions in all: {done.decisions:,}.")
    render_lapsed(done.lapsed)
