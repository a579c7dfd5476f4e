"""The time of MuSiQue's 1,000 questions through `kb search` and `kb retrieve`, beside bm25s, as processes."""

import sys

import bm25s

from benchmarks.harness import Bench, in_turns, report
from benchmarks.processes import KB, process
from benchmarks.search import read_collection, stems

RIVAL = """
import json, sys
import bm25s, Stemmer

index = bm25s.BM25.load(sys.argv[1], load_corpus=True)
queries = [json.loads(line) for line in open(sys.argv[2], encoding="utf-8")]
words = bm25s.tokenize([query["text"] for query in queries], stopwords="en", stemmer=Stemmer.Stemmer("en"))
for query, documents, scores in zip(queries, *index.retrieve(words, k=10)):
    for rank, (document, score) in enumerate(zip(documents, scores), start=1):
        print(query["_id"], "Q0", document["id"], rank, score, "bm25s")
"""
"""Loads a saved index, and writes a TREC run."""


def run(bench: Bench) -> None:
    folder, saved = bench.data / "multihop" / "musique", bench.folder()
    collection, queries = read_collection(folder, "en"), folder / "queries.jsonl"
    base = bench.base(collection.documents, "musique", language="en")
    index = bm25s.BM25()
    index.index(stems(collection)[0], show_progress=False)
    index.save(str(saved), corpus=[{"id": document.id} for document in collection.documents])
    works = {"bm25s": process(sys.executable, "-c", RIVAL, saved, queries)} | {
        f"`kb {name} --format {output}`": process(
            KB, name, "--queries", queries, "--format", output, "--kb", base.name
        )
        for name in ("search", "retrieve")
        for output in ("trec", "jsonl")
    }
    times = in_turns(*works.values())
    rows = [[name, spent, spent / times[0]] for name, spent in zip(works, times, strict=True)]
    report("1,000 questions, as a process", ["Command", "Seconds", "× bm25s"], rows)
