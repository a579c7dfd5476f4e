"""Fit the keyphrase ranker by logistic regression: python -m scripts.fit_keyphrases DATA

It learns from Inspec's training part, and from every other text of KPCrowd and of the Portuguese news. Each
text has an intercept of its own, since only the order within a text matters.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import block_diag, csr_array, hstack
from sklearn.linear_model import LogisticRegression
from Stemmer import Stemmer

from benchmarks.ablation import readings_of
from benchmarks.harness import Bench, records
from benchmarks.keyphrases import SETS, content, fitted, stems
from kb.chains.genre import technicality
from kb.chains.keyphrases import features, find_phrases, spelling
from kb.chains.reading import Reading
from scripts.fitting import main

WEIGHT = {"inspec": 1, "kpcrowd": 3, "pt-broadcast-news": 0.4}
"""Inspec has eight times KPCrowd's texts. The Portuguese indexers chose nearly every name, and at full weight
names crowd all else out of other news."""

Example = tuple[Reading, list[str]]


def fit(bench: Bench) -> dict[str, list[float]]:
    sets = {}
    for name in SETS:
        path = bench.data / "keyphrases" / f"{name}.jsonl.gz"
        training = fitted(records(path))
        batches = readings_of(bench.base(path).read(map(content, training)))
        readings = [batch.only(text) for batch in batches for text in range(len(batch.texts))]
        sets[name] = list(zip(readings, (each["keyphrases"] for each in training), strict=True))
    return fit_examples(sets)


def fit_examples(sets: dict[str, Sequence[Example]]) -> dict[str, list[float]]:
    rows, labels, weights = [], [], []
    for name, examples in sets.items():
        stemmer = Stemmer(SETS[name][1])
        for reading, gold in examples:
            if not reading.mentions.terms:
                continue
            phrases, wanted = find_phrases(reading), {stems(each, stemmer) for each in gold}
            described, share = features(reading, phrases), technicality(reading.tokens)[0]
            rows.append(np.kron(np.column_stack(list(described.values())), [1 - share, share]))
            spelled = [spelling(reading, phrases, phrase) for phrase in range(len(phrases.stems))]
            labels += [stems(each, stemmer) in wanted for each in spelled]
            weights += [WEIGHT[name]] * len(spelled)
    intercepts = block_diag([np.full((len(each), 1), 3.0) for each in rows])
    model = LogisticRegression(solver="newton-cg")
    model.fit(hstack([csr_array(np.vstack(rows)), intercepts]), labels, weights)
    return dict(zip(described, model.coef_[0, : 2 * len(described)].reshape(-1, 2).tolist(), strict=True))


if __name__ == "__main__":
    main("keyphrases", fit)
