"""Fit the regressions of kb/relations: python -m scripts.fit_relations DATA

They learn from `relation_labels.tsv`, which is model-labelled. A link is right if the narrower term is a kind
or an instance of the broader, as the corpus uses both, and the broader says something: "issue" and "factor"
do not. A sentence, given by its checksum, is right if it says what its term is or means in general.

WordNet judges many more pairs, at a small weight and with a bias of its own, as it lacks many true links.
Neither the biomedical articles, nor MeSH, nor WCL are used: benchmarks/relations.py reports on those.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.ancestors import Resource, wordnet
from benchmarks.harness import records
from kb import Document
from kb.language.analyzer import Analyzer
from kb.relations.features import Features, Terms
from kb.relations.learn import describe_terms, learn_relations
from kb.relations.model import WEIGHTS, probabilities
from kb.settings import Settings
from kb.taxonomy.learn import learn_taxonomy
from kb.terms.learn import learn_vocabulary
from kb.terms.vocabulary import Stream
from kb.util.arrays import Floats, Ints
from kb.util.batches import SHARD_CHARACTERS, batches

LABELS = Path(__file__).with_name("relation_labels.tsv")
CORPORA = {  # The file, its language, and the step between the documents that are read.
    "bbc": ("corpora/bbc", "en", 1),
    "reuters": ("corpora/reuters", "en", 1),
    "un": ("corpora/un-debates", "en", 5),
    "musique": ("multihop/musique/corpus", "en", 1),
    "inspec": ("keyphrases/inspec", "en", 1),
    "med": ("ir/med/corpus", "en", 1),
    "de": ("corpora/de-wikipedia", "de", 1),
    "fr": ("corpora/fr-orangesum", "fr", 1),
}
ROUNDS = (
    ("match", "head", "head.alone"),
    ("pattern", "pattern.alone"),
    ("vectors", "definition", "definition.alone"),
)
"""Each round's features depend on the scores of the rounds before."""
WORDNET_WEIGHT = {"match": 0.5, "pattern": 0.05, "pattern.alone": 0.05, "vectors": 0.05}
MOST_KINDS = 10
"""WordNet's kinds of one term weigh no more than this many, or countries would decide the weights."""

Labels = dict[tuple[str, str, str], bool]
Weights = dict[str, dict[str, float]]


class Corpus(NamedTuple):
    name: str
    texts: list[str]
    stream: Stream
    terms: Terms

    def sentence(self, number: int) -> str:
        text = self.stream.text_source[self.stream.text_bounds.searchsorted(number, "right") - 1]
        return " ".join(self.texts[text][slice(*self.stream.sentence_spans[number])].split())

    def keys(self, model: str, first: Ints, second: Ints) -> list[tuple[str, str, str]]:
        """Return what the labels of some rows are filed under."""
        names = self.terms.units.names
        other = (
            (lambda n: f"#{crc32(self.sentence(n).encode()):08x}")
            if model.startswith("definition")
            else names.__getitem__
        )
        return [(self.name, names[a], other(b)) for a, b in zip(first.tolist(), second.tolist(), strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.fit_relations")
    parser.add_argument("data", type=Path, help="the data folder, laid out as docs/quality.md says")
    data = parser.parse_args().data
    weights = fit([read(data, name) for name in CORPORA], read_labels(), wordnet())
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


def read(data: Path, name: str) -> Corpus:
    file, language, step = CORPORA[name]
    found = records(data / f"{file}.jsonl.gz")[::step]
    texts = [Document("", each["text"], each.get("title") or "").content for each in found]
    shards = [Analyzer(language).analyze(batch) for batch in batches(texts, len, SHARD_CHARACTERS)]
    vocabulary, stream = learn_vocabulary(shards, language, Settings())
    taxonomy = learn_taxonomy(vocabulary, stream, Settings())
    terms = describe_terms(shards, vocabulary, stream, taxonomy, language)
    return Corpus(name, texts, stream, terms)


def read_labels() -> Labels:
    rows = (line.split("\t") for line in LABELS.read_text("utf-8").splitlines()[1:])
    return {(corpus, first, second): right == "1" for right, corpus, first, second in rows}


def fit(corpora: Sequence[Corpus], labels: Labels, judge: Resource) -> Weights:
    weights: Weights = {}
    for models in ROUNDS:
        asked = [questions(corpus, weights) for corpus in corpora]
        for model in models:
            names = list(asked[0][model][0])
            rows = [
                row
                for corpus, own in zip(corpora, asked, strict=True)
                for row in examples(corpus, model, *own[model], labels, judge)
            ]
            features, right, weight = map(np.array, zip(*rows, strict=True))
            regression = LogisticRegression(solver="newton-cholesky").fit(features, right, weight)
            fitted = zip(["bias", *names], [*regression.intercept_, *regression.coef_[0][:-1]], strict=True)
            weights[model] = {
                name: round(float(value), 2) for name, value in fitted if round(value, 2) or name == "bias"
            }
    return weights


def questions(corpus: Corpus, weights: Weights) -> dict[str, tuple[Features, Ints, Ints]]:
    """Return what each regression is asked, when those that are fitted so far answer."""
    asked = {}

    def model(name: str, features: Features, first: Ints, second: Ints) -> Floats:
        asked[name] = features, first, second
        return probabilities(weights.get(name, {"bias": -1.0}), features)

    learn_relations(corpus.terms, corpus.stream, model)
    return asked


def examples(
    corpus: Corpus, model: str, features: Features, first: Ints, second: Ints, labels: Labels, judge: Resource
) -> Iterator[tuple[Floats, bool, float]]:
    """Yield features, whether they are right, and their weight. A last feature marks WordNet's verdicts."""
    table, keys = np.column_stack(list(features.values())), corpus.keys(model, first, second)
    repeats, judged = Counter(keys), {}
    if model in WORDNET_WEIGHT and corpus.terms.language == "en":
        common = (key for key, term in zip(keys, first, strict=True) if not corpus.terms.units.is_name[term])
        judged = {key: judge.judge(*key[1:]) for key in common}
    kinds = Counter(key[2] for key, right in judged.items() if right)
    for row, key in zip(table, keys, strict=True):
        weight = repeats[key] ** -0.5
        if key in labels:
            yield np.append(row, 0), labels[key], weight
        elif (right := judged.get(key)) is not None:
            share = min(1, MOST_KINDS / kinds[key[2]]) if right else 1
            yield np.append(row, 3), right, weight * share * WORDNET_WEIGHT[model]


if __name__ == "__main__":
    main()
