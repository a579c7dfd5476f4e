"""`kb build`, from raw text to a committed graph, beside gensim's training and spaCy's tagging."""

import os
import sys
from functools import partial
from pathlib import Path

from gensim.models import Word2Vec

from benchmarks.harness import Bench, report, seconds
from benchmarks.processes import build_cost, output_of
from benchmarks.rivals import word_lists

_SPACY = """
import gzip, json, sys, time, spacy
texts = [json.loads(line)["text"] for line in gzip.open(sys.argv[1])]
model = spacy.load("en_core_web_sm", exclude=["parser", "ner", "lemmatizer"])
started = time.perf_counter()
for _ in model.pipe(texts):
    pass
print(time.perf_counter() - started)
"""


def run(bench: Bench) -> None:
    rows = []
    for name in bench.wanted(["bbc", "un-debates", "reuters"]):
        ours, _ = build_cost(bench.corpus(name))
        for rival, theirs in (_spacy if name == "bbc" else _gensim)(bench.corpus(name)).items():
            rows.append([name, ours.seconds, ours.gigabytes, rival, theirs, theirs / ours.seconds])
    report("Building", ["Corpus", "kb (s)", "kb (GB)", "Rival", "Rival (s)", "Times as fast"], rows)


def _spacy(corpus: Path) -> dict[str, float]:
    """SPACY_PYTHON names an interpreter that has spaCy and its model, if this one does not."""
    python = os.environ.get("SPACY_PYTHON", sys.executable)
    return {"spaCy small, tagging only": float(output_of(python, "-c", _SPACY, corpus))}


def _gensim(corpus: Path) -> dict[str, float]:
    texts = [[word.lower() for word in words] for words in word_lists(corpus)]
    return {"CBOW, training only": seconds(partial(Word2Vec, texts, workers=2))}
