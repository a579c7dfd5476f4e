"""Score the thresholds of `SplitTest` on pseudo-words: python scripts/tune_senses.py LANGUAGE:FILE...

A pseudo-word is two or three nouns of a corpus made into one term before anything is learned, so the right
sense of each mention is known, in any language. Each threshold is varied with the others as they are. A
looser one finds more pseudo-words, and also splits more of the nouns that were left alone.
"""

import sys
from dataclasses import replace
from statistics import fmean

import numpy as np
from sklearn.metrics import adjusted_rand_score

from kb.corpus.options import ReadOptions
from kb.corpus.sources import read_documents
from kb.language.analyzer import Analyzer
from kb.progress import SILENT
from kb.settings import Settings
from kb.taxonomy.sense_induction import MIN_SAMPLE, SplitTest, induce_senses, words_of
from kb.taxonomy.senses import Words, assign_senses, context_terms
from kb.taxonomy.tfidf import measure_usage
from kb.taxonomy.vectors import learn_vectors
from kb.terms.learn import learn_vocabulary
from kb.util.batches import SHARD_CHARACTERS, batches
from kb.util.workers import SERIAL

STEPS = {"max_cosine": 0.1, "cosine_per_dependence": 2, "max_overlap": 0.06, "min_coherence": 0.04}
PSEUDO_WORDS = 200
GOOD = 0.4
"""A split is good from this adjusted Rand index."""


class Corpus:
    def __init__(self, language: str, path: str) -> None:
        texts = (each.content for each in read_documents([path], ReadOptions(), SILENT))
        shards = [Analyzer(language).analyze(some) for some in batches(texts, len, SHARD_CHARACTERS)]
        vocabulary, stream = learn_vocabulary(shards, language, Settings())
        units, random = len(vocabulary.names), np.random.default_rng(0)
        common = measure_usage(stream, units).document_frequency >= MIN_SAMPLE
        nouns = np.flatnonzero(common & [" " not in name for name in vocabulary.names])
        # Nouns of roughly the same frequency are merged, and half of the nouns are left alone.
        drawn = nouns[np.argsort(np.log(nouns + 10) + random.normal(0, 0.7, len(nouns)))][::2]
        groups = np.split(drawn, random.choice([2, 2, 2, 3], PSEUDO_WORDS).cumsum())[:-1]
        merged = np.arange(stream.word.max() + 1, dtype=stream.word.dtype)
        for group in groups:
            merged[group] = group[:1]
        self.pseudo = [group[0] for group in groups if len(group) > 1]
        self.alone, self.truth = np.setdiff1d(nouns, drawn), stream.word[stream.word < units]
        self.stream = replace(stream, word=merged[stream.word])
        self.vocabulary = replace(
            vocabulary, frequency=np.bincount(self.stream.word, minlength=units)[:units]
        )
        usage, passages = (measure_usage(self.stream, units, passages) for passages in (False, True))
        vectors = learn_vectors(self.vocabulary, self.stream, passages.counts, SERIAL).vectors
        self.terms = context_terms(vectors, usage.document_frequency, len(usage.lengths))

    def score(self, test: SplitTest) -> list[float]:
        senses = induce_senses(self.vocabulary, self.stream, self.terms, test)
        words = Words._make(column[self.stream.word < len(self.terms)] for column in words_of(self.stream))
        chosen, split = assign_senses(senses, self.terms, words), np.diff(senses.bounds) > 1
        mentions = (words.word == unit for unit in self.pseudo)
        scores = np.array([adjusted_rand_score(self.truth[own], chosen[own]) for own in mentions])
        return [scores.mean(), (scores >= GOOD).sum() / split[self.pseudo].sum(), split[self.alone].mean()]


def main() -> None:
    corpora = [Corpus(*argument.split(":", 1)) for argument in sys.argv[1:]]
    present = SplitTest()
    changed = (
        present._replace(**{name: round(getattr(present, name) + sign * step, 2)})
        for name, step in STEPS.items()
        for sign in (-1, 1)
    )
    print("Rand index on pseudo-words; their splits that are good; other nouns that are split")
    for test in [present, *changed]:
        print(*(f"{fmean(each):.3f}" for each in zip(*(c.score(test) for c in corpora), strict=True)), test)


if __name__ == "__main__":
    main()
