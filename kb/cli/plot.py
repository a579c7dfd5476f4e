"""Draw topics: their shares as bars, or a small chart for each of its share by a field."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from kb.cli.output import plain
from kb.corpus.fields import parse_date, parse_number
from kb.errors import InputError
from kb.export.target import write_export
from kb.queries.records import Topic

MOST_TOPICS = 30
MOST_BARS = 20

_FORMATS = ("png", "svg", "pdf")
_COLUMNS = 3
_LABEL_CHARACTERS = 44
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # A label may hold dollar signs.
    "svg.fonttype": "none",  # The viewer then finds a font for any script.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "axes.titlelocation": "left",
    "font.size": 9,
}


def plot_topics(topics: Sequence[Topic], by: str | None, path: Path) -> None:
    """Draw the largest topics, in the format that the file's name ends with."""
    format_ = path.suffix.lower().removeprefix(".")
    if format_ not in _FORMATS:
        raise InputError(f"{path} names no kind of picture. End it with .png, .svg or .pdf.")
    picture = io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        shown = topics[:MOST_TOPICS]
        (_small_multiples(shown, by) if by else _bars(shown)).savefig(picture, format=format_, dpi=130)
    write_export(path, picture.getvalue())


def _bars(topics: Sequence[Topic]) -> Figure:
    figure = Figure((8, 1 + 0.3 * len(topics)), layout="constrained")
    _draw_bars(figure.subplots(), [each.label for each in topics], [each.share for each in topics])
    figure.supxlabel("Share of the documents")
    return figure


def _small_multiples(topics: Sequence[Topic], by: str) -> Figure:
    values = list(topics[0].by or {})
    ordered = [value for value in values if parse_number(value) is not None or parse_date(value)]
    in_order = len(ordered) > max(len(values) / 2, 2)
    values = ordered if in_order else values[:MOST_BARS]
    rows = -(-len(topics) // _COLUMNS)
    height = 1.9 if in_order else 0.7 + 0.2 * len(values)
    figure = Figure((3.8 * _COLUMNS, 0.5 + height * rows), layout="constrained")
    panels = figure.subplots(rows, _COLUMNS, sharex=True, sharey=True, squeeze=False).ravel()
    for topic, panel in zip(topics, panels, strict=False):
        panel.set_title(_short(topic.label))
        panel.tick_params(labelbottom=True)
        (_draw_line if in_order else _draw_bars)(panel, values, [(topic.by or {})[v] for v in values])
    for panel in panels[len(topics) :]:
        panel.set_visible(False)
    figure.suptitle(f"Each topic's share of the documents, by {plain(by)}")
    return figure


def _draw_line(panel: Axes, values: Sequence[str], shares: Sequence[float]) -> None:
    numbers = [number for value in values if (number := parse_number(value)) is not None]
    places: Sequence[float] | Sequence[str] = numbers if len(numbers) == len(values) else values
    panel.plot(places, shares)
    panel.fill_between(places, shares, alpha=0.15)
    panel.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _draw_bars(panel: Axes, labels: Sequence[str], shares: Sequence[float]) -> None:
    panel.barh(range(0, -len(labels), -1), shares, tick_label=[_short(label) for label in labels])
    panel.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _short(label: str) -> str:
    return plain(label[:_LABEL_CHARACTERS]) + "…" * (len(label) > _LABEL_CHARACTERS)
