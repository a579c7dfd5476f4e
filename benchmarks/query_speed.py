"""Queries beside their rivals: whole corpora, many pairs, and one word as a process."""

import random
import sys
from functools import partial
from itertools import product
from pathlib import Path
from types import SimpleNamespace

from benchmarks.harness import Bench, in_turns, records, report
from benchmarks.processes import KB, process
from benchmarks.rivals import word_lists
from benchmarks.senses import nltk_wordnet
from benchmarks.summaries import lexrank
from kb import KnowledgeBase

_PAIRS = 100_000


def run(bench: Bench) -> None:
    corpus = bench.corpus("bbc")
    base = bench.base(corpus)
    rows = [*_texts(base, corpus), *_pairs(bench, base, corpus), *_starts(base)]
    header = ["Work", "kb (s)", "Rival", "Rival (s)", "Times as fast"]
    report("Queries", header, [[*row, row[3] / row[1]] for row in rows])


def _texts(base: KnowledgeBase, corpus: Path) -> list[list]:
    texts = [each["text"] for each in records(corpus)]
    commands = [
        ["chains", "--format", "jsonl"],
        ["summarize", "--format", "jsonl"],
        ["chains"],
        ["summarize"],
    ]
    theirs, *ours = in_turns(
        lambda: [lexrank(text) for text in texts],
        *(process(KB, *command, corpus, "--kb", base.name) for command in commands),
        rounds=3,
    )
    return [
        [f"`kb {' '.join(command)}`, all of BBC", own, "sumy's LexRank", theirs]
        for command, own in zip(commands, ours, strict=True)
    ]


def _pairs(bench: Bench, base: KnowledgeBase, corpus: Path) -> list[list]:
    wordnet = nltk_wordnet(bench)
    words = [word.lower() for text in word_lists(corpus) for word in text]
    content = wordnet.ic(SimpleNamespace(words=lambda: words))
    shared = [each.term for each in base.terms() if wordnet.synsets(each.term, "n")]
    pick = random.Random(0)
    pairs = [(pick.choice(shared), pick.choice(shared)) for _ in range(_PAIRS)]
    path = bench.folder() / "pairs.tsv"
    path.write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")

    def by_nltk(pairs: list[tuple[str, str]], senses: int | None) -> None:
        for a, b in pairs:
            both = product(wordnet.synsets(a, "n")[:senses], wordnet.synsets(b, "n")[:senses])
            max(first.lin_similarity(second, content) for first, second in both)

    def from_python() -> None:
        with KnowledgeBase(base.name) as fresh:
            fresh.similarities(pairs)

    first, best, python, command = in_turns(
        partial(by_nltk, pairs, 1),
        partial(by_nltk, pairs, None),
        from_python,
        process(KB, "similarity", "--pairs", path, "--kb", base.name, "--format", "jsonl"),
    )
    ours = {"Lin for 100,000 pairs, Python": python, "Lin for 100,000 pairs, as a process": command}
    rivals = {"NLTK, best pair of senses": best, "NLTK, first senses only": first}
    return [[*own, *rival] for own in ours.items() for rival in rivals.items()]


def _starts(base: KnowledgeBase) -> list[list]:
    commands = [["similarity", "oil", "gas"], ["term", "oil"]]
    driver, *ours = in_turns(
        process(sys.executable, "-c", "import neo4j"),
        *(process(KB, *command, "--kb", base.name) for command in commands),
        rounds=15,
    )
    return [
        [f"`kb {' '.join(command)}`", own, "`import neo4j`", driver]
        for command, own in zip(commands, ours, strict=True)
    ]
