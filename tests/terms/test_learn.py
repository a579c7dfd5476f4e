import random
import textwrap
from collections import Counter
from dataclasses import astuple

import numpy as np
import pytest

from kb.errors import InputError
from kb.language.analyzer import Analyzer
from kb.settings import Settings
from kb.terms import selection
from kb.terms.corpus import Corpus
from kb.terms.learn import learn_vocabulary
from kb.terms.matching import find_mentions
from kb.terms.vocabulary import Form
from kb.util.workers import SERIAL, start_workers
from tests.language.texts import frequencies, keys_of, learn, news

PHRASES = (
    "the prime minister", "the interest rate", "interest rates", "Tony Blair", "the Bank of England",
    "human rights", "the United Nations", "Trinidad and Tobago", "a new way", "Mr Brown", "it last year",
)  # fmt: skip
CORPUS = news(*PHRASES)


def test_compounds_are_units_and_free_combinations_are_not():
    found = frequencies(CORPUS)
    assert {name: count for name, count in found.items() if " " in name} == {
        "interest rate": 16,
        "prime minister": 8,
        "Tony Blair": 8,
        "Bank of England": 8,
        "human rights": 8,
        "United Nations": 8,
        "Trinidad and Tobago": 8,
    }
    assert found["way"] == found["Brown"] == 8
    assert not {"Mr", "year", "rate"} & set(found)


def test_a_unit_knows_its_forms():
    vocabulary, _ = learn(CORPUS)
    forms = vocabulary.forms[vocabulary.names.index("interest rate")]
    assert forms == [Form("interest rate", 8), Form("interest rates", 8)]


def test_french_compounds_read_naturally():
    subjects = ["La banque", "Le ministre", "Le journal", "La loi"]
    texts = [f"{subject} critique le taux d’intérêt et les réseaux sociaux." for subject in subjects]
    assert {"taux d'intérêt", "réseaux sociaux"} <= set(frequencies(texts, "fr"))


def test_nouns_keep_their_own_identity_and_case():
    found = frequencies(
        [*news("the meetings", "AIDS", "the aid", "the DVDs", "London"), "Meetings are long."]
    )
    assert [found[name] for name in ("meeting", "AIDS", "aid", "DVD", "London")] == [9, 8, 8, 8, 8]


def test_a_plural_that_no_dictionary_has_joins_its_singular():
    assert frequencies(news("the nanoblorp", "the nanoblorps"))["nanoblorp"] == 16


def test_a_name_does_not_part_a_plural_from_its_singular():
    found = frequencies(news("the United Nations", times=60) + news("the nations", "the nation"))
    assert (found["nation"], found["United Nations"]) == (16, 60)


def test_a_name_that_looks_like_a_plural_is_a_word_of_its_own():
    found = frequencies(news("Aids", "the aid", times=12))
    assert found["Aids"] == found["aid"] == 12


def test_measures_labels_and_rare_codes_are_no_units():
    found = frequencies([*news("the 5 ml", "table 3", times=12), "They closed PROJ-142.", *news("SHA-256")])
    assert "SHA-256" in found
    assert not {"ml", "table", "PROJ-142"} & set(found)


def test_the_stream_holds_content_words_with_their_places():
    texts = ["", "Well, the farmer has sold a horse. Oh! The horse was old."]
    vocabulary, stream = learn(texts)
    words = vocabulary.names + vocabulary.contexts
    assert [words[word] for word in stream.word] == ["farmer", "sell", "horse", "horse", "old"]
    assert stream.position.tolist() == [2, 4, 6, 9, 11]
    assert stream.sentence_bounds.tolist() == [0, 3, 5]
    assert texts[1][slice(*stream.sentence_spans[1])] == "The horse was old."
    assert (stream.text_source.tolist(), stream.text_length.tolist()) == ([1], [12])


def test_the_stream_knows_the_size_of_a_compound():
    vocabulary, stream = learn(CORPUS)
    assert set(stream.size[stream.word == vocabulary.names.index("Bank of England")]) == {3}


def test_the_stream_points_each_repeated_sentence_at_the_one_that_counts():
    _, stream = learn(["The horse was old. Oh! The farmer slept.", "", "The farmer slept."])
    sizes = np.diff(stream.sentence_bounds)
    first, _, last = np.split(stream.input_sentences, stream.input_bounds[1:-1])
    assert (len(sizes), sorted(first), last.tolist()) == (2, [0, 1], [first[1]])


def test_duplicates_footers_and_quoted_replies_count_once():
    footer = "\n\nPage {}. This message is a confidential attachment."
    quoted = [textwrap.indent(textwrap.fill(" ".join(CORPUS[at::8]), 70), "> ") for at in range(8)]
    copies = [text + footer.format(place) for place, text in enumerate(CORPUS * 2 + quoted)]
    assert frequencies(copies) == frequencies([*CORPUS, footer.format(1)])


def test_order_shards_and_workers_change_nothing():
    texts = [" ".join(random.Random(seed).sample(CORPUS, 4)) for seed in range(60)]
    shuffled = random.Random(0).sample(texts, len(texts))
    vocabulary, stream = learn(texts)
    shards = [Analyzer("en").analyze(shuffled[at : at + 7]) for at in range(0, 60, 7)] + [
        Analyzer("en").analyze([])
    ]
    with start_workers(2) as workers:
        other, other_stream = learn_vocabulary(shards, "en", Settings(), workers)
    np.testing.assert_equal(astuple(other), astuple(vocabulary))
    np.testing.assert_equal(astuple(other_stream)[:6], astuple(stream)[:6])
    assert [shuffled[place] for place in other_stream.text_source] == [
        texts[place] for place in stream.text_source
    ]


def test_matching_finds_what_the_build_counted():
    vocabulary, _ = learn(CORPUS)
    found = find_mentions(Analyzer("en").analyze(CORPUS), "en", lambda _: keys_of(vocabulary))
    counts = Counter(found.terms[term] for term in found.term)
    assert counts == dict(zip(vocabulary.names, vocabulary.frequency, strict=True))


def test_a_spelling_belongs_to_one_unit_however_it_was_cut():
    split = [selection.Spelling("中央银行", 0, 3, 3, 0, 3)]
    corpus = Corpus([Analyzer("en").analyze(["Banks"])], "en", SERIAL)
    (unit,) = selection.name_units({3: split, 5: split}, {}, corpus)
    assert (unit.name, unit.items, unit.frequency) == ("中央银行", [3, 5], 6)


def test_stop_terms_are_never_units():
    found = frequencies(CORPUS, stop_terms=("Farmers", "interest rates", "nothing here", ""))
    assert not {"farmer", "interest rate"} & set(found)
    assert found["rate"] == 16


def test_must_have_terms_are_units_however_rare_and_however_tagged():
    texts = [*news(*PHRASES, times=40), "They use state of the art tools to go with the zebras."]
    lists = ("state of the art", "Zebra", "year", "praised", "Blair", "absent term")
    assert "zebra" not in frequencies(texts)
    found = frequencies(texts, keep_terms=lists)
    assert [found[name] for name in ("state of the art", "zebra", "year", "Blair")] == [1, 1, 40, 40]
    assert found["praised"] == sum("praised" in text for text in texts)


def test_the_number_of_units_is_capped(monkeypatch):
    best = list(frequencies(CORPUS))[:5]
    monkeypatch.setattr(selection, "MOST_UNITS", 5)
    assert list(frequencies(CORPUS)) == best


def test_five_short_documents_give_units():
    texts = [
        "The cat sleeps.",
        "A dog bit the cat.",
        "The bank is closed.",
        "We need money.",
        "THE RIVERS ARE DRY.",
    ]
    assert frequencies(texts) == {"cat": 2, "bank": 1, "dog": 1, "money": 1, "river": 1}


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], r"Tokenising found no words \(documents: 0,"),
        (["", " ... "], r"Tokenising found no words \(documents: 2, words: 0,"),
        (["It is."], r"Tagging found no nouns \(documents: 1, words: 2, nouns: 0,"),
        (["It was on Monday."], r"Choosing terms left none \(documents: 1, words: 4, nouns: 1,"),
    ],
)
def test_the_stage_that_left_nothing_is_named(texts, message):
    with pytest.raises(InputError, match=message):
        learn(texts)


def test_a_title_and_a_name_are_two_units():
    found = frequencies(news("Prime Minister Tony Blair", "the prime minister", "Tony Blair"))
    assert {name.lower(): count for name, count in found.items() if " " in name} == {
        "prime minister": 16,
        "tony blair": 16,
    }
