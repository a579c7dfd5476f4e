"""A base's name, and a connection to its server that opens on first use."""

from collections.abc import Callable
from threading import Lock
from typing import Self, TypeVar

from kb.graph.address import Address, address_from_environment
from kb.graph.connection import Graph
from kb.graph.manifest import check_name
from kb.graph.snapshot import Reader, Snapshot
from kb.progress import SILENT, Progress
from kb.queries.records import Info
from kb.server.local import LocalServer
from kb.settings import require_positive

Answer = TypeVar("Answer")


class Handle:
    """What the questions and the changes of a `KnowledgeBase` share."""

    def __init__(
        self,
        name: str = "default",
        *,
        address: Address | None = None,
        progress: Progress = SILENT,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        require_positive(workers=workers)
        self.name = check_name(name)
        self._address = address
        self._progress = progress
        self._workers = workers
        self._scheduler = scheduler
        self._reader: Reader | None = None
        self._connecting = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. The local server, if one was started, stays up."""
        if self._reader:
            self._reader.graph.close()
            self._reader = None

    def info(self) -> Info:
        from kb.queries.info import describe_base

        return self._ask(describe_base)

    @property
    def address(self) -> Address:
        """The server in use, which is started if it is the local one."""
        return self._graph.address

    @property
    def _graph(self) -> Graph:
        return self._connected().graph

    def _ask(self, question: Callable[[Snapshot], Answer]) -> Answer:
        return self._connected().ask(question)

    def _connected(self) -> Reader:
        with self._connecting:
            if self._reader is None:
                address = self._address or address_from_environment() or LocalServer().start(self._progress)
                self._reader = Reader(Graph(address), self.name)
            return self._reader
