"""Fields, through the commands that pick, group, tabulate and draw by them."""

import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from kb.cli.command import OPEN
from kb.cli.main import app
from kb.corpus.fields import Field
from kb.errors import InputError
from tests import sample

FORMULA = '=HYPERLINK("x") $é$'


@pytest.fixture(scope="module")
def dated(lasting_base):
    base = lasting_base()
    documents = [
        replace(
            each,
            title=FORMULA,
            fields={"year": str(2020 + n % 3), "source": FORMULA, "tags": ["a", each.id[0]]},
        )
        for n, each in enumerate(sample.documents(6))
    ]
    base.build(documents, language="en")
    return base


@pytest.fixture
def printed(dated, environment):
    def run(*arguments, stdin=""):
        with OPEN:
            done = CliRunner().invoke(app, [*map(str, arguments), "--kb", dated.name], stdin, environment)
        assert done.exit_code == 0, done.output
        return done.stdout.removeprefix("\ufeff")

    return run


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_topics_by_year_are_a_table(printed, dated):
    table = rows(printed("topics", "--by", "year", "--format", "csv"))
    assert [(row["label"], float(row["2021"])) for row in table] == [
        (each.label, each.by["2021"]) for each in dated.topics(by="year")
    ]


def test_users_text_stays_text_and_numbers_stay_numbers(printed):
    table = rows(printed("documents", "--where", "year>=2021", "--format", "csv"))
    assert len(table) == 16
    assert {(row["title"], row["source"]) for row in table} == {(f"'{FORMULA}", f"'{FORMULA}")}
    assert {row["year"] for row in table} == {"2021", "2022"}


def test_classified_texts_are_a_table(printed, dated):
    (row,) = rows(printed("classify", "-", "--format", "csv", stdin=sample.ARTICLE))
    assert row["topic 1"] == dated.classify(sample.ARTICLE)[0].id


@pytest.mark.parametrize(
    ("by", "named"),
    [([], "Share of the documents"), (["--by", "year"], "2021"), (["--by", "source"], FORMULA)],
)
def test_a_plot_names_each_topic(printed, dated, tmp_path, by, named):
    printed("topics", *by, "--plot", tmp_path / "topics.svg")
    texts = set(ElementTree.parse(tmp_path / "topics.svg").getroot().itertext())
    assert {named, *(each.label for each in dated.topics())} <= texts


def test_fields_are_listed_and_are_properties(dated):
    assert dated.info().fields[0] == Field("year", "number", 24, 3, ["2020", "2021", "2022"])
    count = """MATCH (d:CorpusDocument {kb: $kb}) WHERE d.year >= 2021 AND 'a' IN d.tags
        RETURN count(d.field_source) AS n"""
    assert dated.cypher(count) == [{"n": 16}]


def test_an_unknown_field_lists_the_fields(dated):
    with pytest.raises(InputError, match=r'has the field "yaer".*"year", "source", "tags"'):
        dated.documents(where=["yaer=2020"])
