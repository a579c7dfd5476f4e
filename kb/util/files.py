"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from kb.errors import InputError


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Yield a new file that takes the place of `path` if no error interrupts.

    A `private` file is the user's alone from its creation. Any other keeps the mode of the one it replaces.
    """
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file. Name a file to write.")
    target = path.resolve()
    unfinished = target.with_name(f".kb-{uuid4().hex}.part")
    try:
        with open(unfinished, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if target.exists() and not private:
                unfinished.chmod(target.stat().st_mode)
            yield file
            file.flush()
            os.fsync(file.fileno())  # Or a power cut could leave neither the old content nor the new.
        unfinished.replace(target)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
    finally:
        unfinished.unlink(missing_ok=True)
