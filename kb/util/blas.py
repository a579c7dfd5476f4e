"""Keep matrix products on one thread.

BLAS threads wait for each other by spinning. When anything else wants a core, as Neo4j does, that makes
many small products ten times slower. Large work is spread over the cores by shards and blocks instead.
"""

from contextlib import ContextDecorator, ExitStack
from functools import cached_property
from threading import Lock

from threadpoolctl import ThreadpoolController


class _OneThread(ContextDecorator):
    """The limit is the whole process's, so it is lifted only when the last thread leaves."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._inside = 0
        self._limit = ExitStack()

    @cached_property
    def _controller(self) -> ThreadpoolController:
        return ThreadpoolController().select(user_api="blas")

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._limit.enter_context(self._controller.limit(limits=1))
            self._inside += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                self._limit.close()


one_thread = _OneThread()
