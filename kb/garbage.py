"""Keep the garbage collector away from work that makes many records and no cycles."""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Hold back the collector, which so many new records would send over the caller's whole heap."""
    with ExitStack() as paused:
        if gc.isenabled():
            paused.callback(gc.enable)
            gc.disable()
        yield
