"""What the scripts that fit the weights of kb/chains share."""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.ablation import readings_of
from benchmarks.harness import Bench
from kb import KnowledgeBase
from kb.chains.reading import Reading
from kb.chains.records import Assignment
from kb.chains.weights import weights_path
from kb.settings import Method
from kb.text import assign_chains


def main(name: str, fit: Callable[[Bench], dict]) -> None:
    """Fit on the data folder that the command line names, and write the weights into the package."""
    parser = argparse.ArgumentParser(prog=f"python -m scripts.fit_{name}")
    parser.add_argument("data", type=Path, help="the data folder, laid out as docs/quality.md says")
    with Bench(parser.parse_args().data) as bench:
        save(name, fit(bench))


def save(name: str, weights: dict) -> None:
    lines = [f"  {json.dumps(key)}: {np.round(value, 3).tolist()}" for key, value in weights.items()]
    weights_path(name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def chained(
    base: KnowledgeBase, texts: Sequence[str], **options: bool
) -> Iterator[tuple[Reading, Assignment]]:
    """Yield each text's reading and chains."""
    for batch in readings_of(base.read(texts, **options)):
        assignment, bounds = assign_chains(batch, Method.DEFAULT), batch.mentions.bounds
        for text in range(len(batch.texts)):
            yield batch.only(text), assignment.only(*bounds[text : text + 2])
