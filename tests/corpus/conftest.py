import io
import zipfile

import pytest

from kb.corpus.options import ReadOptions
from kb.corpus.sources import read_documents
from kb.progress import Progress


class Notes(Progress):
    def __init__(self):
        self.messages = []

    def note(self, message):
        self.messages.append(message)


@pytest.fixture
def notes():
    return Notes()


@pytest.fixture(scope="session")
def scratch(tmp_path_factory):
    """One folder for all the examples of a property test."""
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture
def write(tmp_path):
    """Write text or bytes exactly as given, and return the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write, notes):
    """Write a file and return its documents."""
    return lambda name, content, **options: list(
        read_documents([write(name, content)], ReadOptions(**options), notes)
    )


@pytest.fixture(scope="session")
def zipped():
    """Return the bytes of a zip file that has these members."""

    def zipped(members):
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return packed.getvalue()

    return zipped
