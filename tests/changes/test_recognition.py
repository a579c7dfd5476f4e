"""Documents that come without ids are neither overwritten nor doubled."""

import io
import shutil
import sys
from pathlib import Path

import pytest

from kb import Document
from kb.changes.records import Added
from kb.errors import ConflictError, NotFoundError
from kb.graph.draft import change
from kb.graph.migrations.origins import add_origins
from tests import sample


@pytest.fixture(scope="module")
def base(lasting_base):
    """Shared, so each test writes about words of its own."""
    base = lasting_base()
    base.build(sample.documents(4), language="en")
    return base


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def sources(base, word):
    return {hit.id: hit.source for hit in base.search(word, 99).hits if word in hit.snippet}


def test_records_without_ids_are_known_by_their_content(base):
    write("today.csv", "text\napple one\napple two\napple two\n")
    base.add("today.csv")
    write("today.csv", "text\napple two\napple three\n")
    assert base.add("today.csv", update=True) == Added(1, 0, 1)
    Path("today.csv").rename("monday.csv")
    assert base.add("monday.csv", update=True) == Added(0, 0, 2)
    assert sorted(hit.snippet for hit in base.search("apple").hits) == [
        f"apple {word}" for word in ("one", "three", "two", "two")
    ]


def test_a_second_text_on_standard_input_leaves_the_first(base, monkeypatch):
    for text, expected in [("pear one", (1, 0, 0)), ("pear two", (1, 0, 0)), ("pear one", (0, 0, 1))]:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert base.add("-", update=True) == Added(*expected)
    assert len(sources(base, "pear")) == 2


def test_a_moved_folder_keeps_its_documents(base):
    for name in ("0", "1", "2", "deep/3"):
        write(f"docs/{name}.txt", f"The plum {name} met the judge.")
    base.add("docs")
    base.save_chains({"docs/1.txt": base.chains(sample.ARTICLE)})
    Path("docs").rename("docs2")
    assert base.remove("docs2/2.txt") == 1
    Path("docs2/2.txt").unlink()
    write("docs2/deep/3.txt", "The plum was edited.")
    with pytest.raises(ConflictError):
        base.add("docs2")
    assert base.add("docs2", update=True) == Added(0, 1, 2)
    assert sources(base, "plum") == {f"docs/{n}.txt": f"docs2/{n}.txt" for n in ("0", "1", "deep/3")}
    fields = base.cypher("MATCH (d:CorpusDocument {kb: $kb, id: 'docs/0.txt'}) RETURN d.fields AS fields")
    assert fields == [{"fields": '{"folder": "docs2"}'}]
    assert "docs/1.txt" in base.saved_chains()
    shutil.rmtree("docs2")
    assert base.remove("docs2/0.txt", "docs/0.txt", "docs/1.txt") == 2
    with pytest.raises(NotFoundError):
        base.remove("docs2/0.txt")


def test_a_file_is_the_same_from_any_folder_and_its_namesake_is_another(base, monkeypatch, tmp_path):
    for year in ("2023", "2024"):
        write(tmp_path / year / "report.txt", f"The fig of {year}.")
        monkeypatch.chdir(tmp_path / year)
        assert base.add("report.txt", update=True) == Added(1, 0, 0)
    monkeypatch.chdir(tmp_path)
    write("2023/report.txt", "The fig, corrected.")
    assert base.add(".", update=True) == Added(0, 1, 1)
    assert sorted(hit.snippet for hit in base.search("fig").hits) == [
        "The fig of 2024.",
        "The fig, corrected.",
    ]


def test_one_shared_file_does_not_make_two_folders_the_same(base):
    for folder in ("jan", "feb"):
        write(f"{folder}/licence.txt", "All rights reserved.")
        write(f"{folder}/news.txt", f"The lime of {folder}.")
        base.add(folder, update=True)
        shutil.rmtree(folder)
    assert set(sources(base, "lime")) == {"jan/news.txt", "feb/news.txt"}


def test_an_edited_file_of_a_moved_working_folder_is_updated(base, monkeypatch, tmp_path):
    for checkout, expected in [("first", Added(1, 0, 0)), ("second", Added(0, 1, 0))]:
        write(tmp_path / checkout / "notes/kiwi.txt", f"The kiwi, {checkout}.")
        monkeypatch.chdir(tmp_path / checkout)
        assert base.add("notes/kiwi.txt", update=True) == expected
        Path("notes/kiwi.txt").unlink()


def test_the_absolute_ids_of_format_1_keep_working(base, graph):
    write("old/a.txt", "The date, whole.")
    write("old/rows.csv", "text,year\ndate one,2004\n")
    file, rows = (str(Path(name).resolve()) for name in ("old/a.txt", "old/rows.csv"))
    base.add(Document(file, "The date, whole.", source=file))
    base.add(Document(f"{rows}#1", "date one", source=f"{rows}, row 2", fields={"year": "2004"}))
    with change(graph, base.name) as draft:
        add_origins(draft)
    assert base.add("old", update=True) == Added(0, 0, 2)
    assert sources(base, "date") == {file: "old/a.txt", f"{rows}#1": "old/rows.csv, row 2"}
    assert base.remove("old/a.txt", f"{rows}#1") == 2
