import json

import pytest

from kb.errors import InputError


@pytest.fixture
def records(read):
    return lambda *given, **options: read("a.jsonl", "\n".join(map(json.dumps, given)), **options)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"_id": "a", "title": "T", "text": "x", "label": 1}, ("a", "T", "x", {"label": 1})),
        ({"ID": 7.0, "Body": ["x", "y"], "Title": 1984}, ("7", "1984", "x\n\ny", {})),
        ({"_id": {"$oid": "f0"}, "text": None, "body": "y"}, ("f0", "", "y", {"text": None})),
        ({"id": 0, "title": "T"}, ("0", "T", "", {})),
        ({"id": "=`<b>#\",'", "text": float("nan")}, ("=`<b>#\",'", "", "", {})),
    ],
)
def test_fields_find_their_parts(records, record, expected):
    (document,) = records(record)
    assert (document.id, document.title, document.text, document.fields) == expected


def test_a_record_with_no_id_is_named_by_its_content_and_not_its_place(records):
    a, b, dated = {"text": "a"}, {"text": "b"}, {"text": "b", "year": 2004}
    ids = [document.id for document in records(a, b, dated, b)]
    assert len(set(ids)) == 4
    assert all("a.jsonl#" in id_ for id_ in ids)
    assert [document.id for document in records(dated, b, b)] == [ids[2], ids[1], ids[3]]


def test_chosen_fields_are_joined_in_order(records):
    first, second = records(
        {"Ticket ID": 1, "answer": "A", "question": "Q", "id": "x"},
        {"Ticket ID": 2, "question": "R"},
        text_columns=("question", "answer"),
        id_column="ticket_id",
    )
    assert (first.id, first.text, first.fields, second.text) == ("1", "Q\n\nA", {"id": "x"}, "R")


@pytest.mark.parametrize(
    ("record", "options", "message"),
    [
        ({"title": "T", "summary": "x"}, {}, 'It has "title", "summary"; pick the text with `text_columns'),
        ({"q": "x"}, {"text_columns": ("q", "anser")}, 'has the field "anser"'),
        ({"text": "x"}, {"id_column": "key"}, 'line 1 has no id in "key"'),
        ({"text": {"en": "x"}}, {}, '"text" must be a string'),
        ({"text": "x", "id": [1]}, {}, '"id" is not a string or a number'),
    ],
)
def test_no_text_is_lost_silently(records, record, options, message):
    with pytest.raises(InputError, match=message):
        records(record, **options)


def test_a_title_is_not_taken_for_a_record_whose_text_has_another_name(records):
    assert records({"text": "x"}, {"title": "T", "year": 2004})[1].content == "T\n\n"
    with pytest.raises(InputError, match='line 2 has no "text" field'):
        records({"text": "x"}, {"title": "T", "description": "The narwhal swam."})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ask <jan@example.org> if p<0.05 in <i>E. coli</i>.\n\nOr not.",
            "Ask <jan@example.org> if p<0.05 in E. coli.\n\nOr not.",
        ),
        ("Use  the <div> tag, R&D &c;", "Use  the <div> tag, R&D &c;"),
    ],
)
def test_what_only_looks_like_html_stays(records, text, expected):
    assert records({"text": text})[0].text == expected
