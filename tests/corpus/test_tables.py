import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.corpus.tables import Row, read_table
from kb.errors import InputError

CELL = st.text('aé ,;|\t\n"=#').map(str.strip)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    cells=st.lists(CELL, max_size=4),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [["Export, May"], []], [["Export", "", ""]]]),
    opening=st.sampled_from(["", "\ufeff", "sep={}\r\n"]),
)
def test_a_table_reads_back_however_it_was_saved(scratch, cells, delimiter, quoting, above, opening):
    saved = io.StringIO()
    rows = [*above, ["ID", " Text", "year"], *([number, cell, 2004] for number, cell in enumerate(cells))]
    csv.writer(saved, delimiter=delimiter, quoting=quoting).writerows(rows)
    (path := scratch / "table.csv").write_bytes((opening.format(delimiter) + saved.getvalue()).encode())
    assert list(read_table(path, ["id", "text"])) == [
        Row(len(above) + 2 + number, {"id": str(number), "text": cell, "year": "2004"})
        for number, cell in enumerate(cells)
    ]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('TEXT\nOil, gas; coal\n"two\nlines"\n', ["Oil, gas; coal", "two\nlines"]),
        ("body,label\na,x\n,\n\nbody,label\nb,y,,\n", ["a", "b"]),
        ('id, text\n1, "a, b"\n', ["a, b"]),
        (
            'id\ttext\n1\t"No," he said\n2\t"Open\n3\tshut"\n4\t"On\n',
            ['"No," he said', '"Open', 'shut"', '"On'],
        ),
        ('id\ttext\n1\t"Open\n\n2\tIt is 5"\n', ['"Open', 'It is 5"']),
        ("id,text\n", []),
    ],
)
def test_tables_as_people_write_them(read, content, texts):
    assert [document.text for document in read("a.csv", content)] == texts


def test_no_column_hides_another(read):
    assert read("a.csv", ",text,tag,tag,\n0,x,a,b,\n")[0].fields == {
        "column (1)": "0",
        "tag": "a",
        "tag (4)": "b",
    }
    assert read("a.csv", "text,Text\na,b\n", text_columns=("Text",))[0].text == "b"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Export\nkey;summary\n1;x\n", 'Its columns are "key", "summary". Pick the text with `text_columns'),
        ("id,text\n1,Oil, gas\n", "row 2 has 3 cell.*the header 2"),
        ("id\ttext\n1\tOil\nand gas\n", "row 3 has 1 cell.*the header 2"),
        ('id,text\n1,"Oil\n2,gas\n', "row 2 has a quote that is not closed"),
    ],
)
def test_an_unclear_table_is_an_error(read, content, message):
    with pytest.raises(InputError, match=message):
        read("a.csv", content)


def test_a_table_named_txt_is_read_as_the_options_say(read):
    assert [each.text for each in read("a.txt", "TI\tAB\nSalt\tIt melts.\n", text_columns=("AB",))] == [
        "It melts."
    ]
    assert read("b.txt", "A note, AB or not.", text_columns=("AB",))[0].text == "A note, AB or not."


def test_a_header_may_be_long(read):
    names = ",".join(f"column{number}" for number in range(9000))
    assert read("a.csv", f"{names},text\n{',' * 9000}oil\n")[0].text == "oil"
