import json

import pytest

from kb.errors import NotFoundError
from tests import sample
from tests.concepts.samples import TABLE

TEXT = (
    "The bank repaid the loan and the mortgage. The boats reached the bank of the river. Interest rates rose."
)


@pytest.fixture(scope="module", params=["default", "paper"])
def loaded(request, lasting_base, tmp_path_factory):
    path = tmp_path_factory.mktemp("dictionary") / "words.tsv"
    path.write_text(TABLE)
    base = lasting_base()
    base.build(sample.documents(), language="en", method=request.param, synonyms=path)
    yield base
    base.drop()


def test_a_words_concepts(loaded):
    money, river = loaded.concepts("Banks")
    assert (money.sense, set(money.members)) == ("money", {"bank", "lender", "creditor"})
    assert (river.sense, set(river.members)) == ("river", {"bank", "shore", "riverside"})
    assert [concept.id for concept in loaded.concepts("creditor")] == [money.id]
    with pytest.raises(NotFoundError, match='"zebra" is not in the dictionary'):
        loaded.concepts("zebra")


def test_each_word_gets_its_sense(loaded):
    tokens = loaded.disambiguate(TEXT, sense_order=False)
    assert [(TEXT[token.start : token.end], token.lemma, token.sense) for token in tokens] == [
        ("bank", "bank", "money"),
        ("loan", "loan", "1"),
        ("mortgage", "mortgage", "1"),
        ("boats", "boat", "1"),
        ("bank", "bank", "river"),
        ("river", "river", "1"),
        ("Interest rates", "interest rate", "1"),
    ]
    assert [token.concept for token in tokens if token.lemma == "bank"] == [
        c.id for c in loaded.concepts("bank")
    ]
    assert all(0.5 < token.probability <= 1 for token in tokens)
    assert json.loads(json.dumps(tokens)) == list(map(list, tokens))


def test_texts_are_answered_in_order_each_as_if_alone(loaded):
    texts = ["", TEXT, "...", "Zebras graze.", "The river bank."]
    answers = list(loaded.disambiguate_many(texts))
    assert answers == [loaded.disambiguate(text) for text in texts]
    assert list(map(len, answers)) == [0, 7, 0, 0, 2]


def test_a_base_without_a_dictionary_says_how_to_load_one(built):
    for ask in (built.concepts, built.disambiguate):
        with pytest.raises(NotFoundError, match="load_synonyms"):
            ask("bank")
