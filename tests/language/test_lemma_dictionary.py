import pytest

from kb import paths
from kb.language.lemma_dictionary import Dictionary


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def test_a_cut_cache_is_made_again(cache):
    assert Dictionary("cy").lemma("llyfrau") == "llyfr"
    (trie,) = cache.rglob("*.dic")
    whole = trie.read_bytes()
    trie.write_bytes(whole[: len(whole) // 2])
    assert Dictionary("cy").lemma("llyfrau") == "llyfr"
    assert trie.read_bytes() == whole


def test_words_are_found_where_no_cache_can_be_written(cache):
    cache.write_text("not a folder")
    assert Dictionary("cy").lemma("llyfrau") == "llyfr"
