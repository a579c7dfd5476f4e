"""What a new user waits for: imports, a cold Neo4j, the demo, the service and a new tagger."""

import sys
import time
from functools import partial

from benchmarks.harness import Bench, in_turns, new_name, report, seconds
from benchmarks.http_speed import serving
from benchmarks.processes import KB, process
from kb import KnowledgeBase
from kb.server.local import LocalServer

_TREEBANKS = ["it_twittiro-ud-dev", "it_twittiro-ud-train", "pt_bosque-ud-train"]


def run(bench: Bench) -> None:
    quick = {
        '`python -c "import neo4j"`': process(sys.executable, "-c", "import neo4j"),
        "`kb --help`": process(KB, "--help"),
        "`kb list`": process(KB, "list"),
    }
    rows = [list(row) for row in zip(quick, in_turns(*quick.values()), strict=True)]
    server = LocalServer(bench.folder())
    for label in ("A new Neo4j, once downloaded", "The same, started again"):
        try:
            rows.append([label, seconds(server.start)])
        finally:
            server.stop()
    with KnowledgeBase(new_name()) as base:
        kb = partial(process, KB, "--kb", base.name)
        rows.append(["`kb demo`", seconds(process(KB, "demo", "--kb", base.name))])
        rows.append(["`kb cypher senses`", seconds(kb("cypher", "senses", "--param", "word=graph"))])
        rows.append(["`kb browse`", seconds(kb("browse", "--no-open"))])
        started = time.perf_counter()
        with serving(base):
            rows.append(["`kb serve`, until it answers", time.perf_counter() - started])
        base.drop()
    for name in _TREEBANKS:
        train = KB, "tagger", "train", bench.data / "ud" / f"{name}.conllu.xz", "--language", name[:2]
        rows.append(
            [f"`kb tagger train`, {name}", seconds(process("env", f"KB_HOME={bench.folder()}", *train))]
        )
    report("Starting", ["Work", "Seconds"], rows)
