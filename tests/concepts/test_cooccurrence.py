from itertools import combinations

import pytest

from kb.concepts.mrf import WINDOW, cooccurrence_graph
from tests.concepts.samples import Reader, thesaurus


@pytest.fixture(scope="module")
def reader():
    return Reader(thesaurus("quiet:", "pig:", "eat:", "meal:", "quickly:"))


def edges(reader, text, syntactic):
    words = reader.words(text)
    return {(words[a], words[b]) for a, b in cooccurrence_graph(reader.find(text), syntactic)}


def test_the_papers_example(reader):
    proverb = "It is the quiet pigs that quickly eat the meal."
    assert edges(reader, proverb, False) == set(combinations(["quiet", "pig", "eat", "meal"], 2))
    assert edges(reader, proverb, True) == {("quiet", "pig"), *combinations(["pig", "eat", "meal"], 2)}


def test_a_noun_heads_the_adjective_that_follows_it():
    french = Reader(thesaurus("cochon:", "français:", "manger:"), "fr")
    found = edges(french, "Le cochon français a mangé.", True)
    assert found == {("cochon", "français"), ("cochon", "manger")}


@pytest.mark.parametrize("syntactic", [False, True])
def test_no_edge_leaves_a_sentence(reader, syntactic):
    assert edges(reader, "I saw a pig. Meals are good.", syntactic) == edges(reader, "", syntactic) == set()


def test_a_long_sentence_costs_in_proportion(reader):
    found = reader.find("the pig and " * 60)
    assert 0 < len(cooccurrence_graph(found, False)) <= WINDOW * len(found)
