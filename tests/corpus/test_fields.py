import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.corpus.fields import Condition, columns_of
from kb.errors import InputError


def column(values, language="en"):
    return columns_of(enumerate({"f": value} for value in values), language)["f"]


@pytest.mark.parametrize(
    ("values", "language", "typed"),
    [
        ([2019, "2020", 2021.0, " 2022 "], "en", [2019, 2020, 2021, 2022]),
        (["1,200", "950", "$3.50", "n/a"], "en", [1200, 950, 3.5]),
        (["1.200", "3,5 €"], "en", [1200, 3.5]),
        (["1.200", "950"], "de", [1200, 950]),
        (["1.200", "0.25"], "de", [1.2, 0.25]),
        (["1\u202f200,5", "12 %"], "fr", [1200.5, 12]),
        (["03/04/2021", "25/03/2021"], "en", ["2021-04-03", "2021-03-25"]),
        (["03/04/2021", "3/25/21 9:30 AM"], "en", ["2021-03-04", "2021-03-25"]),
        (["03/04/2021"], "fr", ["2021-04-03"]),
        (
            ["4.3.2021", "March 5, 2021", "6-Mar-21", "2020"],
            "de",
            ["2021-03-04", "2021-03-05", "2021-03-06", "2020"],
        ),
        (["007", "042", "3"], "en", []),
        (["May", "1.2.10", "NA"], "en", []),
    ],
)
def test_values_are_read_as_people_type_them(values, language, typed):
    assert list(column(values, language).typed.values()) == typed


@pytest.mark.parametrize(
    ("values", "condition", "selected"),
    [
        (["9", "10", "100", "n/a"], "f>=10", {1, 2}),
        (["9", "10", "n/a"], "f=N/A", {2}),
        ([2020.0, "2020", 2021], "f = 2020", {0, 1}),
        (["2021-03-04", "2021-12-31T23:00", "2022-01-01"], "f<=2021", {0, 1}),
        (["2021-03-04", "2021-04-01"], "f=March 2021", {0}),
        (["France ", "FRANCE", "Chad"], "f=france", {0, 1}),
        ([["a", "b"], ["b"], "a", []], "f=a", {0, 2}),
        ([True, False], "f=True", {0}),
        (["a=b", "a"], "f=a=b", {0}),
    ],
)
def test_a_condition_selects(values, condition, selected):
    assert column(values).select(*Condition.parse(condition)[1:]) == selected


def test_groups_are_in_order_and_a_list_counts_for_each_value():
    assert list(column(["10", "9", "n/a", 9]).groups().items()) == [("9", {1, 3}), ("10", {0}), ("n/a", {2})]
    assert list(column([["a", "b"], "b", "B"]).groups().items()) == [("b", {0, 1, 2}), ("a", {0})]


def test_dates_go_by_year_or_within_one_year_by_month():
    dates = column(["2021-03-04", "2021-04-01", "2020-03-01"])
    assert dates.groups() == {"2020": {2}, "2021": {0, 1}}
    assert list(dates.groups("month")) == ["2020-03", "2021-03", "2021-04"]
    assert list(column(["2021-03-04", "2021-04-01"]).groups()) == ["2021-03", "2021-04"]


def test_a_day_is_never_guessed_from_a_month():
    dates = column(["03/04/2021", "05/06/2021"])
    assert dates.groups() == {"2021": dates.select("=", "2021")} == {"2021": {0, 1}}
    with pytest.raises(InputError, match="whether the day or the month comes first"):
        dates.groups("month")


def test_a_bound_of_another_kind_is_refused():
    with pytest.raises(InputError, match='holds numbers, and "soon" is not one'):
        column([1, 2]).select(">=", "soon")


typed_text = st.text("0123456789-/.,: TMarf=<>!e+٣²", max_size=12)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(typed_text | st.integers() | st.floats(allow_nan=False, allow_infinity=False)), typed_text)
def test_any_condition_selects_some_documents_or_is_refused(values, condition):
    found = column([*values, 1])
    assert set().union(*found.groups().values()) == set().union(*found.documents.values())
    try:
        _, comparison, value = Condition.parse(f"f{condition}")
        assert found.select(comparison.removeprefix("!"), value) <= set(range(len(values) + 1))
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017
