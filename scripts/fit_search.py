"""Fit the weights of kb/search/inb2.py and feedback.py, and print them: python -m scripts.fit_search DATA

The queries are the first, the third and so on of each search collection, and the two multi-hop tuning sets.
From the present weights, coordinate ascent raises the mean logarithm of the sets' measures.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.harness import Bench
from benchmarks.retrieval import TOP, TUNING_SETS
from benchmarks.search import LANGUAGES, Collection, read_collection
from kb.graph.documents import find_numbers
from kb.graph.snapshot import Snapshot
from kb.queries.search import Searcher
from kb.search.feedback import FeedbackWeights
from kb.search.inb2 import InB2, LexicalWeights
from kb.search.records import Over
from kb.util.arrays import Ints
from kb.util.blas import one_thread

STEP = 1.5
LEAST_GAIN = 0.002
"""A smaller gain is noise."""

Weights = tuple[LexicalWeights, FeedbackWeights]
Measure = Callable[[Weights], float]


def main() -> None:
    with Bench(Path(sys.argv[1])) as bench:
        measures = []
        for name in [*LANGUAGES, *TUNING_SETS]:
            is_topical = name in LANGUAGES
            folder = bench.data / ("ir" if is_topical else "multihop") / name
            collection = read_collection(folder, LANGUAGES.get(name, "en"))
            base = bench.base(collection.documents, name, language=collection.language)
            measures.append(base._ask(measure_of, collection, is_topical))
        print(*fit(measures), sep="\n")


def measure_of(snapshot: Snapshot, collection: Collection, is_topical: bool) -> Measure:
    """Return the function from weights to MAP, or to recall@5."""
    searcher = Searcher(snapshot, Over.WORDS, None)
    ids = list(collection.queries)[:: 2 if is_topical else 1]
    queries = searcher.queries([collection.queries[id_] for id_ in ids])
    lexical = InB2(searcher.index.match(pattern for query in queries for pattern in query.patterns()))
    numbers = find_numbers(snapshot, [document.id for document in collection.documents])
    wanted = [
        [numbers.get(each, -1) for each, score in collection.judgments[id_].items() if score > 0]
        for id_ in ids
    ]
    stored = searcher.index.collection

    def of_ranking(documents: Ints, relevant: list[int]) -> float:
        ranks = np.flatnonzero(np.isin(stored.numbers[documents], relevant)) + 1
        gains = np.arange(1, len(ranks) + 1) / ranks if is_topical else ranks <= TOP
        return float(gains.sum() / max(len(relevant), 1))

    def measure(weights: Weights) -> float:
        searcher.weights, everything = weights, stored.select()
        rankings = (searcher.rank(query, lexical, everything, slice(0, 1000)).documents for query in queries)
        return float(np.mean(list(map(of_ranking, rankings, wanted))))

    return measure


@one_thread
def fit(measures: list[Measure]) -> Weights:
    def quality(weights: Weights) -> float:
        return float(np.mean(np.log([measure(weights) for measure in measures])))

    best = [LexicalWeights(), FeedbackWeights()]
    highest, has_moved = quality(tuple(best)), True
    while has_moved:
        has_moved = False
        for side, name in [(side, name) for side, own in enumerate(best) for name in own._fields]:
            for factor in (STEP, 1 / STEP):
                tried = best.copy()
                tried[side] = best[side]._replace(**{name: round(getattr(best[side], name) * factor, 2)})
                if (value := quality(tuple(tried))) > highest + LEAST_GAIN:
                    best, highest, has_moved = tried, value, True
                    break
    return tuple(best)


if __name__ == "__main__":
    main()
