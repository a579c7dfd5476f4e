import numpy as np
import pytest

from kb.language.analyzer import Analyzer
from kb.search.query import words_of
from kb.search.terms import family
from tests.search.texts import query, terms


def content(text):
    return [word.text for word in query(text).words if word.is_content]


@pytest.mark.parametrize(
    ("first", "second", "language"),
    [
        ("Banks", "bank", "en"),
        ("boundary-layer", "boundary layers", "en"),
        ("the U.S. economy", "the US economy", "en"),
        ("l’e\u0301co\u00adnomie", "économies", "fr"),
        ("Häuser", "Haus", "de"),
        ("книгами", "книга", "ru"),
        ("книгами", "книга", "uk"),  # No stemmer.
    ],
)
def test_spellings_of_one_word_are_one_term(first, second, language):
    assert terms(first, language) == terms(second, language) != []


def test_symbols_keep_names_apart():
    assert len(set(terms("C++ C# C AT&T"))) == 4


def test_function_words_go_unless_there_is_nothing_else():
    assert content("The system of the river.") == ["system", "river"]
    assert content("Of the!") == ["Of", "the"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("vitamin D", "vitamin D"),
        ("They lack vitamin d in winter", "lack vitamin d winter"),
        ("hepatitis A", "hepatitis A"),
        ("NO synthase", "NO synthase"),
        ("Cells with no synthase", "Cells synthase"),
        ("A report by the WHO", "report WHO"),
        ("Where can I give the dog a bone", "give dog bone"),
        ("THE THEORY OF THE AURORA", "theory aurora"),
    ],
)
def test_a_letter_or_capitals_that_name_a_thing_are_content(text, expected):
    assert content(text) == expected.split()


def test_a_family_shares_its_first_letters():
    nephritis, nephron, nephew = terms("nephritis nephron nephew")
    assert nephritis != nephron
    assert family(nephron) == family(nephritis)
    assert family(nephew) != family(nephritis)


def test_a_concept_takes_the_place_of_a_stem():
    tokens = Analyzer("en").analyze(["car automobile bank bank river"])
    [words] = words_of(tokens, "en", np.array([7, 7, 0, 1, -1]))
    car, automobile, lender, shore, river = (word.term for word in words)
    assert car == automobile
    assert len({car, lender, shore}) == 3
    assert [river] == terms("river")
