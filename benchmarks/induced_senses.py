"""Induced senses: nouns with one WordNet sense stay whole, and CoarseWSD's homonyms are split rightly.

A test sentence is scored where its word is a mention by itself: not where it is part of a compound, or was
tagged as a verb. The rival is k-means on the idf-weighted sums of the base's own vectors of each sentence's
other terms. It is told the number of senses.
"""

from collections import defaultdict
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from benchmarks.harness import Bench, records, report
from benchmarks.senses import senses_in_order
from kb import Document, KnowledgeBase

MIN_DOCUMENTS = 15
COMMON_TERMS = """
    MATCH (unit:NominalUnit {kb: $kb}) WHERE unit.documentFrequency >= $documents
    RETURN unit.key AS key, size(unit.senseShares) AS senses"""


VECTORS = """
    MATCH (unit:NominalUnit {kb: $kb})
    RETURN unit.name AS name, unit.vector AS vector, unit.documentFrequency AS documents"""


def run(bench: Bench) -> None:
    single = {word for (word, part), keys in senses_in_order().items() if part == "n" and len(keys) == 1}
    rows = []
    for name in bench.wanted(["bbc", "un-debates"]):
        terms = bench.base(bench.corpus(name)).cypher(COMMON_TERMS, {"documents": MIN_DOCUMENTS})
        whole = [term["senses"] == 1 for term in terms if term["key"].replace(" ", "_") in single]
        rows.append([name, len(whole), fmean(whole), fmean(term["senses"] == 1 for term in terms)])
    report("Nouns with one WordNet sense", ["Corpus", "Nouns", "Whole", "Whole, of all terms"], rows)

    if bench.wanted(["coarsewsd"]):
        sentences = records(bench.data / "wsi" / "coarsewsd.jsonl.gz")
        base = bench.base(
            [Document(each["id"], each["text"]) for each in sentences], "coarsewsd", language="en"
        )
        rows = split_rows(base, sentences)
        rows.append(["Mean", "", "", *(fmean(row[column] for row in rows) for column in (3, 4, 5))])
        header = ["Word", "Senses", "Found", "Test sentences scored", "kb", "k-means, told the number"]
        report("Adjusted Rand index on CoarseWSD", header, rows)


def split_rows(base: KnowledgeBase, sentences: list[dict[str, Any]]) -> list[list[Any]]:
    texts = [each["text"] for each in sentences]
    vectors = {
        row["name"]: np.frombuffer(row["vector"], "<f2").astype("f4")
        * np.log1p(len(texts) / row["documents"])
        for row in base.cypher(VECTORS)
    }
    contexts = np.zeros((len(texts), len(next(iter(vectors.values())))))
    places, found = defaultdict(list), {}
    for place, (each, text) in enumerate(zip(sentences, base.read(texts), strict=True)):
        places[each["word"]].append(place)
        for unit in text.units(senses=True):
            if unit.sense is not None and unit.term.lower() != each["word"]:
                contexts[place] += vectors[unit.term]
            if (unit.start, unit.end) == (each["start"], each["end"]) and each["split"] == "test":
                found[place] = unit.sense
    rows = []
    for word, own in places.items():
        count = len({sentences[place]["sense"] for place in own})
        rival = dict(
            zip(
                own,
                KMeans(count, n_init=10, random_state=0).fit_predict(normalize(contexts[own])),
                strict=True,
            )
        )
        scored = [place for place in own if found.get(place) is not None]
        gold = [sentences[place]["sense"] for place in scored]
        scores = [adjusted_rand_score(gold, [labels[place] for place in scored]) for labels in (found, rival)]
        coverage = len(scored) / sum(sentences[place]["split"] == "test" for place in own)
        rows.append([word, count, len(base.term(word).senses), coverage, *scores])
    return rows
