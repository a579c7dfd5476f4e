import gzip
import random
from dataclasses import replace
from pathlib import Path

import msgpack
import pytest

from kb.errors import ConflictError, FormatError, InputError
from kb.graph.archive import MAGIC
from tests import sample
from tests.graph.helpers import learned, stray_nodes


@pytest.fixture(scope="module")
def dumped(built, tmp_path_factory):
    path = tmp_path_factory.mktemp("dump") / "sample.kb"
    built.dump(path)
    return path


def test_a_base_moves_whole(base, new_base, tmp_path):
    (tmp_path / "synonyms.txt").write_text("lawyer, attorney\nboat, ship\n")
    base.load_synonyms(tmp_path / "synonyms.txt")
    base.add(sample.documents(1, first=50))
    base.remove("court/2")
    base.save_chains({"article": base.chains(sample.ARTICLE)})
    base.dump(tmp_path / "base.kb")
    copy = new_base()
    assert replace(copy.restore(tmp_path / "base.kb"), name="", revision="") == replace(
        base.info(), name="", revision=""
    )
    census = "MATCH (n {kb: $kb})-[r]->() RETURN type(r) AS type, count(*) AS count ORDER BY type"
    for question in (
        learned,
        lambda b: b.cypher(census),
        lambda b: b.term("bank"),
        lambda b: b.search("the jury", 60),
        lambda b: b.concepts("lawyer"),
        lambda b: b.saved_chains(),
    ):
        assert question(copy) == question(base)
    assert not any(finding.violations for finding in copy.check())
    assert copy.rebuild().documents == 63


def test_restoring_over_a_base_needs_replace(base, dumped):
    base.remove("river/1")
    with pytest.raises(ConflictError):
        base.restore(dumped)
    assert base.restore(dumped, replace=True).documents == 60


def test_a_cut_or_damaged_file_changes_nothing(base, dumped, graph, tmp_path):
    data, pick, before = dumped.read_bytes(), random.Random(0), base.info()
    cuts = [data[:size] for size in (0, 3, len(MAGIC), len(data) - 1, *pick.sample(range(len(data)), 3))]
    flips = [
        data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :] for at in pick.sample(range(30, len(data)), 3)
    ]
    foreign = [b"id,text\n", gzip.compress(b"{}"), MAGIC + gzip.compress(b"\x01")]
    for content in cuts + flips + foreign:
        (tmp_path / "bad.kb").write_bytes(content)
        with pytest.raises(InputError, match=r"bad\.kb is (not a dump|cut short or damaged)"):
            base.restore(tmp_path / "bad.kb", replace=True)
    assert base.info() == before
    assert stray_nodes(graph, base.name) == 0


def test_a_later_format_is_refused(new_base, tmp_path):
    (tmp_path / "later.kb").write_bytes(MAGIC + gzip.compress(msgpack.packb([99, "?"])))
    with pytest.raises(FormatError, match="format 99"):
        new_base().restore(tmp_path / "later.kb")


def test_a_dump_replaces_only_a_dump(built, dumped, tmp_path):
    built.dump(dumped)
    (tmp_path / "corpus.txt").write_text("My only copy.")
    with pytest.raises(ConflictError):
        built.dump(tmp_path / "corpus.txt")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["My only copy."]


def test_a_dump_is_private_and_spares_the_dump_of_another_base(built_by_paper, dumped):
    before = dumped.read_bytes()
    with pytest.raises(ConflictError, match="is a dump of"):
        built_by_paper.dump(dumped)
    assert dumped.read_bytes() == before
    assert dumped.stat().st_mode & 0o077 == 0


def test_a_dump_of_format_1_opens_whole(new_base):
    base = new_base()
    info = base.restore(Path(__file__).parents[1] / "fixtures" / "format-1.kb")
    assert (info.documents, info.added, info.removed, info.decisions) == (20, 1, 1, 3)
    for _ in ("as stored", "learned again"):
        assert not any(finding.violations for finding in base.check())
        assert base.similarity("judge", "jury").score > base.similarity("judge", "loan").score
        assert base.term("prosecutor").term == "lawyer"
        assert base.term("mortgage").accepted
        assert [base.search(word).hits[0].id for word in ("zeppelin", "airship")] == ["new", "new"]
        assert base.search("attorney", over="concepts").hits[0].id.startswith("court/")
        assert base.disambiguate("The lawyer slept.")[0].concept == base.concepts("attorney")[0].id
        for chains in (base.saved_chains()["article"], base.chains(sample.ARTICLE)):
            assert "witness" in [member.term for chain in chains for member in chain.members]
        base.rebuild()
