"""Fit the weights of a sentence's salience by least squares: python -m scripts.fit_summaries DATA

The target is the share of the sentence's words that the abstracts have, plus twice that of its bigrams. It
learns from every other text of the English news, and of the biomedical articles.
"""

from collections import Counter
from statistics import mean

import numpy as np

from benchmarks.harness import Bench
from benchmarks.summaries import grams, load
from kb.chains.summary import FRAGMENT, gather_evidence
from scripts.fitting import chained, main


def fit(bench: Bench) -> dict[str, list[float]]:
    news, research = regress(bench, "news-writers"), regress(bench, "oanc-biomed")
    return {name: [news[name], research[name]] for name in news}


def regress(bench: Bench, name: str) -> dict[str, float]:
    base, every = load(bench, name)
    texts, abstracts = zip(*every[::2], strict=True)
    rows, targets = [], []
    for (reading, assignment), own in zip(chained(base, texts), abstracts, strict=True):
        lengths, features, items = gather_evidence(reading, assignment)
        del features["conclusion"]
        features |= {
            key: np.bincount(each.sentence, each.salience, len(lengths)) for key, each in items.items()
        }
        whole = lengths >= FRAGMENT
        weight = max(whole.sum(), 1) ** -0.5  # Each text counts alike.
        rows.append(weight * np.column_stack(list(features.values()))[whole])
        spans = reading.tokens.sentence_spans[whole].tolist()
        targets += [weight * precision(reading.text[start:end], own) for start, end in spans]
    return dict(zip(features, np.linalg.lstsq(np.vstack(rows), targets)[0].tolist(), strict=True))


def precision(sentence: str, abstracts: list[str]) -> float:
    def of(n: int) -> float:
        ours = Counter(grams(sentence, n))
        return mean((ours & Counter(grams(each, n))).total() for each in abstracts) / max(ours.total(), 1)

    return of(1) + 2 * of(2)


if __name__ == "__main__":
    main("summaries", fit)
