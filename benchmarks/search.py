"""Search: MAP over the top 1,000, and the DSIR paper's experiment of words against concepts."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import bm25s
import ir_measures
import numpy as np
from matplotlib.figure import Figure
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from Stemmer import Stemmer

from benchmarks.harness import Bench, records, report
from benchmarks.rivals import minilm
from benchmarks.senses import WORDNET
from kb import Document, KnowledgeBase
from kb.util.arrays import Floats, unit_rows

LANGUAGES = {"cranfield": "en", "med": "en", "npl": "en", "xquad-de": "de"}
OVER_CONCEPTS = ["cranfield", "med"]
PLOT = Path(__file__).parent.parent / "docs" / "images" / "words-and-concepts.png"
TOP = 1000
LSI_DIMENSIONS = 150
RECALLS = [tenth / 10 for tenth in range(11)]
CURVES = {
    "kb, words": ("#0072b2", "-", "o"),
    "kb, concepts": ("#0072b2", "--", "x"),
    "BM25": ("#777777", ":", ""),
    "paper, words": ("#d55e00", "-", "o"),
    "paper, concepts": ("#d55e00", "--", "x"),
}

Run = dict[str, dict[str, float]]
"""For each query, the score of each document found."""


@dataclass(frozen=True)
class Collection:
    language: str
    documents: list[Document]
    queries: dict[str, str]
    judgments: dict[str, dict[str, int]]

    def texts(self) -> tuple[list[str], list[str]]:
        return [document.content for document in self.documents], list(self.queries.values())

    def run_of(self, scores: Floats) -> Run:
        """Return the best documents of each row of queries × documents."""
        return {
            query: {self.documents[place].id: float(row[place]) for place in np.argsort(-row)[:TOP]}
            for query, row in zip(self.queries, scores, strict=True)
        }

    def mean(self, measure: ir_measures.Measure, run: Run, part: slice = slice(None)) -> float:
        """Return a measure's mean over some of the queries. One with no hits counts as 0."""
        values = {each.query_id: each.value for each in ir_measures.iter_calc([measure], self.judgments, run)}
        return float(np.mean([values.get(query, 0) for query in list(self.queries)[part]]))


def run(bench: Bench) -> None:
    curves = {}
    for name in bench.wanted(LANGUAGES):
        collection = read_collection(bench.data / "ir" / name, LANGUAGES[name])
        base = bench.base(collection.documents, name)
        runs = {"kb, words": searched(base, collection), "BM25": bm25(collection), "LSI": lsi(collection)}
        if collection.language == "en":
            runs["MiniLM"] = encoded(collection)
        runs["paper, words"] = searched(base, collection, method="paper")
        if name in OVER_CONCEPTS:
            base.load_synonyms(WORDNET)
            runs["kb, concepts"] = searched(base, collection, over="concepts")
            runs["paper, concepts"] = searched(base, collection, over="concepts", method="paper")
            curves[name] = {ranking: precisions(collection, runs[ranking]) for ranking in CURVES}
        report_map(name, collection, runs)
    if curves:
        plot(curves)


def read_collection(folder: Path, language: str) -> Collection:
    """Read a folder in BEIR's layout."""
    judgments: dict[str, dict[str, int]] = {}
    with (folder / "qrels.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            judgments.setdefault(row["query-id"], {})[row["corpus-id"]] = int(row["score"])
    documents = [
        Document(row["_id"], row["text"], row["title"]) for row in records(folder / "corpus.jsonl.gz")
    ]
    queries = {row["_id"]: row["text"] for row in records(folder / "queries.jsonl")}
    return Collection(language, documents, queries, judgments)


def searched(base: KnowledgeBase, collection: Collection, top: int = TOP, **options: str) -> Run:
    answers = base.search_many(collection.queries.values(), top, snippets=False, **options)
    return {
        query: {hit.id: hit.score for hit in results.hits}
        for query, results in zip(collection.queries, answers, strict=True)
    }


def stems(collection: Collection) -> list[list[list[str]]]:
    """Return the documents' and the queries' stems, without stop words."""
    options = {"stopwords": collection.language, "stemmer": Stemmer(collection.language)}
    return [
        bm25s.tokenize(texts, return_ids=False, show_progress=False, **options)
        for texts in collection.texts()
    ]


def bm25(collection: Collection) -> Run:
    documents, queries = stems(collection)
    index = bm25s.BM25()
    index.index(documents, show_progress=False)
    return collection.run_of(np.array([index.get_scores(query) for query in queries]))


def lsi(collection: Collection) -> Run:
    documents, queries = stems(collection)
    weights = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    svd = TruncatedSVD(LSI_DIMENSIONS, random_state=0)
    vectors = unit_rows(svd.fit_transform(weights.fit_transform(documents)))
    return collection.run_of(svd.transform(weights.transform(queries)) @ vectors.T)


def encoded(collection: Collection) -> Run:
    documents, queries = collection.texts()
    return collection.run_of(minilm(queries) @ minilm(documents).T)


def precisions(collection: Collection, run: Run) -> list[float]:
    return [collection.mean(ir_measures.IPrec @ recall, run) for recall in RECALLS]


def report_map(name: str, collection: Collection, runs: Mapping[str, Run]) -> None:
    """The ranking's constants were chosen on the first query, the third, and so on."""
    parts = slice(None), slice(0, None, 2), slice(1, None, 2)
    means = {
        ranking: [collection.mean(ir_measures.AP, run, part) for part in parts]
        for ranking, run in runs.items()
    }
    rows = [(ranking, *own, own[0] / means["BM25"][0]) for ranking, own in means.items()]
    report(f"Search: {name}", ["Ranking", "MAP", "Tuning half", "Held-out half", "× BM25"], rows)


def plot(curves: Mapping[str, Mapping[str, list[float]]]) -> None:
    figure = Figure(figsize=(4.6 * len(curves), 3.8), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True, squeeze=False)[0]
    for panel, (name, own) in zip(panels, curves.items(), strict=True):
        for ranking, (colour, dashes, marker) in CURVES.items():
            panel.plot(RECALLS, own[ranking], color=colour, ls=dashes, marker=marker, ms=4, label=ranking)
        panel.set(title=name, xlabel="Recall", xlim=(0, 1), ylim=(0, 1))
        panel.grid(alpha=0.25)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Interpolated precision")
    panels[0].legend(frameon=False)
    PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(PLOT, dpi=130)
