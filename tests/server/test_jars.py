import hashlib
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from kb.errors import UnavailableError
from kb.progress import SILENT
from kb.server.jars import Jar, fetch, library_of, pinned_jars

CONTENTS = {
    "core-1.0.jar": random.Random(1).randbytes(300_000),
    "native-1.0-linux.jar": random.Random(2).randbytes(2_000),
}
CORE = "/maven/org/example/core/1.0/core-1.0.jar"
NATIVE = "/maven/org/example/native/1.0/native-1.0-linux.jar"
JARS = [
    Jar("org.example", artifact, "1.0", classifier, len(content), hashlib.sha256(content).hexdigest())
    for artifact, classifier, content in zip(
        ["core", "native"], ["", "linux"], CONTENTS.values(), strict=True
    )
]


@pytest.fixture(autouse=True)
def _stock(mirror):
    mirror.files.update(zip([CORE, NATIVE], CONTENTS.values(), strict=True))


def held(library):
    return {path.name: path.read_bytes() for path in library.iterdir()}


def test_jars_are_downloaded_once(mirror, tmp_path, progress):
    assert held(fetch(JARS, tmp_path, progress)) == CONTENTS
    assert progress.totals == {"Downloading Neo4j": 302_000}
    fetch(JARS, tmp_path, SILENT)
    assert mirror.requests == {CORE: 1, NATIVE: 1}


def test_two_commands_share_one_download(mirror, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        libraries = list(pool.map(lambda _: fetch(JARS, tmp_path, SILENT), range(2)))
    assert [held(library) for library in libraries] == [CONTENTS, CONTENTS]
    assert mirror.requests == {CORE: 1, NATIVE: 1}


@pytest.mark.parametrize("fault", ["cut", "corrupt", "long", "busy"])
def test_a_spoiled_transfer_is_made_again(mirror, tmp_path, progress, fault):
    mirror.faults[CORE] = [fault]
    assert held(fetch(JARS, tmp_path, progress)) == CONTENTS
    assert sum(progress.steps) == 302_000


@pytest.mark.parametrize("fault", ["cut", "corrupt"])
def test_a_jar_that_never_verifies_is_refused_and_not_kept(mirror, tmp_path, fault):
    mirror.faults[CORE] = [fault] * 3
    with pytest.raises(UnavailableError, match=r"core-1\.0\.jar arrived cut or corrupt"):
        fetch(JARS, tmp_path, SILENT)
    assert not list(library_of(JARS, tmp_path).glob("core*"))
    assert held(fetch(JARS, tmp_path, SILENT)) == CONTENTS


def test_a_damaged_cache_is_mended(mirror, tmp_path):
    library = fetch(JARS, tmp_path, SILENT)
    (library / "core-1.0.jar").write_bytes(bytes(300_000))
    (library / "core-1.0.jar.partial").write_bytes(b"left by a killed download")
    assert held(fetch(JARS, tmp_path, SILENT)) == CONTENTS
    assert mirror.requests == {CORE: 2, NATIVE: 1}


def test_a_jar_that_the_mirror_lacks_is_named(mirror, tmp_path):
    del mirror.files[NATIVE]
    with pytest.raises(UnavailableError, match=r"HTTP 404 for native-1\.0-linux\.jar"):
        fetch(JARS, tmp_path, SILENT)


def test_no_network_gets_one_line_without_the_mirrors_password(mirror, tmp_path, monkeypatch, capfd):
    mirror.shutdown()
    mirror.server_close()
    monkeypatch.setenv("KB_MAVEN_MIRROR", f"http://ada:secret@127.0.0.1:{mirror.server_port}")
    with pytest.raises(UnavailableError, match=r"cannot be reached.*KB_MAVEN_MIRROR.*NEO4J_URI") as failure:
        fetch(JARS, tmp_path, SILENT)
    assert "secret" not in str(failure.value)
    assert "\n" not in str(failure.value)
    assert capfd.readouterr().err == ""


def test_a_mirror_must_be_a_url(tmp_path, monkeypatch):
    monkeypatch.setenv("KB_MAVEN_MIRROR", "jars/maven")
    with pytest.raises(UnavailableError, match="must be a URL"):
        fetch(JARS, tmp_path, SILENT)


def test_the_pinned_jars_fit_in_one_folder():
    jars = pinned_jars()
    assert jars[0].artifact == "neo4j"
    assert len({jar.name.lower() for jar in jars}) == len(jars)
