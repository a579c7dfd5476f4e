"""Documents' fields as typed columns, by which documents are picked and grouped.

A field's kind follows from all its values together, since one value may not tell: 03/04/2021 is in April
beside 25/03/2021, and 1.200 is twelve hundred beside 3,5.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from kb.errors import InputError, quoted

Kind = Literal["number", "date", "text"]
Scalar = str | int | float
Parser = Callable[[Scalar], Scalar | None]

LONGEST_VALUE = 200
"""A longer string is prose, and neither picks nor groups documents."""

_VALUES_LISTED = 30
_COMPARISONS = {"=": operator.eq, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
_CONDITION = re.compile(r"(.+?)(!=|>=|<=|==?|>|<)(.*)", re.DOTALL)
_PERIODS = {"year": len("2021"), "month": len("2021-03"), "day": len("2021-03-04")}

_UNITS = " \u00a0\u202f$€£¥%"
_DECIMAL_POINT = re.compile(r"[+-]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.\d+)?(?:[eE][+-]\d\d)?")
_SWAP_SEPARATORS = str.maketrans(".,", ",.")
_DECIMAL_POINT_LANGUAGES = {"en", "he", "hi", "ja", "ko", "th", "zh"}

_TIME_OF_DAY = re.compile(r"(?:T|,? )\d\d?:\d\d.*")
_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS, start=1) for length in (3, 4, None)}
_DATE_PARTS = re.compile(r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(\d+)(?:st|nd|rd|th)?|(\w+)")
_DATE_ORDERS = {
    "Y": "y", "Yn": "ym", "YM": "ym", "nY": "my", "MY": "my",
    "Ynn": "ymd", "YMn": "ymd", "nMY": "dmy", "nMn": "dmy", "MnY": "mdy",
}  # fmt: skip
"""What the parts of a date are, by their shapes: Y has four digits, n has one or two, M is a month's name."""
_CENTURY_PIVOT = 69
"""Two-digit years from this on are in the 1900s, as in POSIX."""


@dataclass(frozen=True)
class Field:
    """What the documents of a base have under one name."""

    name: str
    kind: Kind
    documents: int
    """How many have it."""
    distinct: int
    """How many values it has. Dates count by year, or within one year by month."""
    values: list[str]
    """The first of those: numbers and dates in order, and of text the commonest."""


class Condition(NamedTuple):
    field: str
    comparison: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        """Read FIELD=VALUE, or the same with !=, >=, <=, > or <.

        >>> Condition.parse("year >= 2010")
        Condition(field='year', comparison='>=', value='2010')
        """
        if not (found := _CONDITION.fullmatch(text)) or not found[1].strip():
            raise InputError(f"{quoted(text)} is not a condition. Write FIELD=VALUE, or use !=, >= or <=.")
        return cls(found[1].strip(), found[2].replace("==", "="), found[3].strip())


@dataclass(frozen=True)
class Column:
    """One field of many documents. A list gives a document several values."""

    name: str
    documents: Mapping[Scalar, list[int]]
    """The numbers of the documents that have each value, as it was written."""
    language: str
    """Decides between readings that the values leave open."""

    @property
    def kind(self) -> Kind:
        return self._reading[0]

    @cached_property
    def typed(self) -> dict[Scalar, Scalar]:
        """Each value as a number or an ISO date, less those that are none, such as "n/a". Text has none."""
        return _parsed(self._reading[1], self.documents) if self.kind != "text" else {}

    @property
    def typed_in_any_language(self) -> dict[Scalar, Scalar]:
        """Those of `typed` that the values themselves settle."""
        if self.kind == "text":
            return {}
        point, comma = replace(self, language="en"), replace(self, language="de")
        return {} if point.doubtful else dict(point.typed.items() & comma.typed.items())

    @cached_property
    def doubtful(self) -> Scalar | None:
        """A date whose day and month nothing tells apart, if there is one."""
        if self.kind != "date" or self.language != "en":
            return None
        other = _parsed(partial(parse_date, month_first=True), self.documents)
        differing = (value for value in other if other[value] != self.typed.get(value))
        return next(differing, None) if other.keys() == self.typed.keys() else None

    @cached_property
    def summary(self) -> Field:
        groups = self.groups()
        documents = len(set().union(*groups.values()))
        return Field(self.name, self.kind, documents, len(groups), list(groups)[:_VALUES_LISTED])

    def select(self, comparison: str, wanted: str) -> set[int]:
        """Return the documents with a value that compares so. A date is compared as far as it is given."""
        compare, bound = _COMPARISONS[comparison], self._bound(wanted)
        if bound is None:
            if self.kind != "text" and comparison != "=":
                raise InputError(f"{quoted(self.name)} holds {self.kind}s, and {quoted(wanted)} is not one.")
            values = [value for value in self.documents if compare(_key(value), _key(wanted))]
        elif isinstance(bound, str):
            self._require_certain(len(bound))
            values = [value for value, iso in self.typed.items() if compare(str(iso)[: len(bound)], bound)]
        else:
            values = [value for value, number in self.typed.items() if compare(number, bound)]
        return {number for value in values for number in self.documents[value]}

    def groups(self, period: str | None = None) -> dict[str, set[int]]:
        """Return the documents of each value: numbers and dates in order, then text, the commonest first.

        Dates go by a `period`. Without one they go by year, or by month if all are in one year.
        """
        if period and not (self.kind == "date" and period in _PERIODS):
            raise InputError(f"{quoted(self.name)} has no {quoted(period)}. Dates go by year, month or day.")
        typed = self.typed
        if self.kind == "date":
            one_year = len({str(iso)[:4] for iso in typed.values()}) == 1 and not self.doubtful
            length = _PERIODS[period or ("month" if one_year else "year")]
            self._require_certain(length)
            typed = {value: str(iso)[:length] for value, iso in typed.items()}
        ordered = sorted(typed, key=lambda value: typed[value])
        ordered += sorted(
            self.documents.keys() - typed.keys(), key=lambda v: (-len(self.documents[v]), str(v))
        )
        labels: dict[str, str] = {}
        groups: dict[str, set[int]] = defaultdict(set)
        for value in ordered:
            label = str(typed.get(value, value))
            groups[labels.setdefault(_key(label), label)].update(self.documents[value])
        return dict(groups)

    @cached_property
    def _reading(self) -> tuple[Kind, Parser]:
        """The reading that suits the most documents, if that is over half. The earlier one wins a tie."""
        commas = (False, True) if self.language in _DECIMAL_POINT_LANGUAGES else (True, False)
        readings: list[tuple[Kind, Parser]] = [("number", partial(parse_number, comma=c)) for c in commas]
        readings += [("date", partial(parse_date, month_first=first)) for first in (False, True)]
        total = sum(map(len, self.documents.values()))
        best: tuple[Kind, Parser] = ("text", lambda _: None)
        most = total / 2
        for kind, parse in readings:
            count = sum(len(self.documents[value]) for value in _parsed(parse, self.documents))
            if count > most:
                best, most = (kind, parse), count
            if most == total:
                break
        return best

    def _bound(self, wanted: str) -> Scalar | None:
        """Read a condition's value as the column's values are read. 2.5 is a number in every language."""
        typed = self._reading[1](wanted)
        return parse_number(wanted) if typed is None and self.kind == "number" else typed

    def _require_certain(self, length: int) -> None:
        if self.doubtful and length > _PERIODS["year"]:
            raise InputError(
                f"{quoted(self.name)} has dates such as {self.doubtful}, and none shows whether the day or "
                "the month comes first. Ask by year, or add the documents with dates such as 2021-03-04."
            )


def columns_of(fields: Iterable[tuple[int, Mapping[str, Any]]], language: str) -> dict[str, Column]:
    """Turn each document's number and fields into a column for each field."""
    documents: dict[str, dict[Scalar, list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, values in fields:
        for name, value in scalars(values):
            documents[name][value].append(number)
    return {name: Column(name, dict(by_value), language) for name, by_value in documents.items()}


def scalars(value: Any, name: str = "") -> Iterator[tuple[str, Scalar]]:
    """Yield the name and each short value of every field, less the blank ones.

    >>> list(scalars({"tags": ["a ", ""], "meta": {"year": 2020.0, "open": True}, "gap": None}))
    [('tags', 'a'), ('meta.year', 2020), ('meta.open', 'true')]
    """
    match value:
        case dict():
            for key, item in value.items():
                yield from scalars(item, f"{name}.{key}" if name else key)
        case list():
            for item in value:
                yield from scalars(item, name)
        case bool():
            yield name, str(value).lower()
        case int() | float():
            yield name, _whole(value)
        case str() if 0 < len(value.strip()) <= LONGEST_VALUE:
            yield name, value.strip()


def parse_number(value: Scalar, comma: bool = False) -> int | float | None:
    """Read a number as a sheet shows it, with a decimal point or a decimal `comma`. A code is no number.

    >>> parse_number("$1,200.50"), parse_number("1.200,5 €", comma=True), parse_number("007")
    (1200.5, 1200.5, None)
    """
    if not isinstance(value, str):
        return value
    text = re.sub(r"\s", " ", value.strip(_UNITS)).replace("−", "-")
    text = text.translate(_SWAP_SEPARATORS) if comma else text
    if len(text) > LONGEST_VALUE or not _DECIMAL_POINT.fullmatch(text):
        return None
    digits = re.sub("[,' ]", "", text)
    return int(digits) if digits.lstrip("+-").isdigit() else _whole(float(digits))


def parse_date(value: Scalar, month_first: bool = False) -> str | None:
    """Read a date as ISO 8601, as exactly as it is given, and without its time of day.

    >>> parse_date("Thu, 4th March 2021"), parse_date("2021-03-04T10:00:00Z"), parse_date("Mar 2021")
    ('2021-03-04', '2021-03-04', '2021-03')
    >>> parse_date("3/4/21", month_first=True), parse_date("03.04.2021", month_first=True)
    ('2021-03-04', '2021-04-03')
    """
    text = _TIME_OF_DAY.sub("", str(value)).lower()
    shape = ""
    parts: list[int] = []
    for digits, word in _DATE_PARTS.findall(text):
        if word in _MONTH_NUMBERS:
            shape, parts = shape + "M", [*parts, _MONTH_NUMBERS[word]]
        elif len(digits) in (1, 2, 4):
            shape, parts = shape + ("Y" if len(digits) == 4 else "n"), [*parts, int(digits)]
        elif digits or word:
            return None
    order = _DATE_ORDERS.get(shape)
    if shape == "nnY" or re.fullmatch(r"\d\d?([/-])\d\d?\1\d\d|\d\d\.\d\d\.\d\d", text):
        order = "mdy" if month_first and "." not in text else "dmy"
    if order is None:
        return None
    found = dict(zip(order, parts, strict=True))
    year = found["y"] + (0 if "Y" in shape else 1900 if found["y"] >= _CENTURY_PIVOT else 2000)
    try:
        day = date(year, found.get("m", 1), found.get("d", 1))
    except ValueError:
        return None
    return "-".join(day.isoformat().split("-")[: len(order)])


def _parsed(parse: Parser, values: Iterable[Scalar]) -> dict[Scalar, Scalar]:
    return {value: typed for value in values if (typed := parse(value)) is not None}


def _whole(number: int | float) -> int | float:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _key(value: Scalar) -> str:
    return normalize("NFKC", str(value)[: LONGEST_VALUE + 1]).casefold()
