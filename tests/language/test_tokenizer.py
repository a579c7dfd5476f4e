import base64
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.language.analyzer import Analyzer
from kb.language.folding import fold
from kb.limits import TOKEN_CHARACTERS
from kb.terms.matching import find_mentions
from tests.language.texts import forms, mentions, terms


@pytest.mark.parametrize(
    "word", ["C++", "C#", ".NET", "Node.js", "TCP/IP", "COVID-19", "AT&T", "H5N1", "O'Brien"]
)
def test_technical_words_are_whole_terms(word):
    assert word in terms(f"They wrote about {word}, and then stopped.")
    assert word in terms(f"Wir nutzen {word} heute.", "de")


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "The bank's staff don't (yet).",
            ["The", "bank", "'s", "staff", "do", "n't", "(", "yet", ")", "."],
        ),
        ("en", "buy/sell 1,200.50", ["buy", "/", "sell", "1,200.50"]),
        ("fr", "L’économie aujourd'hui, dit-il", ["L'", "économie", "aujourd'hui", ",", "dit", "-il"]),
        ("it", "dell'acqua", ["dell'", "acqua"]),
        ("hi", "किसान खेती करते हैं।", ["किसान", "खेती", "करते", "हैं", "।"]),
        ("ta", "பழமையான மொழி", ["பழமையான", "மொழி"]),
        ("en", "Brand™", ["Brand", "™"]),
    ],
)
def test_words_are_cut_where_the_language_cuts_them(language, text, expected):
    assert forms(text, language) == expected


def test_ways_of_encoding_a_word_give_one_term():
    spellings = ["définition", "de\u0301finition", "défi\u00adnition", "déﬁnition", "défini\u200btion"]
    found = mentions(" ".join(f"Voici la\u00a0{spelling}." for spelling in spellings), "fr")
    assert found == [("définition", spelling) for spelling in spellings]


def test_offsets_index_the_original_text():
    found = mentions("😀 Die Straße in İzmir führt zum Hafen.", "de")
    assert found == [("Straße", "Straße"), ("İzmir", "İzmir"), ("Hafen", "Hafen")]


@pytest.mark.parametrize(
    "noise",
    [
        "bob.smith@example.org",
        "https://example.org/printer/help?page=cable",
        "www.example.org",
        "INC-20417",
        "AB1234",
        "7f3a9c1e-22aa-4b1c-9d3e-0123456789ab",
        "+44 20 7946 0958",
        "x" * 20_000,
        base64.encodebytes(random.Random(0).randbytes(171)).decode(),
    ],
    ids=lambda noise: noise[:12],
)
def test_addresses_references_and_blobs_are_no_terms(noise):
    text = f"The ticket is about {noise} and the cable."
    assert terms(text) == ["ticket", "cable"]
    assert max(map(len, forms(text))) <= TOKEN_CHARACTERS + 1


def test_words_broken_at_line_ends_are_whole():
    found = mentions("They praised the govern-\r\nment and the Secretary-\nGeneral.")
    assert found == [("government", "govern-\r\nment"), ("Secretary-General", "Secretary-\nGeneral")]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.text(st.characters() | st.sampled_from(" \n.-'>aA1\u00ad"), max_size=30), max_size=4))
def test_any_texts_give_ordered_tokens_that_no_other_text_affects(texts):
    batch = Analyzer("en").analyze(texts)
    assert len(find_mentions(batch, "en", lambda _: {}).bounds) == len(texts) + 1
    for place, text in enumerate(texts):
        tokens = batch.only(place)
        edges = [edge for span in zip(tokens.start, tokens.end, strict=True) for edge in span]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
        alone = Analyzer("en").analyze([text])
        assert tokens.tag.tolist() == alone.tag.tolist()
        assert tokens.sentence_bounds.tolist() == alone.sentence_bounds.tolist()
        assert all(form.lower() == fold(form) for form in alone.forms if form.isalpha())


@pytest.mark.parametrize("marks", ["\u0301\u0323", "\u0301\u00ad\u0323", "\uff9e\u0301", "\u0f73"])
def test_an_endless_run_of_combining_marks_is_cut_before_it_is_normalised(marks):
    word = "a" + marks * 200_000
    assert len(fold(word)) < 300
    assert terms(f"The bank {word} closed.")[0] == "bank"
