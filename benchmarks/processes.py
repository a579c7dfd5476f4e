"""Time a command as a user runs it, with the memory of all its processes."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.harness import new_name

KB = Path(sys.executable).with_name("kb")
_LOOK_EVERY_SECONDS = 0.2


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of the resident memory of the process and its workers, summed. Neo4j is not among them."""


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, encoding="utf-8").stdout


def process(*command: object) -> Callable[[], object]:
    """Return a function that runs the command, and throws its output away."""
    silent = subprocess.DEVNULL
    return partial(subprocess.run, list(map(str, command)), check=True, stdout=silent, stderr=silent)


def cost(*command: object) -> Cost:
    started, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as running:
        while running.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [running, *running.children(True)]))
            time.sleep(_LOOK_EVERY_SECONDS)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    return Cost(time.perf_counter() - started, peak / 1e9)


def build_cost(source: Path, *options: object) -> tuple[Cost, dict[str, object]]:
    """Return what `kb build` takes from raw text to a committed graph, and what it built."""
    name = new_name()
    output_of(KB, "list")  # Neo4j is running before the clock starts.
    spent = cost(KB, "build", source, "--kb", name, *options)
    info = json.loads(output_of(KB, "info", "--kb", name, "--format", "jsonl"))
    output_of(KB, "drop", name, "--yes")
    return spent, info
