"""Retrieval: recall@5 of `kb retrieve` and `kb search` on questions that span documents, and on XQuAD."""

from dataclasses import replace

import ir_measures

from benchmarks.harness import Bench, report
from benchmarks.search import Collection, Run, bm25, encoded, read_collection, searched
from kb import Document, KnowledgeBase

SETS = {
    "musique": ("multihop", "en"),
    "2wikimultihopqa": ("multihop", "en"),
    "xquad-de": ("ir", "de"),
}
TUNING_SETS = ["musique-tune", "hotpotqa-tune"]
TOP = 5


def run(bench: Bench) -> None:
    rows = []
    for name in bench.wanted(SETS):
        folder, language = SETS[name]
        given = read_collection(bench.data / folder / name, language)
        forms = {name: given}
        if folder == "multihop":
            forms[f"{name}, titles in the text"] = untitled(given, "{title} {text}")
            forms[f"{name}, titles left out"] = untitled(given, "{text}")
        for label, collection in forms.items():
            base = bench.base(collection.documents, label, language=language)
            runs = [retrieved(base, collection), searched(base, collection, TOP), bm25(collection)]
            runs += [bm25(_titles_twice(collection))]
            runs += [encoded(collection)] if language == "en" and collection is given else []
            recalls = [collection.mean(ir_measures.R @ TOP, run) for run in runs]
            rows.append([label, *recalls, *[""] * (5 - len(recalls))])
    report(
        "Retrieval: recall@5",
        ["Set", "kb retrieve", "kb search", "BM25", "BM25, title twice", "MiniLM"],
        rows,
    )


def untitled(collection: Collection, form: str) -> Collection:
    """Return the collection as chunks that have only a text, which is made by a format string."""
    documents = [Document(each.id, form.format(**vars(each))) for each in collection.documents]
    return replace(collection, documents=documents)


def retrieved(base: KnowledgeBase, collection: Collection) -> Run:
    answers = base.retrieve_many(collection.queries.values(), TOP, distinct=True)
    return {
        query: {passage.id: passage.score for passage in passages}
        for query, passages in zip(collection.queries, answers, strict=True)
    }


def _titles_twice(collection: Collection) -> Collection:
    return replace(
        collection, documents=[replace(d, title=f"{d.title} {d.title}") for d in collection.documents]
    )
