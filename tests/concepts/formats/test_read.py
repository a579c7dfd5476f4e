import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kb.concepts.dictionary import Dictionary
from kb.concepts.formats.read import read_dictionary
from kb.concepts.inventory import form_concepts
from kb.errors import InputError
from kb.graph.packed import pack, unpack
from kb.settings import Method
from tests.concepts.samples import TABLE, read, write_wordnet

seeded = settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def lists_of(alphabet):
    word = st.text(alphabet, min_size=1, max_size=5)
    return st.lists(
        st.lists(word, min_size=2, max_size=4, unique=True), min_size=1, max_size=5, unique_by=frozenset
    )


@seeded
@given(lists_of("abéя-'+"), st.sampled_from(["\n", "\r\n", "\r"]))
def test_what_is_written_is_read(tmp_path, lists, end):
    mythes = "UTF-8\n" + "".join(f"{word}|1\n-|{'|'.join(rest)}\n" for word, *rest in lists)
    table = "".join(f"{word}\t{n}\t{', '.join(rest)}\n" for n, (word, *rest) in enumerate(lists))
    for name, text in (("a.dat", mythes), ("a.tsv", table)):
        entries = read(tmp_path, name, text.replace("\n", end)).entries
        assert sorted([entry.word, *entry.synonyms] for entry in entries) == sorted(lists)


@seeded
@given(lists_of("aé,=>\\#|("))
def test_escaped_solr_rules_are_read(tmp_path, lists):
    text = "\n".join(", ".join(re.sub(r"[,=\\#]", r"\\\g<0>", word) for word in rule) for rule in lists)
    assert [
        [member.word for member in synset.members] for synset in read(tmp_path, "s", text).synsets
    ] == lists


FILES = {
    "a.dat": "UTF-8\ncar|2\n(noun)|auto|vehicle (generic term)\n-|wagon\nauto|1\n(noun)|car\n",
    "a.tsv": TABLE[:200],
    "a.csv": 'word,sense,synonyms\ncar,1,"auto, wagon"\n',
    "a.txt": "car, auto\nwagon => car\n",
}
damage = st.lists(
    st.tuples(
        st.integers(0, 900),
        st.integers(0, 12),
        st.lists(st.sampled_from(b'|\t\n\r,"()\\=>%-09 a\0\xc3\xa0'), max_size=3),
    ),
    min_size=1,
    max_size=3,
)


@pytest.mark.parametrize("name", [*FILES, "data.noun", "index.sense"])
@seeded
@given(damage)
def test_a_damaged_file_gives_concepts_or_an_input_error(tmp_path, name, edits):
    content = bytearray(
        FILES[name].encode() if name in FILES else (write_wordnet(tmp_path) / name).read_bytes()
    )
    for place, length, new in edits:
        start = place % (len(content) + 1)
        content[start : start + length] = bytes(new)
    with suppress(InputError):
        dictionary = read(tmp_path, name, bytes(content))
        for method in Method:
            inventory = form_concepts(dictionary, method)
            assert all(inventory.words)
            assert len(set(inventory.concept_ids)) == inventory.concepts


def test_a_dictionary_survives_packing(tmp_path):
    for dictionary in (read(tmp_path, "a.tsv", TABLE), read_dictionary(write_wordnet(tmp_path))):
        assert Dictionary.from_plain(unpack(pack(dictionary.to_plain()))) == dictionary


def test_what_is_no_dictionary_is_refused_with_the_formats(tmp_path):
    (tmp_path / "th.idx").write_text("UTF-8\n1\ncar|6\n")
    (tmp_path / "empty.txt").touch()
    for name in ("", "missing.dat", "th.idx", "empty.txt"):
        with pytest.raises(InputError, match="Give a MyThes"):
            read_dictionary(tmp_path / name)
