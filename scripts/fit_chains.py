"""Fit the default chainer's relatedness by logistic regression: python -m scripts.fit_chains DATA

It learns from mixtures of three BBC articles, other draws than the benchmark's, which pairs of terms belong
in one chain. Pairs that share a sentence are left out. Meaning and kind are scaled to weigh 1 together.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.ablation import readings_of
from benchmarks.chains import Places, judge_of, mix, one_word_terms
from benchmarks.harness import Bench
from kb.chains.chainer import blocks, choose_senses
from kb.chains.reading import Reading
from kb.util.arrays import Floats
from scripts.fitting import main

RELATED = 0.2
"""A good pair is from one document and has a higher cosine than this under MiniLM, ..."""
WRONG_PAIR = 20
"""... and a pair from two documents counts as so many bad ones."""


def fit(bench: Bench) -> dict[str, float]:
    corpus = bench.corpus("bbc")
    base = bench.base(corpus)
    mixtures = mix(base, corpus, seed=1)
    texts = list(base.read([mixture.text for mixture in mixtures], sentence_per_line=True))
    places = list(map(one_word_terms, texts, mixtures))
    return fit_weights(readings_of(texts), places, judge_of(places))


def fit_weights(
    batches: Sequence[Reading], places: Sequence[dict[str, Places]], judge: dict[str, Floats]
) -> dict[str, float]:
    rows, good, counts = [], [], []
    readings = (batch.only(text) for batch in batches for text in range(len(batch.texts)))
    for reading, terms in zip(readings, places, strict=True):
        block = next(blocks(reading, *choose_senses(reading)))
        names = [reading.mentions.terms[term] for term in block.term]
        own = [at for at, name in enumerate(names) if name in terms and len(terms[name].sources) == 1]
        pairs = [
            (a, b)
            for a, b in combinations(own, 2)
            if not terms[names[a]].sentences & terms[names[b]].sentences
        ]
        one, other = np.array(pairs).T
        source, vectors = np.zeros(len(names)), np.zeros((len(names), len(judge[names[own[0]]])))
        source[own], vectors[own] = (
            [min(terms[names[at]].sources) for at in own],
            [judge[names[at]] for at in own],
        )
        together = source[one] == source[other]
        rows.append(np.column_stack([table[one, other] for table in block.features.values()]))
        good.append(together & ((vectors @ vectors.T)[one, other] > RELATED))
        counts.append(np.where(together, 1, WRONG_PAIR))
    model = LogisticRegression(solver="newton-cholesky").fit(
        np.vstack(rows, dtype=float), np.concatenate(good), np.concatenate(counts)
    )
    weights = dict(zip(block.features, model.coef_[0].tolist(), strict=True))
    return {name: weight / (weights["meaning"] + weights["kind"]) for name, weight in weights.items()}


if __name__ == "__main__":
    main("chains", fit)
