import pytest

from kb.language.analyzer import Analyzer
from kb.terms.matching import find_mentions, lookup_keys
from tests.language.texts import mentions, terms

KNOWN = {
    name.lower(): name for name in ("bank", "England", "Bank of England", "interest rate", "rate", "mark")
}


def test_the_longest_known_unit_wins_in_any_inflection():
    assert mentions("The Bank of England told the banks about interest rates.", known=KNOWN) == [
        ("Bank of England", "Bank of England"),
        ("bank", "banks"),
        ("interest rate", "interest rates"),
    ]


def test_a_known_word_is_no_mention_as_a_verb():
    assert terms("They rate the bank highly.", known=KNOWN) == ["bank"]


def test_unknown_nouns_and_names_are_mentions():
    text = "Last Monday, Mr Mark Sparrow gave 5 ml to the zebras on page 3, with the DNA."
    assert terms(text, known=KNOWN) == ["Mark Sparrow", "zebra", "DNA"]


def test_cases_of_an_unknown_word_are_one_term():
    assert len(set(terms("We asked Zorblax about the zorblax.", known={}))) == 1


def test_stop_terms_and_must_have_terms_hold_in_new_texts():
    text, known = "The zebras need state of the art fences.", {"state of the art": "state of the art"}
    lists = {"stop_terms": ("zebra",), "keep_terms": ("state of the art",)}
    assert terms(text, known=known, **lists) == ["state of the art", "fence"]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "The prime minister told Tony Blair about the interest rates of the Bank of England last year.",
            ["prime minister", "Tony Blair", "interest rate", "Bank of England", "year"],
        ),
        ("fr", "Le taux d’intérêt inquiète les réseaux sociaux.", ["taux d'intérêt", "réseaux sociaux"]),
        ("de", "Angela Merkel lobt die Europäische Union.", ["Angela Merkel", "Europäische Union"]),
    ],
)
def test_with_no_base_patterns_alone_make_compounds(language, text, expected):
    assert terms(text, language) == expected


def test_each_text_has_its_own_sentences():
    tokens = Analyzer("en").analyze(["They fed a cat.", "", "Oh! The dog saw a cat."])
    mentions = find_mentions(tokens, "en", lambda _: {})
    assert mentions.terms == ["cat", "dog", "cat"]
    empty, last = mentions.only(1, tokens), mentions.only(2, tokens)
    assert (empty.terms, empty.spans.shape, tokens.only(1).sentence_spans.shape) == ([], (0, 2), (0, 2))
    assert (last.terms, last.sentence.tolist()) == (["dog", "cat"], [1, 1])
    assert tokens.only(2).sentence_spans.tolist() == [[0, 3], [4, 22]]


def test_a_term_at_the_end_of_a_line_of_two_million_characters_is_found():
    text = "and so it was that they went on " * 62_500 + "to the bank"
    assert mentions(text, known=KNOWN) == [("bank", "bank")]


@pytest.mark.parametrize(
    ("language", "typed", "key"),
    [
        ("en", "Banks", "bank"),
        ("en", "bank's", "bank"),
        ("en", "human right", "human rights"),
        ("de", "Häusern", "haus"),
        ("fr", "l’économie", "économie"),
        ("fr", "pommes de terre", "pomme de terre"),
    ],
)
def test_a_typed_word_leads_to_its_unit(language, typed, key):
    assert key in lookup_keys(typed, language)
