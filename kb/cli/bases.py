"""Commands that make, change and manage bases."""

from pathlib import Path
from typing import Annotated

import typer

from kb.base import KnowledgeBase
from kb.changes.records import Added, Built, Rebuilt
from kb.cli.command import Call, Sources, command
from kb.cli.output import note, paragraph, show, table
from kb.cli.review import render_lapsed
from kb.corpus.fields import Field
from kb.corpus.report import Reading
from kb.errors import KbError, counted
from kb.queries.records import Finding, Info

_VALUES_SHOWN = 5
_VALUE_CHARACTERS = 30


@command(KnowledgeBase.build, "kb build articles/ --kb news", parallel=True)
def build(
    call: Call[Built],
    sources: Sources,
    stop_terms: Annotated[Path | None, typer.Option(metavar="FILE", help="Never terms; one a line.")] = None,
    keep_terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Must-have terms; one a line.")
    ] = None,
) -> None:
    from kb.corpus.pairs import read_terms

    call.show(
        _render_built,
        sources=sources.required() if call.arguments["from_cypher"] is None else sources.paths,
        stop_terms=read_terms(stop_terms, sources.options.encoding) if stop_terms else (),
        keep_terms=read_terms(keep_terms, sources.options.encoding) if keep_terms else (),
        options=sources.options,
    )


@command(KnowledgeBase.add, "kb add today.jsonl", parallel=True)
def add(call: Call[Added], sources: Sources) -> None:
    call.show(_render_added, sources=sources.required(), options=sources.options)


@command(KnowledgeBase.remove, "kb remove business/001")
def remove(
    call: Call[int],
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `kb search` shows them.")],
) -> None:
    removed = call.base.remove(*ids)
    show(call.output, [{"removed": removed}], lambda _: paragraph(f"Removed {removed:,}."))


@command(KnowledgeBase.rebuild, "kb rebuild --kb news", parallel=True)
def rebuild(call: Call[Rebuilt]) -> None:
    call.show(_render_rebuilt)


@command(KnowledgeBase.bases, "kb list", omit=["name"])
def list_(call: Call[list[Info]]) -> None:
    call.show(_render_bases)


@command(KnowledgeBase.info, "kb info --kb news")
def info(call: Call[Info]) -> None:
    call.show(_render_info)


@command(KnowledgeBase.check, "kb check --kb news")
def check(call: Call[list[Finding]]) -> None:
    findings = call.run()
    rows = [[f"{each.violations:,} wrong" if each.violations else "ok", each.invariant] for each in findings]
    show(call.output, findings, lambda _: table(rows))
    if any(each.violations for each in findings):
        raise KbError(
            f'"{call.name}" is damaged. Mend what was learned with `rebuild()`, or all with `restore(FILE)`.'
        )


@command(KnowledgeBase.dump, "kb dump news.kb --kb news")
def dump(call: Call[None]) -> None:
    call.run()
    file = Path(call.arguments["path"])
    note(f'Wrote "{call.name}" to {file} ({file.stat().st_size / 1e6:,.1f} MB).')


@command(KnowledgeBase.restore, "kb restore news.kb --kb news")
def restore(call: Call[Info]) -> None:
    call.show(render_size)


@command(KnowledgeBase.drop, "kb drop news --yes")
def drop(
    call: Call[None],
    name: Annotated[str, typer.Argument(metavar="NAME")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    if not yes:
        question = f'Delete "{name}" with its {call.base.info().documents:,} documents? (--yes skips this)'
        typer.confirm(question, abort=True, err=True)
    call.run()
    note(f'Dropped "{name}".')


def render_size(base: Info) -> None:
    paragraph(
        f'"{base.name}" has {counted(base.units, "term")} in {counted(base.clusters, "cluster")}, '
        f"from {counted(base.documents, 'document')} in {base.language}."
    )


def _render_built(done: Built) -> None:
    _note_reading(done.reading)
    render_size(done)


def _note_reading(reading: Reading) -> None:
    if reading != Reading():  # Else all came from the user's nodes.
        note(reading.summary())


def _render_added(done: Added) -> None:
    _note_reading(done.reading)
    paragraph(f"Added {done.added:,}, updated {done.updated:,}, unchanged {done.unchanged:,}.")


def _render_bases(infos: list[Info]) -> None:
    if not infos:
        note("There is no base yet. Make one: kb build SOURCE")
    rows = [
        [i.name, i.language, i.method, f"{i.documents:,}", f"{i.units:,}", f"{i.clusters:,}"] for i in infos
    ]
    table(rows, ["base", "language", "method", "documents", "terms", "clusters"])


def _render_rebuilt(done: Rebuilt) -> None:
    render_size(done)
    terms = [done.units - len(done.new_terms), len(done.new_terms), len(done.gone_terms)]
    clusters = [done.kept_clusters, len(done.new_clusters), len(done.gone_clusters)]
    rows = [
        [what, *(f"{n:,}" for n in counts)] for what, counts in (("terms", terms), ("clusters", clusters))
    ]
    table(rows, ["", "kept", "new", "gone"])
    render_lapsed(done.lapsed)


def _render_info(base: Info) -> None:
    stale = base.added or base.removed
    changes = f"{base.added:,} added, {base.removed:,} removed; learn from them with: kb rebuild"
    dictionary = ", ".join(f"{key}: {value}" for key, value in (base.dictionary or {}).items())
    table(
        [
            ["base", base.name],
            ["language", base.language],
            ["method", f"{base.method}, {base.linkage} link" + (f", {base.encoder}" if base.encoder else "")],
            ["documents", f"{base.documents:,}"],
            ["terms", f"{base.units:,}"],
            ["clusters", f"{base.clusters:,}"],
            ["learned", base.learned_at],
            ["documents since", changes if stale else "unchanged"],
            ["dictionary", dictionary or "none"],
            ["saved chains", f"{base.saved_chains:,}"],
            ["review decisions", f"{base.decisions:,}"],
        ]
    )
    if base.fields:
        typer.echo()
        rows = [[each.name, each.kind, f"{each.documents:,}", _some_values(each)] for each in base.fields]
        table(rows, ["field", "kind", "documents", "values"])


def _some_values(field: Field) -> str:
    shown = ", ".join(value[:_VALUE_CHARACTERS] for value in field.values[:_VALUES_SHOWN])
    return shown + (f" and {field.distinct - _VALUES_SHOWN:,} more" if field.distinct > _VALUES_SHOWN else "")
