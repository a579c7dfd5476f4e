"""Run rows of the evaluation: python -m benchmarks DATA ROW..."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Bench

QUALITY = [
    "reading",
    "nouns",
    "terms",
    "induced_senses",
    "relations",
    "similarity",
    "topics",
    "chains",
    "segments",
    "summaries",
    "keyphrases",
    "senses",
    "mrf",
    "concepts",
    "search",
    "retrieval",
    "rules",
    "thesaurus",
    "stability",
]
SPEED = [
    "query_speed",
    "http_speed",
    "build_speed",
    "topics_speed",
    "meaning_speed",
    "search_speed",
    "start_up",
    "questions",
    "changes",
    "decisions",
    "scale",
]
GROUPS = {"quality": QUALITY, "speed": SPEED}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, laid out as docs/quality.md says")
    parser.add_argument("rows", nargs="+", choices=[*GROUPS, *QUALITY, *SPEED])
    parser.add_argument("--only", default="", metavar="TEXT", help="only the data sets whose name holds this")
    arguments = parser.parse_args()
    with Bench(arguments.data, arguments.only) as bench:
        for row in (each for name in arguments.rows for each in GROUPS.get(name, [name])):
            import_module(f"benchmarks.{row}").run(bench)


if __name__ == "__main__":
    main()
