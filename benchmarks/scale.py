"""`kb build` on generated corpora, each ten times the one before."""

from benchmarks.generator import generate
from benchmarks.harness import Bench, report
from benchmarks.processes import build_cost

_WORDS = {"1M": 10**6, "10M": 10**7, "100M": 10**8}


def run(bench: Bench) -> None:
    corpus = bench.folder() / "generated.jsonl"
    rows, before = [], None
    for name in bench.wanted(_WORDS):
        generate(corpus, _WORDS[name])
        spent, info = build_cost(corpus, "--language", "en")
        rows.append([name, info["units"], info["clusters"], *spent, spent.seconds / before if before else ""])
        before = spent.seconds
    report("Scale", ["Words", "Terms", "Clusters", "Seconds", "GB", "Times the one before"], rows)
