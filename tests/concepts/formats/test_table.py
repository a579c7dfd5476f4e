import pytest

from kb.concepts.dictionary import ANY_PART, Entry
from kb.errors import InputError, LimitError
from tests.concepts.samples import read

ENTRIES = [
    Entry("café", "1", ANY_PART, ["coffee shop", "bistro"], []),
    Entry("bank", "land", ANY_PART, ["shore"], ["slope"]),
]


@pytest.mark.parametrize(
    "text",
    [
        "café\t1\tcoffee shop, bistro\nbank\tland\tshore, slope (generic term)\n",
        "\ufeffcafe\u0301\t1\tcoffee\u00a0shop|bistro\r\n\r\nbank\tland\tshore;slope (generic term)",
        "# Mine\ncafé\t1\tcoffee shop\tbistro (old, rare)\n\t\t\nbank \t land\tshore\tslope (generic term)\n",
        'café\t1\t"coffee shop"\nbank\tland\t"shore, slope (generic term)"\ncafé\t1\tbistro\n',
        "word\tsense\tsynonyms\ncafé\t1\tcoffee shop, bistro\nbank\tland\tshore, slope (generic term)\n",
        "word\tsense\tsynonyms\ncafé\t1\tcoffee shop\tbistro\nbank\tland\tshore\tslope (generic term)\n",
        'Mine\nSense;WORD;Synonyms\n1;café;"coffee shop\nbistro"\nland;bank;shore, slope (generic term)\n',
    ],
)
@pytest.mark.parametrize("name", ["words.tsv", "words.txt"])
def test_a_table_as_people_save_it(tmp_path, name, text):
    assert read(tmp_path, name, text).entries == ENTRIES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("car\t1\tauto\nbus\tcoach\n", "line 2 should be a word, a sense and its synonyms"),
        ("car\t1\tauto\n\t1\tcoach\n", "line 2 has no word"),
        ("word\tsense\tsynonyms\ncar\t\tauto\n", "row 2 has no sense"),
        ("word\tsynonyms\ncar\tauto\n", 'has no column "sense"'),
    ],
)
def test_a_bad_line_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"bad\.tsv.*{message}"):
        read(tmp_path, "bad.tsv", text)


def test_another_encoding_is_asked_for_and_never_guessed(tmp_path):
    content = "café\t1\tbistro\n".encode("cp1252")
    with pytest.raises(InputError, match="encoding=NAME"):
        read(tmp_path, "old.tsv", content)
    assert read(tmp_path, "old.tsv", content, "cp1252").entries[0].word == "café"


def test_the_limit_on_senses(tmp_path):
    with pytest.raises(LimitError, match='"car" 1,001 senses'):
        read(tmp_path, "many.tsv", "".join(f"car\t{number}\tauto\n" for number in range(1001)))
