"""From the spans of one printed page to its lines in reading order, without stamps and line numbers."""

from bisect import bisect
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kb.corpus.formats.pages import Line

STAMP_CHARACTERS = 300  # More sideways text than this is a table or a figure that was turned to fit.
SAME_LINE = 0.006  # Of a page's height: half a line, so that superscripts stay on theirs.
COLUMN_WORDS = 4  # The least that a line of a column has. The cells of a table have fewer.
NUMBERED_LINES = 4  # The least that make a run of line numbers.


class Span(NamedTuple):
    """Words that stand side by side."""

    text: str
    left: float
    """In points."""
    depth: float
    """How far down its page it stands, from 0 to 1."""
    size: float
    turns: int | None
    """Its direction in quarter turns, or None if it is diagonal."""


def page_lines(spans: list[Span]) -> list[Line]:
    """Return the lines that run in the page's main direction, and then those of any turned table."""
    characters = Counter[int | None]()
    for span in spans:
        characters[span.turns] += len(span.text)
    del characters[None]
    lines = []
    for rank, (turns, count) in enumerate(characters.most_common()):
        if rank == 0 or count > STAMP_CHARACTERS:
            upright = [span for span in spans if span.turns == turns and span.text]
            lines += _joined(_by_column(_without_line_numbers(upright)))
    return lines


def _without_line_numbers(spans: list[Span]) -> list[Span]:
    """Drop the lone numbers that count up, by 1 or by 5, along at least half of the page's text."""
    numbers = [span for span in spans if span.text.isdecimal() and len(span.text) < 5]
    for step in (1, 5):
        values = {int(span.text) for span in numbers}
        runs = [{start + step * n for n in range(NUMBERED_LINES)} for start in values]
        counting = set[int]().union(*(run for run in runs if run <= values))
        counters = _in_margins([span for span in numbers if int(span.text) in counting], spans)
        if len(counters) >= NUMBERED_LINES and step * len(counters) >= len(_joined(spans)) / 2:
            return [span for span in spans if span not in counters]
    return spans


def _in_margins(numbers: list[Span], spans: list[Span]) -> set[Span]:
    """Return the numbers that are the first or the last thing at their depth."""
    lefts: dict[int, list[float]] = {}
    for span in spans if numbers else []:
        lefts.setdefault(round(span.depth / SAME_LINE), []).append(span.left)
    rows = ((number, lefts[round(number.depth / SAME_LINE)]) for number in numbers)
    return {number for number, row in rows if number.left in (min(row), max(row))}


def _by_column(spans: list[Span]) -> list[Span]:
    """Put columns one after the other, where the file draws them row by row."""
    beside = [
        (place, round(right.left))
        for place, (left, right) in enumerate(pairwise(spans))
        if abs(left.depth - right.depth) < SAME_LINE
        and left.left < right.left
        and min(len(left.text.split()), len(right.text.split())) >= COLUMN_WORDS
    ]
    edges = sorted(edge for edge, rows in Counter(edge for _, edge in beside).items() if rows > 2)
    places = [place for place, edge in beside if edge in edges]
    if not places or len(places) < (places[-1] - places[0]) / 6:  # Else chance gaps in justified text.
        return spans
    start, end = places[0], places[-1] + 2
    columns = sorted(spans[start:end], key=lambda span: bisect(edges, span.left + 2))
    return spans[:start] + columns + spans[end:]


def _joined(spans: list[Span]) -> list[Line]:
    """Join consecutive spans at one depth. A line has the depth and the size of its longest span."""
    rows: list[list[Span]] = []
    for span in spans:
        if rows and abs(rows[-1][-1].depth - span.depth) < SAME_LINE:
            rows[-1].append(span)
        else:
            rows.append([span])
    longest = (max(row, key=lambda span: len(span.text)) for row in rows)
    texts = (" ".join(span.text for span in row) for row in rows)
    return [Line(text, span.depth, span.size) for text, span in zip(texts, longest, strict=True)]
