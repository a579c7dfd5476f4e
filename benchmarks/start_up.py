"""What a new user waits for: imports, a cold Neo4j, the demo, the service and a new tagger."""

import sys
import time
from functools import partial

from benchmarks.harness import Bench, report, seconds
from benchmarks.http_speed import serving
from benchmarks.processes import KB, fastest
from kb import KnowledgeBase
from kb.graph.local.server import LocalServer

_TREEBANKS = ["it_twittiro-ud-dev", "it_twittiro-ud-train", "pt_bosque-ud-train"]
_ARCHIVE_SECONDS = 20
"""Time for Java's class archive, which is made in the background after a server's first stop."""


def run(bench: Bench) -> None:
    rows = [
        ['`python -c "import neo4j"`', fastest(sys.executable, "-c", "import neo4j")],
        ["`kb --help`", fastest(KB, "--help")],
        ["`kb list`", fastest(KB, "list")],
    ]
    server = LocalServer(bench.folder())
    for label in ("A new Neo4j, once downloaded", "The same, started again"):
        try:
            rows.append([label, seconds(server.start)])
        finally:
            server.stop()
        time.sleep(_ARCHIVE_SECONDS)
    with KnowledgeBase(f"benchmark-{bench.folder().name}") as base:
        timed = partial(fastest, KB, "--kb", base.name, runs=1)
        rows.append(["`kb demo`", fastest(KB, "demo", "--kb", base.name, runs=1)])
        rows.append(["`kb cypher senses`", timed("cypher", "senses", "--param", "word=graph")])
        rows.append(["`kb browse`", timed("browse", "--no-open")])
        started = time.perf_counter()
        with serving(base):
            rows.append(["`kb serve`, until it answers", time.perf_counter() - started])
        base.drop()
    for name in _TREEBANKS:
        train = KB, "tagger", "train", bench.data / "ud" / f"{name}.conllu.xz", "--language", name[:2]
        rows.append(
            [f"`kb tagger train`, {name}", fastest("env", f"KB_HOME={bench.folder()}", *train, runs=1)]
        )
    report("Starting", ["Work", "Seconds"], rows)
