"""Finding the files that a source names."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from kb.corpus.files import file_name
from kb.errors import InputError

Reject = Callable[[InputError], None]
"""Takes the fault of one file or record, and either raises it or lets reading go on."""

LITTER = frozenset(
    {"__macosx", "__pycache__", "$recycle.bin", "desktop.ini", "icon\r", "lost+found", "thumbs.db"}
)
LITTER_PREFIXES = (".", "~$")  # Hidden files, and the locks that Office leaves.
LITTER_SUFFIXES = ("~", ":zone.identifier")  # Editors' backups, and Windows' marks on downloads.


class LeftOut(InputError):
    """A file or a part of one that holds no documents for kb. It is reported, and reading goes on."""


def fail(error: InputError) -> None:
    """Stop at the first fault."""
    raise error


def locate(source: str | Path) -> Path:
    """Return the absolute path of a file or folder, the same however it was reached.

    A link to a file keeps its own name, since that is what tells its format.
    """
    if not str(source):
        raise InputError("A source is an empty name. Give a file, a folder, or - for standard input.")
    path = Path(source)
    try:
        path.stat()
    except (OSError, ValueError) as error:
        raise InputError(f"{file_name(source)}: {getattr(error, 'strerror', error)}.") from None
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def walk(folder: Path, reject: Reject, leave_out: Callable[[Path], None]) -> Iterator[Path]:
    """Yield the files under a resolved folder, in order of name.

    A symbolic link that leads outside the folder is not followed, and is passed to `leave_out`.
    """

    def entries(parent: Path, names: list[str]) -> Iterator[Path]:
        for path in (parent / name for name in sorted(names) if not is_litter(name)):
            if Path(os.path.realpath(path)).is_relative_to(folder):
                yield path
            else:
                leave_out(path)

    def unreadable(error: OSError) -> None:
        reject(InputError(f"{file_name(error.filename)} cannot be read: {error.strerror}."))

    seen: set[Path] = set()
    for parent, folders, files in os.walk(folder, onerror=unreadable, followlinks=True):
        real = Path(parent).resolve()
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = [path.name for path in entries(real, folders)]
        yield from entries(real, files)


def is_litter(name: str) -> bool:
    """Tell whether a file or folder is hidden, or was left by a program."""
    name = name.lower()
    return name in LITTER or name.startswith(LITTER_PREFIXES) or name.endswith(LITTER_SUFFIXES)
