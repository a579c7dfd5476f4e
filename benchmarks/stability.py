"""Stability: how many clusters and topics keep their id when a corpus grows by a ninth and is rebuilt."""

import csv
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Bench, report
from kb import KnowledgeBase
from kb.corpus.sources import read_documents

CORPORA = ["bbc"]
HELD_BACK = 0.1
ACCEPTED = 0.1
_WHOLE_TREE = 1_000


def run(bench: Bench) -> None:
    rows = [row for corpus in bench.wanted(CORPORA) for row in _measure(bench, corpus)]
    header = ["corpus", "nodes", "count", "keep their id", "and half of the new members are old"]
    report("Stability", header, rows)


def _measure(bench: Bench, corpus: str) -> list[list[object]]:
    """Rebuild once with no decisions, and once more from the same start with some clusters accepted."""
    documents = list(read_documents([bench.corpus(corpus)]))
    pick = random.Random(0)
    pick.shuffle(documents)
    cut = round(HELD_BACK * len(documents))
    rows: list[list[object]] = []
    for which in ("all", "accepted"):
        base = bench.base(documents[cut:], key=f"most of {corpus}, {which}")
        before = _clusters(base)
        topics = {count: {topic.id for topic in base.topics(count)} for count in (None, 5)}
        if which == "accepted":
            before = dict(pick.sample(sorted(before.items()), round(ACCEPTED * len(before))))
            _accept(base, list(before))
        base.add(documents[:cut])
        base.rebuild()
        after = _clusters(base)
        shared = {id_: len(members & after.get(id_, set())) for id_, members in before.items()}
        kept = [id_ for id_, members in before.items() if 2 * shared[id_] >= len(members)]
        mutual = [id_ for id_ in kept if 2 * shared[id_] >= len(after[id_])]
        rows.append(
            [corpus, f"{which} clusters", len(before), len(kept) / len(before), len(mutual) / len(before)]
        )
        for count, ids in topics.items() if which == "all" else ():
            lasting = ids & {topic.id for topic in base.topics(count)}
            rows.append([corpus, f"topics, count={count}", len(ids), len(lasting) / len(ids), ""])
    return rows


def _clusters(base: KnowledgeBase) -> dict[str, set[str]]:
    return {node.id: set(node.members) for node in base.tree(depth=_WHOLE_TREE) if node.members}


def _accept(base: KnowledgeBase, ids: list[str]) -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder, "sheet.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([("id", "decision", "value"), *((id_, "accept", "") for id_ in ids)])
        base.review(path)
