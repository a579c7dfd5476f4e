"""Find and end the server's process.

No process id is stored, since a stored one can pass to another program. The server is the process that runs
Neo4j's entry point in the server's folder, so it is found even if the command that launched it was killed.
"""

import time
from contextlib import suppress

import psutil

from kb.server.folder import Folder

ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
POLL_SECONDS = 0.05
_STOP_SECONDS = 60


def find(folder: Folder) -> psutil.Process | None:
    """Return the process of this folder's server, whether it is starting, running or stopping."""
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if ENTRY_POINT in process.cmdline() and folder.path.samefile(process.cwd()):
                return process
    return None


def is_alive(process: psutil.Process) -> bool:
    """Tell whether a process still runs. One that has ended stays listed until its parent reaps it."""
    try:
        return process.is_running() and (
            process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
        )
    except psutil.Error:
        return False


def end(process: psutil.Process) -> None:
    """Ask the server to stop, and kill it if it does not. Its log holds every committed transaction."""
    with suppress(psutil.NoSuchProcess):
        for send in (process.terminate, process.kill):
            send()
            deadline = time.monotonic() + _STOP_SECONDS
            while time.monotonic() < deadline:
                if not is_alive(process):
                    return
                time.sleep(POLL_SECONDS)
