import io
import os
import subprocess
import sys

import pytest

from kb import limits
from kb.corpus import parallel
from kb.corpus.document import Document
from kb.corpus.options import ReadOptions
from kb.corpus.sources import SourceReader, read_documents
from kb.errors import InputError, LimitError
from kb.progress import SILENT
from kb.util.workers import SERIAL, start_workers


def texts(*sources, **keywords):
    return [document.text for document in read_documents(sources, **keywords)]


def test_a_file_has_one_origin_however_it_is_reached(write, tmp_path, monkeypatch):
    path = write("a/notes.txt", "one")
    (tmp_path / "link").symlink_to(path.parent)
    monkeypatch.chdir(path.parent)
    ways = [path, path.parent, tmp_path, ".", "notes.txt", "../a/notes.txt", tmp_path / "link/notes.txt"]
    found = {(each.id, each.origin.path) for way in ways for each in read_documents([way])}
    assert found == {("notes.txt", str(path.resolve()))}
    assert texts(*ways) == ["one"]


def test_ids_sources_and_folders_are_relative(write, tmp_path, monkeypatch):
    for name in ["here/docs/2004/x.txt", "a/docs/x.txt", "b/docs/x.txt", "b/docs/y.txt", "c/z.txt"]:
        write(name, name)
    write("here/rows.csv", "id,text\n7,seven")
    monkeypatch.chdir(tmp_path / "here")
    found = read_documents([".", tmp_path / "a/docs", "../b/docs", tmp_path / "c/z.txt"])
    assert [(each.id, each.source, each.fields.get("folder")) for each in found] == [
        ("7", "rows.csv, row 2", None),
        ("docs/2004/x.txt", "docs/2004/x.txt", "docs/2004"),
        ("a/docs/x.txt", "a/docs/x.txt", "a/docs"),
        ("b/docs/x.txt", "b/docs/x.txt", "b/docs"),
        ("b/docs/y.txt", "b/docs/y.txt", "b/docs"),
        ("c/z.txt", "c/z.txt", "c"),
    ]


def test_links_do_not_lead_out_of_a_folder(write, tmp_path, notes):
    secret = write("private/secret.txt", "secret")
    folder = write("docs/.store/kept.txt", "kept").parent.parent
    (folder / "inside.txt").symlink_to(".store/kept.txt")
    (folder / "file.txt").symlink_to(secret)
    (folder / "folder").symlink_to("../private")
    assert texts(folder, progress=notes) == ["kept"]
    assert all(str(folder / name) in notes.messages[0] for name in ["file.txt", "folder"])
    assert texts(folder / "file.txt") == texts(folder / "folder") == ["secret"]


def test_folders_are_read_in_order_and_equal_names_do_not_collide(write, tmp_path):
    for name in ["b/x.txt", "a/x.txt", "z.TXT"]:
        write(name, name)
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert texts(tmp_path) == ["z.TXT", "a/x.txt", "b/x.txt"]


def test_litter_is_ignored_and_other_kinds_are_named(write, tmp_path, notes):
    for name in [".DS_Store", "._x.txt", "Thumbs.db", "~$x.docx", "__MACOSX/x.txt", ".git/x.txt", "x.txt~"]:
        write(name, b"\0\xff")
    write("x.txt", "text")
    picture = write("photo.png", b"\x89PNG")
    assert texts(tmp_path, progress=notes) == ["text"]
    assert len(notes.messages) == 1
    assert str(picture) in notes.messages[0]


def test_a_missing_path_fails_before_any_work(write):
    with pytest.raises(InputError, match=r"missing\.txt: No such file"):
        read_documents([write("x.txt", "text"), "missing.txt"])


def test_an_iterator_of_documents_is_not_read_ahead():
    given = (Document(str(number), "text") for number in range(3))
    assert next(read_documents(given)).id == "0"
    assert next(given).id == "1"


def test_one_file_in_another_encoding_is_named_or_skipped(write, tmp_path, notes):
    write("a.txt", "café")
    write("b.txt", "café noir".encode("cp1252"))
    write("c.txt", "thé")
    with pytest.raises(InputError, match=r"b\.txt is not UTF-8.*encoding=NAME.*skip_unreadable=True"):
        texts(tmp_path)
    assert texts(tmp_path, options=ReadOptions(skip_unreadable=True), progress=notes) == ["café", "thé"]
    assert "b.txt is not UTF-8" in notes.messages[0]


def test_a_broken_link_is_named(tmp_path):
    (tmp_path / "gone.txt").symlink_to(tmp_path / "nowhere")
    with pytest.raises(InputError, match=r"gone\.txt cannot be read: No such file"):
        texts(tmp_path)


def test_a_format_that_would_be_garbled_is_refused(read):
    with pytest.raises(InputError, match="Save the mail as"):
        read("letter.msg", "Hello")


def test_a_repeated_id_names_both_places_even_when_skipping(write):
    first = write("a.jsonl", '{"id": "x", "text": "a"}\n{"id": 7, "text": "b"}')
    second = write("b.csv", "id,text\n7,c")
    with pytest.raises(InputError, match=r'"7" is used twice: in .*a\.jsonl, line 2 and in .*b\.csv, row 2'):
        texts(first, second, options=ReadOptions(skip_unreadable=True))


def test_empty_and_equal_texts_are_all_yielded():
    assert texts(Document("a", ""), Document("b", "same"), Document("c", "same")) == ["", "same", "same"]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("[1] Café\r\n", [("stdin", "[1] Café\r\n")]),
        ('\ufeff{"id": "a", "text": "x"}\n{"id": 2, "text": "y"}\n', [("a", "x"), ("2", "y")]),
        ('[{"id": "a", "text": "x"}]', [("a", "x")]),
    ],
)
def test_standard_input_is_text_or_json(monkeypatch, given, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode()), "ascii"))
    assert [(document.id, document.text) for document in read_documents(["-"])] == expected
    assert not sys.stdin.closed


def test_the_locale_changes_nothing(write, tmp_path):
    write("été.txt", "café")
    code = "from kb.corpus.sources import *; d, = read_documents(['.']); print(ascii([d.id, d.text]))"
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True)
    assert printed.strip() == ascii(["été.txt", "café"])


def test_what_cannot_be_stored_is_blanked_and_offsets_hold():
    given = Document("a", "x\0y\ud83dz", "t\0", fields={"n": float("nan"), "k\0": ["\udc00"]})
    assert list(read_documents([given])) == [Document("a", "x y z", "t ", fields={"n": None, "k ": [" "]})]


@pytest.mark.parametrize(
    ("document", "error"),
    [
        (Document(" ", "text"), InputError),
        (Document("a\ud800", "text"), InputError),
        (Document(1, "text"), InputError),
        (Document("a", None), InputError),
        (Document("a", "text", fields={"when": object()}), InputError),
        (Document("é" * limits.ID_BYTES, "text"), LimitError),
    ],
)
def test_given_documents_are_checked(document, error):
    with pytest.raises(error, match="document 1"):
        texts(document)


def test_an_archive_is_read_as_a_folder(write, zipped, notes, tmp_path, monkeypatch):
    inner = {
        "b/x.md": "*two*",
        "../a.txt": "one",
        "c.png": "",
        "__MACOSX/x.txt": "",
        "d.zip": "",
        "e.txt.gz": "",
    }
    write("all.zip", zipped(inner))
    monkeypatch.chdir(tmp_path)
    found = [(each.id, each.text) for each in read_documents(".", progress=notes)]
    assert found == [("all.zip/a.txt", "one"), ("all.zip/b/x.md", "two")]
    assert all(
        name in note for name, note in zip(["c.png", "d.zip", "e.txt.gz"], notes.messages, strict=True)
    )


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx", "a.pptx", "a.epub"])
def test_a_package_that_expands_too_far_is_refused(read, zipped, monkeypatch, name):
    monkeypatch.setattr(limits, "EXPANSION_FREE_BYTES", 2**20)
    with pytest.raises(LimitError, match="expands"):
        read(name, zipped({"a.txt": " " * 2**22}))


def test_workers_read_and_report_as_one_process_does(write, tmp_path, monkeypatch):
    files = {
        "a.md": "one",
        "b.txt": "two",
        "c.docx": "no",
        "d.md": "",
        "e.bib": "@a{b,\n@a{c, title={three}}",
    }
    for name, content in (files | {"f.png": ""}).items():
        write(name, content)
    monkeypatch.setattr(parallel, "TASK_BYTES", 1)
    serial, spread = (SourceReader(tmp_path, ReadOptions(skip_unreadable=True), SILENT) for _ in range(2))
    with start_workers(2) as workers:
        assert list(spread.documents(workers)) == list(serial.documents(SERIAL))
    assert spread.reading == serial.reading
    assert (spread.reading.documents, spread.reading.empty) == (3, 1)
    assert spread.reading.files == {".md": 1, ".txt": 1, ".bib": 1}
    assert [each.file[-5:] for each in spread.reading.skipped] == [".docx", "e.bib", "f.png"]


def test_a_file_that_gives_nothing_is_named(read, notes):
    assert read("a.bib", "These are notes, and no entries.") == []
    assert notes.messages[0].endswith("a.bib: No record was found.")
