"""Start, stop and inspect the local Neo4j.

Every command calls `LocalServer.start`, so what a running server does not need is imported late.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kb import paths
from kb.errors import UnavailableError
from kb.graph.address import Address
from kb.graph.connection import Graph
from kb.progress import SILENT, Progress
from kb.server.browser import browser_url
from kb.server.folder import Folder, Ports


@dataclass(frozen=True)
class ServerStatus:
    """The addresses are None unless the server has started. A `pid` without them is a server starting."""

    running: bool
    """Whether it answers queries."""
    fault: str | None
    """Why a server that has started does not answer, and the cure."""
    uri: str | None
    browser: str | None
    http: str | None
    pid: int | None
    home: str
    password_file: str
    log: str


class LocalServer:
    """The Neo4j that keeps its data under `home` (by default `KB_HOME`). It stays up between commands."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = paths.home() if home is None else home.expanduser().resolve()
        self._folder = Folder(self.home)

    def start(self, progress: Progress = SILENT) -> Address:
        """Return the server's address, after downloading and starting it if need be."""
        with _explained("started"):
            self._require_password()
            return self._folder.address(self._running_ports() or self._launch(progress))

    def address(self) -> Address | None:
        """Return the server's address if it is running. This starts nothing."""
        with _explained("inspected"):
            ports = self._running_ports()
            return self._folder.address(ports) if ports else None

    def stop(self) -> bool:
        """Stop the server, and return whether there was one to stop. The data stay."""
        from kb.server.launch import shut_down

        if not self._folder.path.is_dir():
            return False
        with _explained("stopped"), self._exclusive(SILENT):
            return shut_down(self._folder)

    def status(self) -> ServerStatus:
        """Describe the server, and change nothing."""
        from kb.server import process

        with _explained("inspected"):
            ports = self._running_ports()
            fault = _fault(self._folder.address(ports)) if ports else None
        server = process.find(self._folder)
        return ServerStatus(
            running=ports is not None and fault is None,
            fault=fault,
            uri=ports.bolt_uri if ports else None,
            browser=browser_url(ports.bolt_uri, ports.http_url) if ports else None,
            http=ports.http_url if ports else None,
            pid=server.pid if server else None,
            home=str(self.home),
            password_file=str(self._folder.password_file),
            log=str(self._folder.log),
        )

    def _running_ports(self) -> Ports | None:
        # Alive first: a launch withdraws `ready` before it makes a process, so a dead server's is never used.
        return self._folder.ports() if _is_alive(self._folder) and self._folder.ready.exists() else None

    def _require_password(self) -> None:
        if self._folder.has_accounts() and not self._folder.password_file.exists():
            raise UnavailableError(
                f"The local Neo4j's password file is missing. Put {self._folder.password_file} back, "
                "or set KB_HOME to a new folder to start with no bases."
            )

    def _launch(self, progress: Progress) -> Ports:
        from kb.server.launch import launch

        self._folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._exclusive(progress):
            if ports := self._running_ports():
                return ports
            ports = launch(self._folder, progress)
        progress.note(
            f"Started a local Neo4j at {ports.bolt_uri}. It stays up until `kb.LocalServer().stop()`."
        )
        return ports

    @contextmanager
    def _exclusive(self, progress: Progress) -> Iterator[None]:
        """Hold the folder's lock, which the system frees if this command is killed."""
        from filelock import FileLock, Timeout

        lock = FileLock(self._folder.lock)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            with progress.stage("Waiting for another command to start Neo4j"):
                lock.acquire()
        try:
            yield
        finally:
            lock.release()


def _fault(address: Address) -> str | None:
    try:
        with closing(Graph(address)) as graph:
            graph.read("store/list_bases")
    except UnavailableError as error:
        return str(error)
    return None


def _is_alive(folder: Folder) -> bool:
    """Tell whether a Neo4j has the folder's store open, by testing the lock that it holds on it."""
    if sys.platform == "win32":
        from kb.server import process

        return process.find(folder) is not None
    try:
        file = folder.store_lock.open("r+b")
    except FileNotFoundError:
        return False
    with file:
        try:
            os.lockf(file.fileno(), os.F_TEST, 0)
        except (BlockingIOError, PermissionError):
            return True
    return False


@contextmanager
def _explained(action: str) -> Iterator[None]:
    """Turn a full disk, a read-only folder and the like into one line."""
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise UnavailableError(
            f"The local Neo4j could not be {action}: {error.strerror or error}{place}."
        ) from error
