"""Write an export where it destroys no one's work.

Only an earlier export that nobody has touched is replaced. The cache holds a digest of what was last
written to each path, so without the cache no file is replaced.
"""

import os
import re
import sys
from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from kb import paths
from kb.errors import ConflictError
from kb.util.files import replacing

STANDARD_OUTPUT = "-"

_CONTROLS = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")
"""In UTF-8, the characters by which a document's text could steer a terminal."""


def write_export(target: str | Path, content: bytes) -> None:
    """Write the whole file or none, or print it if the target is "-"."""
    if target == STANDARD_OUTPUT:
        sys.stdout.buffer.write(_CONTROLS.sub(b" ", content))
        sys.stdout.buffer.flush()
        return
    path, digest = Path(target), sha256(content).digest()
    receipt = paths.cache() / "exports" / sha256(os.fsencode(path.resolve())).hexdigest()
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as file:
            present = file_digest(file, "sha256").digest()
        if present != digest and not (receipt.is_file() and receipt.read_bytes() == present):
            raise ConflictError(
                f"{path} exists and may hold someone's work: it is not an untouched export. "
                "Name another file, or delete it first."
            )
    with replacing(path) as new:
        new.write(content)
    with suppress(OSError):
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(digest)
