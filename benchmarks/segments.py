"""The Segments row: Pk (Beeferman et al. 1999), their number not given, with a base of BBC news.

Only every other text is scored, since the weights were fitted on the rest. None was on the manifestos.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from statistics import mean

import numpy as np

from benchmarks.ablation import variants
from benchmarks.harness import Bench, records, report
from kb.text import Text
from kb.util.arrays import owners

SETS = ["choi-3-11", "clinical", "manifesto"]


def run(bench: Bench) -> None:
    for name in bench.wanted(SETS):
        documents = [each["segments"] for each in records(bench.data / "segmentation" / f"{name}.jsonl.gz")]
        documents = documents if name == "manifesto" else documents[1::2]
        gold = [[0, *accumulate(map(len, segments))] for segments in documents]
        lines = [[" ".join(line.split()) for segment in each for line in segment] for each in documents]
        texts = ["\n".join(each) for each in lines]
        read = dict(variants(bench.base(bench.corpus("bbc")), texts, sentence_per_line=True))
        systems = {system: list(map(bounds_found, each, lines)) for system, each in read.items()}
        systems["No boundaries"] = [[0, len(each)] for each in lines]
        report(
            f"Segments: {name}, {mean(map(len, documents)):.1f} a text",
            ["System", "Pk", "Segments a text"],
            (
                [system, mean(map(pk, gold, found)), f"{mean(map(len, found)) - 1:.1f}"]
                for system, found in systems.items()
            ),
        )


def bounds_found(text: Text, lines: Sequence[str]) -> list[int]:
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    return [0, *(bisect_left(starts, segment.start) for segment in text.segments()[1:]), len(lines)]


def pk(gold: Sequence[int], found: Sequence[int]) -> float:
    """Return how often two sentences, half a mean segment apart, are wrongly together or apart."""
    k = max(round(gold[-1] / (len(gold) - 1) / 2), 1)
    true, guessed = owners(np.array(gold)), owners(np.array(found))
    return float(np.mean((true[k:] == true[:-k]) != (guessed[k:] == guessed[:-k])))
