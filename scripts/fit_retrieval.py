"""Fit the weights of kb/search/multi_hop.py, and print them: python -m scripts.fit_retrieval DATA

The questions are those of the two tuning sets, asked of their pooled passages: once with titles, and once
with each title run into its text. The sets name the passages that a question needs, but not their order,
so the likelihood of a question is summed over all orders.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.harness import Bench
from benchmarks.retrieval import TUNING_SETS, untitled
from benchmarks.search import Collection, read_collection
from kb.graph.documents import find_numbers
from kb.graph.snapshot import Snapshot
from kb.queries.retrieve import Retriever
from kb.search.inverted_index import top_k
from kb.search.multi_hop import LinkWeights, MatchWeights, Question, StopWeights, Weights
from kb.search.multi_hop import Path as Passages
from kb.util.arrays import Floats, Ints, bounds_of, owners
from kb.util.sparse import incidence

CANDIDATES = 80
"""Each step is normalised over the passages that the present weights find likeliest, and the right ones."""
DOUBLE_QUESTIONS = 20
PENALTY = 0.15
KINDS = MatchWeights, LinkWeights, StopWeights
ENDS = bounds_of([len(kind._fields) for kind in KINDS])
LINK = slice(*ENDS[1:3])


class Step(NamedTuple):
    """The choices after one path. The last is to stop."""

    passages: list[int]
    features: Floats
    """Choices × all weights."""
    link_features: Floats
    link_choice: Ints


Example = dict[Passages, Step]
"""The steps of one question, for each order of each subset of its passages."""


def main() -> None:
    with Bench(Path(sys.argv[1])) as bench:
        titled = pooled([read_collection(bench.data / "multihop" / name, "en") for name in TUNING_SETS])
        examples = []
        for key, collection in {"titled": titled, "untitled": untitled(titled, "{title} {text}")}.items():
            examples += bench.base(collection.documents, key, language="en")._ask(read_examples, collection)
    for weights in as_weights(fit(examples).round(2)):
        print(weights)


def pooled(collections: list[Collection]) -> Collection:
    whole = Collection("en", [], {}, {})
    for number, each in enumerate(collections):
        whole.documents.extend(replace(document, id=f"{number}/{document.id}") for document in each.documents)
        whole.queries.update(each.queries)
        for query, own in each.judgments.items():
            whole.judgments[query] = {f"{number}/{id_}": score for id_, score in own.items()}
    # Two questions asked at once teach the model that a path may have to start again.
    pairs = [id_ for id_, own in whole.judgments.items() if len(own) == 2]
    for first, second in list(zip(pairs, pairs[::-1], strict=True))[:DOUBLE_QUESTIONS]:
        whole.queries[first + second] = f"{whole.queries[first]} {whole.queries[second]}"
        whole.judgments[first + second] = whole.judgments[first] | whole.judgments[second]
    return whole


def as_weights(values: Floats) -> Weights:
    return Weights(
        *(kind(*values[slice(*ends)].tolist()) for kind, ends in zip(KINDS, pairwise(ENDS), strict=True))
    )


def read_examples(snapshot: Snapshot, collection: Collection) -> list[Example]:
    """The model is linear in its weights, so a feature is its value when only that one's weight is 1."""
    retriever = Retriever(snapshot)
    graph, numbers = retriever.graph, find_numbers(snapshot, [each.id for each in collection.documents])
    longest = max(len(kind._fields) for kind in KINDS)
    probes = [
        Weights(*(kind(*row[: len(kind._fields)]) for kind in KINDS)) for row in np.eye(longest).tolist()
    ]
    examples = []
    for id_, asked in zip(collection.queries, retriever.read(list(collection.queries.values())), strict=True):
        wanted = np.array([numbers[each] for each in collection.judgments[id_]])
        texts = np.flatnonzero(graph.collection.select(wanted).counts)
        right = graph.text.searchsorted(texts).tolist()
        present, *probing = (Question(*asked, weights) for weights in (Weights(), *probes))
        examples.append(dict(steps(present, probing, right, len(graph))))
    return examples


def steps(
    present: Question, probes: list[Question], right: list[int], size: int
) -> Iterator[tuple[Passages, Step]]:
    for path in (path for length in range(len(right) + 1) for path in permutations(right, length)):
        likeliest = top_k(present.next_passage(path, np.ones(size, bool)), CANDIDATES).tolist()
        passages = sorted({*likeliest, *right} - {*path})
        features = np.zeros((len(passages) + 1, ENDS[-1]), np.float32)
        features[:-1, : ENDS[1]] = np.transpose([p.match_logits(path)[passages] for p in probes[: ENDS[1]]])
        if path:
            features[-1, ENDS[2] :] = [p.stop_logit(path) for p in probes[: len(StopWeights._fields)]]
        target = np.concatenate([np.zeros(0, int), *(present.links(source).target for source in path)])
        kept = np.isin(target, passages)
        links = [np.concatenate([np.zeros(0), *p.link_logits(path)])[kept] for p in probes]
        yield (
            path,
            Step(passages, features, np.array(links, np.float32).T, np.searchsorted(passages, target[kept])),
        )


def fit(examples: list[Example]) -> Floats:
    likelihood = Likelihood(examples)

    def loss(weights: Floats) -> tuple[float, Floats]:
        value, gradient = likelihood(weights)
        return PENALTY * weights @ weights - value, 2 * PENALTY * weights - gradient

    start = np.zeros(ENDS[-1])
    start[: ENDS[1]] = 1
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x


class Likelihood:
    """The log-likelihood of some examples, with its gradient."""

    def __init__(self, examples: list[Example]) -> None:
        every = [step for example in examples for step in example.values()]
        self.bounds = bounds_of([len(step.features) for step in every])
        self.features = np.vstack([step.features for step in every])
        self.link_features = np.vstack([step.link_features for step in every])
        self.link_choice = np.concatenate(
            [s.link_choice + at for s, at in zip(every, self.bounds, strict=False)]
        )
        self.barred = np.zeros(len(self.features))
        starts, orders, self.example = iter(self.bounds.tolist()), [], []
        for number, example in enumerate(examples):
            start = {path: next(starts) for path in example}
            self.barred[start[()] + len(example[()].passages)] = -np.inf  # No path stops before it starts.
            for order in (path for path in example if len(path) == max(map(len, example))):
                choices = [
                    start[order[:n]] + example[order[:n]].passages.index(p) for n, p in enumerate(order)
                ]
                orders.append([*choices, start[order] + len(example[order].passages)])
                self.example.append(number)
        self.orders = incidence(orders, len(self.features)).astype(float)

    def __call__(self, weights: Floats) -> tuple[float, Floats]:
        weights, firsts, step = weights.astype(np.float32), self.bounds[:-1], owners(self.bounds)
        links = np.exp(self.link_features @ weights[LINK], dtype=float)
        linked = 1 + np.bincount(self.link_choice, links, len(self.features))
        logits = self.features @ weights + np.log(linked) + self.barred
        logs = logits - np.logaddexp.reduceat(logits, firsts)[step]
        of_orders = np.exp(self.orders @ logs) + np.finfo(float).tiny
        of_examples = np.bincount(self.example, of_orders)
        taken = self.orders.T @ (of_orders / of_examples[self.example])
        by_logit = taken - np.exp(logs) * np.add.reduceat(taken, firsts)[step]
        gradient = (by_logit.astype(np.float32) @ self.features).astype(float)
        gradient[LINK] += ((by_logit / linked)[self.link_choice] * links).astype(
            np.float32
        ) @ self.link_features
        return float(np.log(of_examples).sum()), gradient


if __name__ == "__main__":
    main()
