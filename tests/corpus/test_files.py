import bz2
import gzip
import lzma
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb import limits
from kb.corpus import files
from kb.corpus.formats.read import FORMATS
from kb.corpus.sources import read_documents
from kb.errors import InputError, LimitError

COMPRESSORS = [(".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)]


@pytest.mark.parametrize(
    ("saved_as", "option"),
    [
        ("utf-8", None),
        ("utf-8-sig", None),
        ("utf-8-sig", "utf8"),
        ("utf-16", None),
        ("utf-32", None),
        ("utf-16", "cp1252"),
        ("cp1252", "cp1252"),
    ],
)
def test_text_is_kept_as_decoded_less_its_bom(read, saved_as, option):
    text = " Café\r\n\r\nthé\rC++\n"
    assert read("a.txt", text.encode(saved_as), encoding=option)[0].text == text


@pytest.mark.parametrize("saved_as", ["utf-16-le", "cp1252"])
def test_another_encoding_is_never_garbled(read, saved_as):
    with pytest.raises(InputError, match=r"a\.txt .*encoding=NAME"):
        read("a.txt", "It’s plain".encode(saved_as))


@pytest.mark.parametrize("name", ["utf-9", "base64"])
def test_an_unknown_encoding_is_refused(read, name):
    with pytest.raises(InputError, match="is not an encoding"):
        read("a.txt", "text", encoding=name, skip_unreadable=True)


@pytest.mark.parametrize(("suffix", "compress"), COMPRESSORS)
def test_compressed_files_are_read_and_damaged_ones_named(read, suffix, compress):
    packed = compress(b'{"text": "oil"}\n')
    assert read(f"a.jsonl{suffix}", packed)[0].text == "oil"
    with pytest.raises(InputError, match="cut short"):
        read(f"a.jsonl{suffix}", packed[:-9])
    with pytest.raises(InputError, match="cannot be read"):
        read(f"a.jsonl{suffix}", b"this was never compressed")


def test_a_bomb_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FREE_BYTES", 2**20)
    with pytest.raises(LimitError, match="expands"):
        read("a.jsonl.gz", gzip.compress(b"\n" * 2**23))


@pytest.mark.parametrize(
    ("name", "form"),
    [("a.txt", "%s"), ("a.jsonl", '{"text": "%s"}'), ("a.json", '[{"text": "%s"}]'), ("a.csv", 'text\n"%s"')],
)
def test_a_long_line_is_whole_up_to_the_limit(read, monkeypatch, name, form):
    text = "word " * 400_000 + "end"
    assert read(name, form % text)[0].text == text
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 1_000_000)
    with pytest.raises(LimitError, match="1,000,000 characters"):
        read(name, form % text)


@settings(derandomize=True, deadline=None, database=None)
@given(text=st.text("aé\r\n\x0c\u2028"), head=st.integers(1, 8))
def test_lines_do_not_depend_on_where_the_head_ends(scratch, text, head):
    (path := scratch / "lines.txt").write_bytes(text.encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "HEAD_CHARACTERS", head)
        with files.open_text(path) as file:
            assert list(file.lines()) == [line.decode() for line in text.encode().splitlines(keepends=True)]


PIECES = [*'{}[]",;:\t\n\r\\ aé1\0', '"text"', "text", "id", "sep=", "<p>", "</", "<a href>", "---\n", "```"]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(suffix=st.sampled_from(sorted(FORMATS)), pieces=st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_file_gives_documents_or_one_line_that_names_it(scratch, suffix, pieces):
    (path := scratch / f"any{suffix}").write_bytes("".join(pieces).encode())
    try:
        outcome = [document.source for document in read_documents([path])]
    except InputError as error:
        outcome = [str(error)]
    assert all(path.name in line and "\n" not in line for line in outcome)


def test_the_manual_lists_every_limit_and_format():
    manual = (Path(__file__).parents[2] / "docs/inputs.md").read_text("utf-8")
    assert {*filter(str.isupper, vars(limits)), *FORMATS} <= set(re.findall(r"`([.\w]+)`", manual))
