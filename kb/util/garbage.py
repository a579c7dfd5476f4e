"""Keep the garbage collector away from work that makes many records and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


def collect_rarely(objects: int = 2_000_000) -> None:
    """Our processes make many small records and few cycles, so looking for those often only costs time."""
    gc.set_threshold(objects, 20, 100)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Hold back the collector, which so many new records would send over the caller's whole heap."""
    with ExitStack() as paused:
        if gc.isenabled():
            paused.callback(gc.enable)
            gc.disable()
        yield
