"""Download Neo4j's jars into the user's cache, and verify each against its pinned SHA-256."""

import hashlib
import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from filelock import FileLock

from kb.errors import UnavailableError
from kb.progress import Advance, Progress

if TYPE_CHECKING:
    from requests import Session

_PINS = Path(__file__).with_name("jars.tsv")
_THREADS = 8
_ATTEMPTS = 3
_SILENCE_SECONDS = 20
_CHUNK_BYTES = 1 << 17
_TRANSIENT_STATUSES = (429, 500, 502, 503, 504)


class Jar(NamedTuple):
    """A row of `jars.tsv`, which `scripts/pin_neo4j.py` writes."""

    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    @property
    def repository_path(self) -> str:
        return "/".join([*self.group.split("."), self.artifact, self.version, self.name])

    def is_at(self, path: Path) -> bool:
        """Tell whether the file holds exactly this jar."""
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == self.sha256


def pinned_jars() -> list[Jar]:
    """Return the jars of the local server, its own first."""
    _header, *rows = (line.split("\t") for line in _PINS.read_text("utf-8").splitlines())
    return [
        Jar(group, artifact, version, classifier, int(size), sha256)
        for group, artifact, version, classifier, size, sha256 in rows
    ]


def library_of(jars: Sequence[Jar], cache: Path) -> Path:
    """Return the folder for just these jars, which other releases of `kb` share if they pin the same."""
    fingerprint = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:8]
    return cache / f"neo4j-{jars[0].version}-{fingerprint}" / "lib"


def fetch(jars: Sequence[Jar], cache: Path, progress: Progress) -> Path:
    """Return the jars' folder, after downloading any that is missing or damaged."""
    library = library_of(jars, cache)
    library.mkdir(parents=True, exist_ok=True)
    with FileLock(library.with_name("download.lock")):
        missing = [jar for jar in jars if not jar.is_at(library / jar.name)]
        if missing:
            with progress.stage("Downloading Neo4j", sum(jar.size for jar in missing)) as advance:
                _Download(library, advance).run(missing)
    return library


class _Download:
    """Fetches jars in parallel. A jar takes its name only once it is verified."""

    def __init__(self, library: Path, advance: Advance) -> None:
        self._library = library
        self._advance = advance
        self._repository = _repository()
        self._session = _session()
        self._abandoned = Event()

    def run(self, jars: Sequence[Jar]) -> None:
        largest_first = sorted(jars, key=lambda jar: -jar.size)
        with self._session, ThreadPoolExecutor(_THREADS) as pool:
            try:
                for future in as_completed([pool.submit(self._install, jar) for jar in largest_first]):
                    future.result()
            finally:
                self._abandoned.set()

    def _install(self, jar: Jar) -> None:
        partial = self._library / f"{jar.name}.partial"
        try:
            for _ in range(_ATTEMPTS):
                if self._abandoned.is_set():
                    return
                received = self._receive(jar, partial)
                if jar.is_at(partial):
                    partial.replace(self._library / jar.name)
                    return
                self._advance(-received)
            raise self._failure(f"{jar.name} arrived cut or corrupt {_ATTEMPTS} times")
        finally:
            partial.unlink(missing_ok=True)

    def _receive(self, jar: Jar, target: Path) -> int:
        """Save what the repository sends, up to about the jar's size, and return how many bytes came."""
        from requests import RequestException, exceptions

        url = f"{self._repository}/{jar.repository_path}"
        try:
            response = self._session.get(url, stream=True, timeout=_SILENCE_SECONDS)
        except exceptions.SSLError as error:
            raise self._failure("its certificate is not trusted (see REQUESTS_CA_BUNDLE)") from error
        except RequestException as error:
            raise self._failure("it cannot be reached") from error
        with response, target.open("wb") as file:
            if not response.ok:
                raise self._failure(f"it answers HTTP {response.status_code} for {jar.name}")
            with suppress(RequestException):  # A cut transfer fails verification, and is tried again.
                for chunk in response.iter_content(_CHUNK_BYTES):
                    self._advance(file.write(chunk))
                    if file.tell() > jar.size or self._abandoned.is_set():
                        break
            return file.tell()

    def _failure(self, cause: str) -> UnavailableError:
        host = urlsplit(self._repository).netloc.rpartition("@")[2]
        return UnavailableError(
            f"Neo4j could not be downloaded from {host}: {cause}. Check the network and try again, "
            "set KB_MAVEN_MIRROR to a Maven repository, or set NEO4J_URI to your own server."
        )


def _repository() -> str:
    from jgo.constants import MAVEN_CENTRAL_URL

    url = os.environ.get("KB_MAVEN_MIRROR", "").strip() or MAVEN_CENTRAL_URL
    if not re.match(r"https?://[^/\s]", url, re.IGNORECASE):
        raise UnavailableError("KB_MAVEN_MIRROR must be a URL that starts with https:// or http://.")
    return url.rstrip("/")


def _session() -> "Session":
    from requests import Session
    from requests.adapters import HTTPAdapter
    from urllib3.util import Retry

    retry = Retry(
        _ATTEMPTS - 1,
        connect=1,
        backoff_factor=1,
        status_forcelist=_TRANSIENT_STATUSES,
        raise_on_status=False,
    )
    session = Session()
    for scheme in ("https://", "http://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session
