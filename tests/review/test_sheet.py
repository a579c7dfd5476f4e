import pytest

from kb.errors import InputError
from kb.review.cells import guarded, unguarded
from tests.review.tiny import LAND, MONEY, SEA, WATER, learned, members, review, store


def said(base):
    return [(each.id, each.decision, each.value) for each in base.decisions()]


def test_rows_are_read_as_people_type_them(tiny):
    review(tiny, (" Loans ", "Accept "), ("debt", ""), (SEA.upper(), "accept, LABEL", " Open  sea"))
    assert said(tiny) == [("loan", "accept", ""), (SEA, "accept", ""), (SEA, "label", "Open sea")]


@pytest.mark.parametrize(
    ("earlier", "later", "left"),
    [
        (("reject",), ("accept",), ["accept"]),
        (("accept",), ("reject",), ["reject"]),
        (("merge", "debt"), ("label", "Credit"), ["label"]),
        (("label", "Lending"), ("label", "Credit"), ["label"]),
        (("accept",), ("move", SEA), ["accept", "move"]),
        (("accept, label", "Credit"), ("undo",), []),
    ],
)
def test_a_later_decision_supersedes_those_it_contradicts(tiny, earlier, later, left):
    review(tiny, ("loan", *earlier))
    review(tiny, ("loan", *later))
    assert [each.decision for each in tiny.decisions()] == left


def test_a_term_answers_to_a_label_that_it_no_longer_has(tiny):
    review(tiny, ("loan", "label", "Credit"))
    for _ in range(2):
        review(tiny, ("Credit", "label", "Lending"))
        assert said(tiny) == [("loan", "label", "Lending")]


def test_rejecting_a_merge_s_target_takes_the_merged_term_too_and_says_so(tiny):
    review(tiny, ("boat", "merge", "ship"))
    assert members(review(tiny, ("ship", "reject")))[SEA] == {"wave"}
    assert "rejected" in tiny.decisions()[0].lapsed


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("lone", "accept"), '"lone" is neither a term'),
        (("7", "accept"), "a spreadsheet changes such a cell"),
        (("", "accept"), "no id"),
        (("loan", "keep"), "not one of the decisions"),
        (("loan", "", "Credit"), "no decision"),
        (("loan", "accept", "Credit"), "takes no value"),
        (("loan", "accept, reject"), "can share a cell"),
        (("loan", "label"), "needs the new label"),
        (("loan", "label", "#NAME?"), "formula"),
        (("loan", "label", "x" * 201), "at most 200"),
        (("loan", "label", "Debts"), 'already names the term "debt"'),
        (("loan", "merge", "loans"), "into itself"),
        (("loan", "merge", "wave"), "rejected"),
        (("loan", "merge", MONEY), 'write "move"'),
        (("loan", "move", "sea"), "not the id of a cluster"),
        (("loan", "move", LAND), "only a cluster has members"),
        ((MONEY, "merge", "loan"), "not the id of a cluster"),
        ((MONEY, "define", "Of money"), "is for terms"),
        ((MONEY, "merge", LAND), "is a cluster and"),
        ((MONEY, "move", SEA), "only terms under it"),
        ((WATER, "move", WATER), "is under"),
        (("loan", "split", "debts"), "has no form"),
        (("loan", "broader", "loans"), "than itself"),
        ((LAND, "reject"), "is for its clusters"),
    ],
)
def test_a_bad_row_is_named(tiny_as_learned, row, message):
    with pytest.raises(InputError, match=f"row 2: .*{message.replace('?', '.')}.*Other bad rows: 3"):
        review(tiny_as_learned[0], ("wave", "reject"), row, ("nothing", "accept"))


AWKWARD = ["=x", "-", "+1", "@home", "007", "TRUE", "1/2", "1e5", "SEPT2", "May 2005", "'tis", "#tag"]


def test_what_a_spreadsheet_would_convert_is_guarded_and_read_back_with_or_without_the_guard(new_base):
    for term in AWKWARD:
        assert guarded(term) == "'" + term
        assert unguarded(guarded(term)) == unguarded(term) == term
    base = store(new_base(), learned([AWKWARD]))
    for cells in (map(guarded, AWKWARD), AWKWARD):
        review(base, *[(cell, "accept") for cell in cells])
        assert said(base) == [(term, "accept", "") for term in AWKWARD]
