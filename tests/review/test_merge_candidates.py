import pytest

from kb.review.merge_candidates import merge_candidates
from tests.review.tiny import learned


def candidates(*terms):
    """The terms are used alike, each is the next one's neighbour, and the first is the commonest."""
    taxonomy = learned([list(terms), ["river", "RV"]]).taxonomy
    names = taxonomy.units.names
    return [(names[each.unit], names[each.into]) for each in merge_candidates(taxonomy, "en")]


def test_an_acronym_goes_into_the_long_form_that_is_used_like_it():
    assert candidates("RA", "renal vein", "rheumatoid arthritis") == [("RA", "rheumatoid arthritis")]


@pytest.mark.parametrize(
    "pair",
    [
        ("gene expression", "expression of genes"),
        ("haemorrhage", "hemorrhage"),
        ("myocardial cell", "myocardium cell"),
    ],
)
def test_the_rarer_of_two_variants_goes_into_the_other(pair):
    assert candidates(*pair) == [pair[::-1]]


@pytest.mark.parametrize(
    "pair", [("increase", "decrease"), ("interleukin-2", "interleukin-4"), ("type I error", "type II error")]
)
def test_opposites_and_numbered_kinds_are_no_candidates(pair):
    assert candidates(*pair) == []


def test_a_term_that_holds_the_acronym_does_not_spell_it_out():
    assert candidates("HEPES", "HEPES-buffered saline") == []
