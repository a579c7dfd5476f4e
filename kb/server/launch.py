"""Bring a server up or down, from whatever state it was left in. The caller holds the folder's lock."""

import time
from pathlib import Path

import psutil

from kb import paths
from kb.errors import UnavailableError
from kb.progress import Progress
from kb.server import java, process
from kb.server.configuration import Memory, configuration_text, free_ports, machine_megabytes
from kb.server.folder import Folder, Ports, write_private
from kb.server.jars import fetch, pinned_jars
from kb.server.password import set_initial_password

_STAGE = "Starting Neo4j"
_START_SECONDS = 600  # Recovery from a crash replays the log of the last writes.
_ATTEMPTS = 3
_STARTED = b" Started."
_PORT_TAKEN = b"Address already in use"


def launch(folder: Folder, progress: Progress) -> Ports:
    """Start the server, or see through a start whose command was killed, and return its ports."""
    folder.ready.unlink(missing_ok=True)
    ports = _adopt(folder, progress) or _start_anew(folder, progress)
    folder.ready.touch()
    return ports


def shut_down(folder: Folder) -> bool:
    """Stop the server, and return whether there was one."""
    server = process.find(folder)
    if server is None:
        return False
    folder.ready.unlink(missing_ok=True)
    process.end(server)
    return True


def _adopt(folder: Folder, progress: Progress) -> Ports | None:
    server = process.find(folder)
    if server is None:
        return None
    ports = folder.ports()
    if ports is None or not folder.log.exists():  # Its files were deleted under it.
        process.end(server)
        return None
    with progress.stage(_STAGE):
        return ports if _comes_up(server, folder) else None


def _start_anew(folder: Folder, progress: Progress) -> Ports:
    library = fetch(pinned_jars(), paths.cache(), progress)
    memory = Memory.share_of(machine_megabytes())
    folder.log.parent.mkdir(exist_ok=True)
    with progress.stage(_STAGE):
        for _ in range(_ATTEMPTS):  # Another program can take a port before Neo4j binds it.
            ports = free_ports(folder.ports())
            folder.save_ports(ports)
            write_private(folder.configuration, configuration_text(ports, memory))
            set_initial_password(folder, library)
            if _run(folder, library, memory):
                return ports
            if _PORT_TAKEN not in folder.log.read_bytes():
                break
    raise UnavailableError(f"The local Neo4j stopped as it started. The cause is in {folder.log}.")


def _run(folder: Folder, library: Path, memory: Memory) -> bool:
    command = java.command(
        library,
        f"-Xmx{memory.heap}m",
        process.ENTRY_POINT,
        "--console-mode",  # Or it falls silent, and never says here that it has started.
        f"--home-dir={folder.path}",
        f"--config-dir={folder.configuration.parent}",
    )
    with folder.log.open("wb") as log:
        child = java.detach(command, folder.path, log)
    try:
        return _comes_up(psutil.Process(child.pid), folder)
    except psutil.NoSuchProcess:
        return False


def _comes_up(server: psutil.Process, folder: Folder) -> bool:
    """Wait until the server says that it has started, or ends. An open port could be another program's."""
    deadline = time.monotonic() + _START_SECONDS
    while process.is_alive(server):
        if _STARTED in folder.log.read_bytes():
            return True
        if time.monotonic() > deadline:
            raise UnavailableError(
                f"The local Neo4j is still starting after {_START_SECONDS // 60} minutes: see {folder.log}. "
                "Try again later, or run `kb.LocalServer().stop()`."
            )
        time.sleep(process.POLL_SECONDS)
    return False
