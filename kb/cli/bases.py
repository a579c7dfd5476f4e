"""Commands that make, change and manage bases."""

from pathlib import Path
from typing import Annotated

import typer

from kb.changes.records import Rebuilt
from kb.cli.options import (
    DEFAULT_NAME,
    Language,
    Name,
    Output,
    Replace,
    Scheduler,
    Sources,
    WorkerCount,
    open_base,
    reads_sources,
)
from kb.cli.output import Format, note, paragraph, show, table
from kb.cli.review import render_lapsed
from kb.errors import KbError, counted
from kb.queries.records import Info
from kb.settings import Linkage, Method


@reads_sources
def build(
    sources: Sources,
    from_cypher: Annotated[
        str | None, typer.Option(metavar="QUERY", help="Learn from your own nodes: return node and text.")
    ] = None,
    language: Language = None,
    method: Annotated[
        Method, typer.Option(help="What measures best, or the papers exactly.")
    ] = Method.DEFAULT,
    linkage: Annotated[Linkage, typer.Option(help="How clusters are merged.")] = Linkage.AVERAGE,
    encoder: Annotated[
        str | None, typer.Option(metavar="MODEL", help="Blend in a pretrained encoder: a name or a folder.")
    ] = None,
    stop_terms: Annotated[Path | None, typer.Option(metavar="FILE", help="Never terms; one a line.")] = None,
    keep_terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Must-have terms; one a line.")
    ] = None,
    synonyms: Annotated[Path | None, typer.Option(metavar="DICTIONARY", help="Load this too.")] = None,
    replace: Replace = False,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Learn a base from documents.

    Example: kb build articles/ --kb news
    """
    from kb.corpus.pairs import read_terms

    built = open_base(name, workers, scheduler).build(
        sources.required() if from_cypher is None else sources.paths,
        from_cypher=from_cypher,
        language=language,
        method=method,
        linkage=linkage,
        encoder=encoder,
        stop_terms=read_terms(stop_terms, sources.options.encoding) if stop_terms else (),
        keep_terms=read_terms(keep_terms, sources.options.encoding) if keep_terms else (),
        synonyms=synonyms,
        replace=replace,
        options=sources.options,
    )
    show(output, [built], render_size)


@reads_sources
def add(
    sources: Sources,
    update: Annotated[bool, typer.Option("--update", help="Replace documents that have changed.")] = False,
    workers: WorkerCount = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Add documents. They are searchable at once, and learned from at the next rebuild.

    Example: kb add today.jsonl
    """
    done = open_base(name, workers).add(sources.required(), update=update, options=sources.options)
    summary = f"Added {done.added:,}, updated {done.updated:,}, unchanged {done.unchanged:,}."
    show(output, [done], lambda _: paragraph(summary))


def remove(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `kb search` shows them.")],
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Delete documents, with their text and their saved chains.

    Example: kb remove business/001
    """
    removed = open_base(name).remove(*ids)
    show(output, [{"removed": removed}], lambda _: paragraph(f"Removed {removed:,}."))


def rebuild(
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    name: Name = DEFAULT_NAME,
    output: Output = Format.TEXT,
) -> None:
    """Learn a base again from its documents, and report what is new and what is gone.

    Example: kb rebuild --kb news
    """
    show(output, [open_base(name, workers, scheduler).rebuild()], _render_rebuilt)


def list_(output: Output = Format.TEXT) -> None:
    """List the bases.

    Example: kb list
    """
    infos = open_base(DEFAULT_NAME).bases()
    if not infos:
        note("There is no base yet. Make one: kb build SOURCE")
    header = ["base", "language", "method", "documents", "terms", "clusters"]
    rows = [
        [i.name, i.language, i.method, f"{i.documents:,}", f"{i.units:,}", f"{i.clusters:,}"] for i in infos
    ]
    show(output, infos, lambda _: table(rows, header))


def info(name: Name = DEFAULT_NAME, output: Output = Format.TEXT) -> None:
    """Show a base's size and settings, and what has changed since it was learned.

    Example: kb info --kb news
    """
    show(output, [open_base(name).info()], _render_info)


def check(name: Name = DEFAULT_NAME, output: Output = Format.TEXT) -> None:
    """Verify a base's invariants.

    Example: kb check --kb news
    """
    findings = open_base(name).check()
    rows = [[f"{each.violations:,} wrong" if each.violations else "ok", each.invariant] for each in findings]
    show(output, findings, lambda _: table(rows))
    if any(each.violations for each in findings):
        raise KbError(f'"{name}" is damaged. Mend what was learned with kb rebuild, or all with kb restore.')


def dump(file: Path, name: Name = DEFAULT_NAME) -> None:
    """Write a whole base to a file, to keep or to move to another server.

    Example: kb dump news.kb --kb news
    """
    open_base(name).dump(file)
    note(f'Wrote "{name}" to {file} ({file.stat().st_size / 1e6:,.1f} MB).')


def restore(
    file: Path, replace: Replace = False, name: Name = DEFAULT_NAME, output: Output = Format.TEXT
) -> None:
    """Load a dump as a base.

    Example: kb restore news.kb --kb news
    """
    show(output, [open_base(name).restore(file, replace=replace)], render_size)


def drop(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Delete a base, and nothing else.

    Example: kb drop news --yes
    """
    base = open_base(name)
    if not yes:
        question = f'Delete "{name}" with its {base.info().documents:,} documents? (--yes skips this)'
        typer.confirm(question, abort=True, err=True)
    base.drop()
    note(f'Dropped "{name}".')


def render_size(infos: list[Info]) -> None:
    for each in infos:
        paragraph(
            f'"{each.name}" has {counted(each.units, "term")} in {counted(each.clusters, "cluster")}, '
            f"from {counted(each.documents, 'document')} in {each.language}."
        )


def _render_rebuilt(results: list[Rebuilt]) -> None:
    (done,) = results
    render_size([done])
    terms = [done.units - len(done.new_terms), len(done.new_terms), len(done.gone_terms)]
    clusters = [done.kept_clusters, len(done.new_clusters), len(done.gone_clusters)]
    rows = [
        [what, *(f"{n:,}" for n in counts)] for what, counts in (("terms", terms), ("clusters", clusters))
    ]
    table(rows, ["", "kept", "new", "gone"])
    render_lapsed(done.lapsed)


def _render_info(infos: list[Info]) -> None:
    (base,) = infos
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
