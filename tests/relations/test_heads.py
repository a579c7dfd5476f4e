import pytest

from tests.relations.samples import described


def heads(text, language, keep):
    terms, _ = described(text, language=language, keep=keep)
    names = terms.units.names
    return {names[low]: names[high] for low, high in zip(terms.heads.compound, terms.heads.head, strict=True)}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "en",
            "The protein kinase and the viral protein kinase bind a protein. "
            "A kinase needs a vitamin, as vitamin C is.",
            {"protein kinase": "kinase", "viral protein kinase": "protein kinase", "vitamin C": "vitamin"},
        ),
        ("en", "The freedom of speech is a freedom. They made a speech.", {"freedom of speech": "freedom"}),
        ("de", "Der Auenwald ist groß. Ein Wald hat viele Bäume.", {"Auenwald": "Wald"}),
        (
            "fr",
            "Le taux d'intérêt monte. La jeune fille voit le taux, et un intérêt. La fille est jeune.",
            {"taux d'intérêt": "taux", "jeune fille": "fille"},
        ),
        (
            "ru",
            "Центральный банк знает курс валюты. Банк видит курс. Валюта растёт.",
            {"центральный банк": "банк", "курс валюты": "курс"},
        ),
    ],
)
def test_the_head_is_the_longest_term_where_the_language_puts_it(language, text, expected):
    found = heads(text, language, tuple(expected))
    assert {low.lower(): high.lower() for low, high in found.items()} == {
        low.lower(): high.lower() for low, high in expected.items()
    }


def test_a_name_has_no_head():
    assert (
        heads(
            "They met Laura Ashley. Then Ashley left the Red Sea for the sea.",
            "en",
            ("Laura Ashley", "Red Sea"),
        )
        == {}
    )


def test_a_language_of_unknown_word_order_has_no_links():
    terms, _ = described("Keskuspankki nostaa korkoa. Pankki laskee korkoa.", language="fi")
    assert len(terms.heads.head) == len(terms.findings.matches.cue) == 0
