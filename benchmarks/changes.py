"""Every command that changes, checks or writes out a base, as a process and from Python, at three sizes."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, new_name, records, report, seconds
from benchmarks.processes import KB, process
from benchmarks.senses import WORDNET
from kb import KnowledgeBase
from kb.export.options import ExportFormat

_DOCUMENTS = [100, 1_000, 10_000]
_ADDED = 10
_OWN_NODES = "MATCH (n:KbBenchmarkStory {base: $kb})"

Step = tuple[str, list[object], Callable[[], object]]
"""A label, the command, and the same from Python."""


def run(bench: Bench) -> None:
    stories = [each for each in records(bench.corpus("reuters")) if each["text"].strip()]
    rows: dict[str, list[str]] = {}
    for size in _DOCUMENTS:
        command, python = (
            _timed(stories[:size], stories[-_ADDED:], bench.folder(), as_process)
            for as_process in (True, False)
        )
        for label in command:
            rows.setdefault(label, [label]).append(f"{command[label]:.1f} / {python[label]:.1f}")
    header = ["Documents", *(f"{size:,}" for size in _DOCUMENTS)]
    report("A base of Reuters stories, in seconds as a process / from Python", header, rows.values())


def _timed(stories: list[dict], more: list[dict], folder: Path, as_process: bool) -> dict[str, float]:
    with KnowledgeBase(new_name()) as base:
        return {
            label: seconds(process(KB, "--kb", base.name, *command) if as_process else call)
            for label, command, call in _steps(base, stories, more, folder)
        }


def _steps(base: KnowledgeBase, stories: list[dict], more: list[dict], folder: Path) -> Iterator[Step]:
    corpus, extra, sheet, dump = (folder / name for name in ("a.jsonl", "b.jsonl", "sheet.csv", "base.kb"))
    for path, some in ((corpus, stories), (extra, more)):
        path.write_text("\n".join(map(json.dumps, some)), encoding="utf-8")
    drop = ["drop", base.name, "--yes"], base.drop

    def save_chains() -> None:
        texts = base.read(each["text"] for each in stories)
        base.save_chains({each["id"]: text.chains() for each, text in zip(stories, texts, strict=True)})

    yield "`build`", ["build", corpus], partial(base.build, corpus)
    yield f"`add`, {_ADDED} documents", ["add", extra], partial(base.add, extra)
    yield "`remove`", ["remove", more[0]["id"]], partial(base.remove, more[0]["id"])
    yield "`rebuild`", ["rebuild"], base.rebuild
    yield "`check`", ["check"], base.check
    for kind in ExportFormat:
        yield (
            f"`export --as {kind}`",
            ["export", folder / kind, "--as", kind],
            partial(base.export, folder / kind, kind),
        )
    yield "`dump`", ["dump", dump], partial(base.dump, dump)
    yield "`drop`", *drop
    yield "`restore`", ["restore", dump], partial(base.restore, dump)
    sheet.write_text("id,decision,value\n" + "".join(f"{each.term},reject,\n" for each in base.terms(10)))
    yield "`review`", ["review", sheet], partial(base.review, sheet)
    yield "`synonyms`, WordNet", ["synonyms", WORDNET], partial(base.load_synonyms, WORDNET)
    yield "`chains --save`, of all", ["chains", corpus, "--save"], save_chains
    yield "`drop`, with those", *drop
    yield (
        "`build --method paper`",
        ["build", corpus, "--method", "paper"],
        partial(base.build, corpus, method="paper"),
    )
    base.drop()
    with _own_nodes(base, stories) as query:
        yield (
            "`build --from-cypher`",
            ["build", "--from-cypher", query],
            partial(base.build, from_cypher=query),
        )
        yield "`link`", ["link"], base.link
        base.drop()


@contextmanager
def _own_nodes(base: KnowledgeBase, stories: list[dict]) -> Iterator[str]:
    """Give each story a node of the user's own for a while, and yield the query that reads them."""
    create = "UNWIND $texts AS text CREATE (:KbBenchmarkStory {base: $kb, text: text})"
    base.cypher(create, {"texts": [each["text"] for each in stories]}, write=True)
    try:
        yield f"{_OWN_NODES} RETURN n AS node, n.text AS text"
    finally:
        base.cypher(f"{_OWN_NODES} DETACH DELETE n", write=True)
