import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.corpus.citations import without_citations

BOX = "Main messages\n\n" + "Iron helps the patient who has lost blood, and so does rest. " * 8


def kept(text):
    return " ".join(without_citations(text).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("anaemia¹² and iron³,⁴ in HIV⁷ or AD¹⁰⁻¹²", "anaemia and iron in HIV or AD"),
        ("iron [3, 4] and zinc[5–7]", "iron and zinc"),
        ("as shown (see Li & van Dam, 2004a; Roe et al. 1999, p. 3) here (Doe 2001)", "as shown here"),
        ("It rose. Li et al. (2004) agree.", "It rose. — agree."),
    ],
)
def test_citation_marks_are_blanked(text, expected):
    assert kept(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "CO₂, 5 m², 10³ cm³, s⁻¹, Ca²⁺ and ¹⁴C",
        "the games (Athens 2004) and [sic] the rest",
        "Intro\nReferences\nA reference keeps an object alive, as the manual of 2004 has always said.",
        "Steps\n1. Open the valve.\n2. Wait for May 2004.",
    ],
)
def test_what_only_looks_like_a_citation_stays(text):
    assert without_citations(text) == text


@pytest.mark.parametrize(
    "entries",
    [
        "References\n\nLi, J. (2004). Naps. Sleep, 3, 1-9.\n\nRoe, K. (1999). Rest.\nOxford: OUP, 1999.",
        "7. LITERATUR\r\nMüller, H.: Schlaf. Berlin 2004.",
        "References [1] E. Roe, “Naps,” Sleep, 2004. [2] World Bank, Rest, 1999.",
        "1. Li J, Roe KT. Naps. Sleep 2004;3:1-9.\n2. World Bank. Rest. 1999.",
    ],
)
def test_a_reference_list_is_blanked_up_to_the_prose_after_it(entries):
    assert kept(f"Naps help.\n\n{entries}\n\n{BOX}") == kept(f"Naps help. {BOX}")


def test_a_list_goes_on_after_a_box():
    assert kept(f"Naps.\nReferences\n1. WHO. Rest. 1999.\n{BOX}\n2. WHO. Iron. 2001.") == kept(f"Naps. {BOX}")


PIECES = ["\n", "\r\n", " ", "References", "1. ", "Li J, ", "2004", "(", ")", "[1]", "²", "Li et al.", "oil"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_character_moves(text):
    assert all(
        after in (before, " ", "—") for before, after in zip(text, without_citations(text), strict=True)
    )
