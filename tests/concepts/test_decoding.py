import numpy as np
import pytest
from scipy.sparse import csr_array

from kb.concepts.decoding import Ambiguities, choose_senses
from kb.concepts.formats.read import read_dictionary
from kb.concepts.lexicon import Lexicon
from kb.settings import Method
from tests.concepts.samples import Reader, thesaurus, write_wordnet

MONEY, LAND, VERB = "bank%1:01:00::", "bank%1:02:00::", "bank%2:01:00::"


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return Reader(read_dictionary(write_wordnet(tmp_path_factory.mktemp("wordnet"))))


def choose(reader, word, *texts, sense_order=True, method=Method.DEFAULT):
    found, none = reader.find(*texts), csr_array((reader.lexicon.senses["concept"].max() + 1,) * 2)
    ambiguities = Ambiguities(0, found, reader.lexicon, none, method, False)
    choices = choose_senses(ambiguities, sense_order=sense_order)
    chosen = [(reader.lexicon.ids[sense], p) for sense, p in zip(*choices, strict=True)]
    return [(key, p) for key, p in chosen if key.startswith(word)]


@pytest.mark.parametrize("sense_order", [True, False])
def test_each_sentence_chooses_its_own_sense(reader, sense_order):
    text = "The bank gave money as a loan. A boat on the river reached the bank."
    assert [key for key, _ in choose(reader, "bank", text, sense_order=sense_order)] == [MONEY, LAND]


def test_with_no_context_the_order_decides_if_it_may(reader):
    assert choose(reader, "bank", "I saw the bank.")[0][0] == LAND
    assert (
        choose(reader, "bank", "I saw the bank.", sense_order=False)[0][0] == MONEY
    )  # Its example uses the word.
    assert choose(reader, "bank", "I saw the bank.", method=Method.PAPER) == [
        (LAND, pytest.approx(0.5, abs=1e-4))
    ]


def test_the_tag_and_the_case_count(reader):
    assert choose(reader, "bank", "The pilots will bank sharply.") == [(VERB, 1)]
    found = choose(reader, "turkey", "We ate a turkey.", "We flew to Turkey.", sense_order=False)
    assert [key for key, _ in found] == ["turkey%1:08:00::", "turkey%1:09:00::"]


def test_a_related_term_is_a_clue_even_without_an_entry():
    reader = Reader(thesaurus("bank: lender -loan", "bank: shore -river"))
    assert [key for key, _ in choose(reader, "", "The bank of the river.")] == ["1", "river.1"]


def test_texts_do_not_affect_each_other(reader, monkeypatch):
    texts = ["The bank gave a loan.", "", "The bank is by the river.", "Nothing here."]
    alone = [pair for text in texts for pair in choose(reader, "", text)]
    assert choose(reader, "", *texts) == alone
    monkeypatch.setattr("kb.concepts.decoding._OCCURRENCES_PER_BATCH", 1)
    assert choose(reader, "", *texts) == alone


def test_a_multiword_entry_is_one_occurrence(reader):
    assert reader.words("Interest rates rose, and it took place at the White House.") == [
        "interest rate",
        "take place",
        "white house",
    ]
    assert reader.words("It is a white house of some interest. Rates fell.", "interest", "rate") == []


def test_a_lexicon_can_be_cut_to_some_words(reader):
    whole, records = reader.lexicon, reader.lexicon.records()
    part = Lexicon.of({word: records[word] for word in ("turkey", "bank")}, len(whole.words))
    senses = [whole.ids.index(key) for key in part.ids]
    assert (part.words, part.bounds.tolist()) == (["bank", "turkey"], [0, 3, 5])
    assert np.array_equal(part.senses, whole.senses[senses])
    assert np.array_equal(part.signature_matrix.toarray(), whole.signature_matrix[senses].toarray())
