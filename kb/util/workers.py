"""Run per-shard work in this process, in local processes, or on a Dask cluster."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import import_module
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

from kb.errors import MissingExtraError, UnavailableError
from kb.util.garbage import collect_rarely

Item = TypeVar("Item")
Result = TypeVar("Result")

# A worker's caches of words grow to a bound, which loky would take for a leak.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9"}
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 10


class Workers:
    """Maps a function over shards. With no executor, or only one shard, the calling process does the work."""

    def __init__(
        self, executor: Callable[[], Executor] | None = None, count: int = 1, remote: bool = False
    ) -> None:
        self._executor = executor
        self.count = count
        self.remote = remote

    def prepare(self, module: str) -> None:
        """Have local workers start and import a module now, while this process does something else."""
        if self._executor and not self.remote:
            for _ in range(self.count):
                self._executor().submit(_load, module)

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield the results in order, taking only a few items ahead of them."""
        items = iter(items)
        first = list(islice(items, 2))
        if self._executor is None or len(first) < 2:
            yield from map(function, chain(first, items))
            return
        pending: deque[Future[Result]] = deque()
        for item in chain(first, items):
            pending.append(self._executor().submit(function, item))
            if len(pending) > 2 * self.count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


SERIAL = Workers()


@contextmanager
def start_workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Yield `count` local workers (one a core by default), or those of a Dask scheduler."""
    with _cluster(scheduler) if scheduler else _local(count) as workers:
        yield workers


def _begin(parent: int) -> None:
    """Set up a worker, which must not outlive a parent that is killed."""

    def follow() -> None:
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    Thread(target=follow, daemon=True).start()
    collect_rarely()


def _load(module: str) -> None:
    import_module(module)
    gc.freeze()  # loky collects after a first task, and would walk all that was imported.


@contextmanager
def _local(count: int | None) -> Iterator[Workers]:
    import loky

    @cache
    def executor() -> Executor:
        pool: Executor = loky.ProcessPoolExecutor(
            count, initializer=_begin, initargs=(os.getpid(),), env=_ENVIRONMENT
        )
        started.callback(loky.ProcessPoolExecutor.shutdown, pool, kill_workers=True)
        return pool

    count = count or loky.cpu_count()
    try:
        with ExitStack() as started:
            yield Workers(executor, count) if count > 1 else SERIAL
    except BrokenExecutor as error:
        raise UnavailableError(
            "A worker process died, most likely for lack of memory. "
            "Nothing was changed. Try fewer, with `workers=N`."
        ) from error


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        import dask.config
        from distributed import Client
    except ImportError:
        raise MissingExtraError("A Dask cluster", "dask") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}: {error}") from error
    # A task carries its shard, since only this process can send that again when a worker dies.
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}):
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise UnavailableError(
                f"The Dask cluster at {address} has no workers. Start some first."
            ) from None
        executor = client.get_executor(pure=False)
        yield Workers(lambda: executor, sum(client.nthreads().values()), remote=True)
