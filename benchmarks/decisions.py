"""What one decision and its undoing cost, on a small base and on one with ten times the terms."""

from functools import partial
from statistics import median

from benchmarks.harness import Bench, records, report, seconds
from kb import Document, Edit, KnowledgeBase

CORPUS = "un-debates"
SMALL_DOCUMENTS = 100
ROUNDS = 11


def run(bench: Bench) -> None:
    if not bench.wanted([CORPUS]):
        return
    few = [Document(each["id"], each["text"]) for each in records(bench.corpus(CORPUS))[:SMALL_DOCUMENTS]]
    bases = [
        bench.base(few, key="few debates", language="en"),
        bench.base(bench.corpus(CORPUS), language="en"),
    ]
    times = [time_decisions(base) for base in bases]
    rows = [[verb, *(each[verb] for each in times)] for verb in times[0]]
    report("One decision (median seconds)", ["", *(f"{base.info().units:,} terms" for base in bases)], rows)


def time_decisions(base: KnowledgeBase) -> dict[str, float]:
    terms = [each.term for each in base.terms(3 * ROUNDS)]
    times: dict[str, list[float]] = {}
    for term, other in zip(terms[:ROUNDS], terms[-ROUNDS:], strict=True):
        cluster = base.term(other).senses[0].cluster
        values = {"accept": "", "reject": "", "label": f"{term} (new)", "merge": other, "move": cluster}
        for verb, value in values.items():
            for name, edit in ((verb, Edit(term, verb, value)), (f"undo {verb}", Edit(term, "undo"))):
                times.setdefault(name, []).append(seconds(partial(base.decide, [edit])))
    return {name: median(own) for name, own in times.items()}
