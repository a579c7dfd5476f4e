"""Fit the segmenter's weights by maximum conditional likelihood: python -m scripts.fit_segments DATA

It learns from every other text of Choi's set and of the clinical chapters, from the sections of biomedical
articles, and from runs of one to eight news stories, abstracts or sections. It reports Pk on the texts left
over, and on kinds of text that it never learns from.
"""

import random
from collections.abc import Iterator
from statistics import mean

import numpy as np
import regex
from scipy.linalg import solve_triangular
from scipy.optimize import minimize

from benchmarks.ablation import sentences_of
from benchmarks.harness import Bench, records, report
from benchmarks.segments import pk
from kb import KnowledgeBase
from kb.chains.segmentation import WINDOW, Evidence, Features, find_bounds
from kb.util.arrays import Floats, Ints, bounds_of
from scripts.fitting import chained, main

NEVER_FITTED = ["manifesto", "reuters", "fr-orangesum"]
RUNS = 100
L2 = 0.3
_HEADING = r"(?mi)^(Background|Results(?: and \w+)?|Discussion|Conclusions?|(?:\w+ and )?Methods)$"

Segments = list[list[str]]
Example = tuple[Evidence, Ints]


def fit(bench: Bench) -> dict[str, list[float]]:
    return fit_examples({name: examples(base, texts) for name, base, texts in segmented_texts(bench)})


def segmented_texts(bench: Bench) -> Iterator[tuple[str, KnowledgeBase, list[Segments]]]:
    bbc, pick = bench.base(bench.corpus("bbc")), random.Random(0)
    for name in ["choi-3-11", "clinical", "manifesto"]:
        yield (
            name,
            bbc,
            [each["segments"] for each in records(bench.data / "segmentation" / f"{name}.jsonl.gz")],
        )

    articles = []
    for each in records(bench.corpus("oanc-biomed"))[::8]:
        _, *parts = regex.split(_HEADING, each["text"])
        headed = pick.random() < 0.5
        sections = zip(parts[::2], sentences_of(bbc, parts[1::2]), strict=True)
        articles.append([[heading] * headed + lines for heading, lines in sections if lines])
    yield "oanc-biomed", bbc, [each for each in articles if len(each) > 2]

    stories = sentences_of(bbc, [each["text"] for each in pick.sample(records(bench.corpus("bbc")), 200)])
    pieces = [lines for each in articles for lines in each if len(lines) > 20] + stories
    yield "sections among stories", bbc, [pick.sample(pieces, pick.randint(1, 4)) for _ in range(RUNS)]

    paths = {name: bench.corpus(name) for name in ["bbc", "reuters", "de-10kgnad-test", "fr-orangesum"]}
    for name, path in (paths | {"inspec": bench.data / "keyphrases" / "inspec.jsonl.gz"}).items():
        base = bench.base(path) if name[:3] in ("de-", "fr-") else bbc
        pieces = sentences_of(base, [each["text"] for each in pick.sample(records(path), 400)])
        pieces = [lines for lines in pieces if len(lines) > 2]
        yield name, base, [pick.sample(pieces, pick.choice([1, 1, 1, 2, 3, 4, 6, 8])) for _ in range(RUNS)]


def examples(base: KnowledgeBase, texts: list[Segments]) -> list[Example]:
    lines = ["\n".join(" ".join(line.split()) for segment in each for line in segment) for each in texts]
    read = zip(chained(base, lines, sentence_per_line=True), texts, strict=True)
    found = [(Evidence(*chains), bounds_of(list(map(len, each)))) for chains, each in read]
    return [(evidence, gold) for evidence, gold in found if len(evidence.paragraph) == gold[-1]]


def fit_examples(sets: dict[str, list[Example]]) -> dict[str, list[float]]:
    training = [each for name in sets if name not in NEVER_FITTED for each in sets[name][::2]]
    weights = maximise_likelihood([Lattice(*each) for each in training])
    rows = []
    for name, each in sets.items():
        kept = each if name in NEVER_FITTED else each[1::2]
        pairs = [(gold.tolist(), find_bounds(evidence, weights)) for evidence, gold in kept]
        scores = mean(pk(*pair) for pair in pairs), mean(pk(gold, [0, gold[-1]]) for gold, _ in pairs)
        rows.append([name, *scores, *(float(mean(len(pair[side]) - 1 for pair in pairs)) for side in (0, 1))])
    report("Texts kept aside", ["Set", "Pk", "Pk with no cuts", "Segments", "Found"], rows)
    return weights


class Lattice:
    """All the segmentations of a text's first window."""

    def __init__(self, evidence: Evidence, gold: Ints) -> None:
        end = min(gold[-1], WINDOW)
        features: Features = evidence.features(0, end)
        self.gold, self.names = np.append(gold[gold < end], end), [*features.segment, *features.cut]
        self.blend = np.array([1 - features.persistence, features.persistence])
        self.segment = np.stack(list(features.segment.values()), axis=2, dtype=np.float32)
        self.cut = np.pad(np.stack(list(features.cut.values()), axis=1)[1:], ((1, 1), (0, 0)))

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Return the negative log likelihood of the true cuts and its gradient, by forward-backward."""
        of_segment, of_cut = np.split(weights @ self.blend, [self.segment.shape[2]])
        scores = self.segment @ of_segment.astype(np.float32) + (self.cut @ of_cut)[:, None]
        best = np.zeros(len(scores))  # Scores are taken relative to the best path, so that none overflows.
        for end in range(1, len(scores)):
            best[end] = (best[:end] + scores[:end, end]).max()
        steps = np.triu(np.exp(np.minimum(scores + best[:, None] - best, 0)), 1)
        start = np.eye(1, len(scores))[0]
        forward = solve_triangular(-steps, start, trans="T", unit_diagonal=True)
        backward = solve_triangular(-steps, start[::-1], unit_diagonal=True)
        error, true = forward[:, None] * steps * backward / forward[-1], (self.gold[:-1], self.gold[1:])
        error[true] -= 1
        gradient = np.append(
            np.tensordot(error.astype(np.float32), self.segment), error.sum(axis=1) @ self.cut
        )
        return np.log(forward[-1]) + best[-1] - scores[true].sum(), np.outer(gradient, self.blend)

    def changes(self) -> Floats:
        """Return how the features change with a cut at each sentence, between the true cuts around it."""
        cut, gold = np.arange(1, self.gold[-1]), self.gold
        start, end = gold[gold.searchsorted(cut) - 1], gold[gold.searchsorted(cut, "right")]
        segment = self.segment[start, cut] + self.segment[cut, end] - self.segment[start, end]
        return np.kron(np.hstack([segment, self.cut[cut]]), self.blend)


def maximise_likelihood(lattices: list[Lattice]) -> dict[str, list[float]]:
    """Run L-BFGS in whitened coordinates, since the features are strongly correlated."""
    changes = np.vstack([lattice.changes() for lattice in lattices])
    size = changes.shape[1]
    basis = np.linalg.inv(np.linalg.cholesky(changes.T @ changes / 100 + L2 * np.eye(size))).T

    def objective(point: Floats) -> tuple[float, Floats]:
        weights = (basis @ point).reshape(-1, 2)
        losses, gradients = zip(*(lattice.loss(weights) for lattice in lattices), strict=True)
        return sum(losses) + L2 / 2 * (weights**2).sum(), (sum(gradients) + L2 * weights).ravel() @ basis

    found = minimize(objective, np.zeros(size), jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    return dict(zip(lattices[0].names, (basis @ found.x).reshape(-1, 2).tolist(), strict=True))


if __name__ == "__main__":
    main("segments", fit)
