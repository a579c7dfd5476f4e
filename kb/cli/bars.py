"""Progress on standard error: bars in a terminal, and a line for each long stage in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kb.cli.advice import for_terminal
from kb.cli.output import note
from kb.progress import Advance, Progress

if TYPE_CHECKING:
    import rich.progress

_WORTH_A_LINE_SECONDS = 1.0


class Bars(Progress):
    def __init__(self) -> None:
        self.base = "default"
        """The base that advice is about."""
        self._bars: rich.progress.Progress | None = None

    @contextmanager
    def stage(self, name: str, total: int | None = None) -> Iterator[Advance]:
        started = time.monotonic()
        with self._bar(name, total) if sys.stderr.isatty() else super().stage(name) as advance:
            yield advance
        if (seconds := time.monotonic() - started) >= _WORTH_A_LINE_SECONDS:
            note(f"{name}: {seconds:.1f} s")

    def note(self, message: str) -> None:
        note(for_terminal(message, self.base))

    @contextmanager
    def _bar(self, name: str, total: int | None) -> Iterator[Advance]:
        bars = self._bars = self._bars or _new_bars()
        task = bars.add_task(name, total=total)
        bars.start()
        try:
            yield lambda steps: bars.advance(task, steps)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()


def _new_bars() -> "rich.progress.Progress":
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
