"""A class-data archive, from which Java starts Neo4j without parsing and verifying its classes again.

A server that runs without the archive lists the classes that it loads. Once that run is over, this module,
run as a program in the background, makes the archive from the list. Nothing ever waits for it.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kb.server import java

_LOWEST_PRIORITY = 19
_LINE_BYTES = 4096


class ClassArchive:
    """The archive of the jars in `library`, for the installed Java."""

    def __init__(self, library: Path) -> None:
        self._library = library
        self.path = library.with_name(f"classes-{java.VERSION}.jsa")
        self._classes = self.path.with_suffix(".list")

    def options(self, listing: Path) -> list[str]:
        """Return Java's options to use the archive or, while there is none, to list classes in a file."""
        if self._is_current():
            return [f"-XX:SharedArchiveFile={self.path}", "-XX:+VerifySharedSpaces"]
        return [f"-XX:DumpLoadedClassList={listing}"]

    def learn_from(self, listing: Path) -> None:
        """Take the list that an ended server left, if any, and start to make the archive from it."""
        with suppress(OSError):  # The archive only saves time, so going without is never an error.
            classes = readable_lines(listing.read_bytes())
            listing.unlink()
            if classes and not self._is_current():
                with FileLock(self.path.with_suffix(".lock"), blocking=False):
                    self._classes.write_bytes(classes)
                command = [sys.executable, "-m", __name__, str(self._library)]
                java.detach(command, self.path.parent, subprocess.DEVNULL, os.environ)

    def make(self) -> None:
        """Make the archive from the list, unless another process is doing so."""
        partial = self.path.with_suffix(".partial")
        with suppress(Timeout), FileLock(self.path.with_suffix(".lock"), blocking=False):
            dump = java.command(
                self._library,
                "-Xshare:dump",
                f"-XX:SharedClassListFile={self._classes}",
                f"-XX:SharedArchiveFile={partial}",
            )
            if subprocess.run(dump, env=java.environment()).returncode == 0:
                partial.chmod(0o644)  # Java makes it read-only, and Windows could then never replace it.
                partial.replace(self.path)
            partial.unlink(missing_ok=True)

    def _is_current(self) -> bool:
        """Java ignores an archive once a jar has been written again, and the folder's time tells that."""
        return self.path.exists() and self.path.stat().st_mtime >= self._library.stat().st_mtime


def readable_lines(listing: bytes) -> bytes:
    r"""Drop what Java writes but refuses to read: very long lines, and the half line that a kill leaves.

    >>> readable_lines(b"java/lang/Object id: 0\n@lambda-proxy " + b"x" * 5000 + b"\njava/la")
    b'java/lang/Object id: 0\n'
    """
    lines = listing.splitlines(keepends=True)
    return b"".join(line for line in lines if line.endswith(b"\n") and len(line) < _LINE_BYTES)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_LOWEST_PRIORITY)
    ClassArchive(Path(sys.argv[1])).make()
