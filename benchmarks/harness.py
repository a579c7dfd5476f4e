"""What every benchmark shares: the data, bases that last for one run, a clock and a table."""

import gzip
import json
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from kb import Document, KnowledgeBase


class Bench(ExitStack):
    """One run. A row is a module with `run(bench)`."""

    def __init__(self, data: Path, only: str = "") -> None:
        super().__init__()
        self.data = data
        self._only = only
        self._bases: dict[str, KnowledgeBase] = {}

    def wanted(self, names: Iterable[str]) -> list[str]:
        """Return those data sets that --only leaves."""
        return [name for name in names if self._only in name]

    def corpus(self, name: str) -> Path:
        return self.data / "corpora" / f"{name}.jsonl.gz"

    def folder(self) -> Path:
        """Return a new folder that lasts for this run."""
        return Path(self.enter_context(TemporaryDirectory()))

    def base(self, sources: Path | Sequence[Document], key: str = "", **options: Any) -> KnowledgeBase:
        """Build a base, or return the one that this run built from the same file, or key, and options."""
        identity = repr((key or sources, sorted(options.items())))
        if identity not in self._bases:
            base = self.enter_context(KnowledgeBase(new_name()))
            base.build(sources, **options)
            self.callback(base.drop)
            self._bases[identity] = base
        return self._bases[identity]


def new_name() -> str:
    """Return a name that none of the user's bases has."""
    return f"benchmark-{uuid4().hex[:8]}"


def records(path: Path) -> list[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(*works: Callable[[], object], rounds: int = 3) -> list[float]:
    """Return the least time of each work. They take turns, so that a machine's slow spell hits them all."""
    return [min(times) for times in zip(*([*map(seconds, works)] for _ in range(rounds)), strict=True)]


def report(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row]
        print(f"| {' | '.join(cells)} |", flush=True)
