"""From the lines of printed pages back to running text."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import isclose
from statistics import median
from typing import NamedTuple

from kb.corpus.prose import join_paragraphs

PARAGRAPH_GAP = 1.3  # Times the usual distance between lines.
HEADING_SIZE = 1.15  # Times the size of the text below it.
MARGIN = 0.2  # The share of a page's height, at each end, where a header or a footer can be.
MARGIN_LINES = 3  # The most that a header or a footer has.
WATERMARK_SIZE = 1.5  # Times the size of the body's text.
FOOTNOTE_BLOCKS = 8  # The most blocks in other sizes that stand between the halves of a sentence.
HYPHENS = ("-", "\u2010", "\u00ad")
_ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})"
_NUMBER = re.compile(rf"\d+|\b{_ROMAN}\b")
_PAGE_NUMBER = re.compile(
    rf"\W*(?:page |seite |página |pagina )?(?:\d+|{_ROMAN})(?: ?(?:/|\w\w\w?) ?\d+)?\W*"
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$|^\d{1,4}$")
_LEADER = re.compile(r"(?:\. ?){5}\s*\w{1,5}$")  # An entry of a table of contents or an index.
_WORD = re.compile(r"\w+(?:-\w+)*")
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")  # Chinese and Japanese.


class Line(NamedTuple):
    """One printed line."""

    text: str
    depth: float
    """How far down its page it stands, from 0 to 1."""
    size: float
    """Of its font."""


Block = list[Line]


def flow(pages: list[list[Line]]) -> str:
    """Return the pages' paragraphs, without running headers, page numbers and breaks at line ends."""
    gaps = [b.depth - a.depth for page in pages for a, b in pairwise(page) if b.depth > a.depth]
    gap = PARAGRAPH_GAP * median(gaps or [0])
    paged_blocks = [list(_blocks(page, gap)) for page in pages]
    paragraphs: list[Block] = []
    watermarks = _watermarks(pages)
    for blocks, running in zip(paged_blocks, _running_lines(paged_blocks), strict=True):
        unread = running | watermarks
        for block in blocks:
            if lines := [line for line in block if line not in unread and not _LEADER.search(line.text)]:
                _paragraph_of(lines[0], paragraphs).extend(lines)
    texts = [[line.text for line in lines] for lines in paragraphs]
    words = _whole_words([text for lines in texts for text in lines])
    return join_paragraphs(_unwrap(lines, words) for lines in texts)


def _blocks(page: list[Line], gap: float) -> Iterator[Block]:
    start = 0
    for end, (above, below) in enumerate(pairwise(page), 1):
        if abs(below.depth - above.depth) > gap or above.size > HEADING_SIZE * below.size:
            yield page[start:end]
            start = end
    if page:
        yield page[start:]


def _paragraph_of(line: Line, paragraphs: list[Block]) -> Block:
    """Return the paragraph whose sentence runs on in this line, or else add a new one.

    Sentences run across columns and pages, and past footnotes and captions, which have another size.
    """
    recent = paragraphs[: -FOOTNOTE_BLOCKS - 1 : -1]
    for paragraph in [each for each in recent if isclose(each[-1].size, line.size, rel_tol=0.03)][
        :1
    ] + recent[:1]:
        last = paragraph[-1].text
        if line.text[0].islower() and (last[-1].isalpha() or last.endswith((",", *HYPHENS))):
            return paragraph
    paragraphs.append([])
    return paragraphs[-1]


def _watermarks(pages: list[list[Line]]) -> set[Line]:
    """Return the lines in large type that most pages have in the same place."""
    usual = median([line.size for page in pages for line in page] or [0])
    large = Counter(line for page in pages for line in set(page) if line.size > WATERMARK_SIZE * usual)
    recurring = {line for line, count in large.items() if count > max(len(pages) / 2, 1)}
    return recurring if len(recurring) <= MARGIN_LINES else set()


def _running_lines(pages: list[list[Block]]) -> Iterator[set[Line]]:
    """Yield each page's headers and footers: lines in its margins that recur or that number it."""
    margins = [_margin_lines(blocks) for blocks in pages]
    recurring = Counter(pattern for lines in margins for pattern in set(map(_pattern, lines)))
    offsets = Counter(offset for n, lines in enumerate(margins) for offset in _offsets(lines, n))
    numbering = {offset for offset, count in offsets.items() if count > max(len(pages) / 2, 2)}
    for number, (blocks, lines) in enumerate(zip(pages, margins, strict=True)):
        page_numbers = {line for line in lines if _PAGE_NUMBER.fullmatch(line.text.lower())}
        running = page_numbers | {
            line for line in lines if recurring[_pattern(line)] > 1 or _offsets({line}, number) & numbering
        }
        yield running if len(running) < sum(map(len, blocks)) else page_numbers


def _margin_lines(blocks: list[Block]) -> set[Line]:
    """Return the lines near the top or the bottom that stand apart, or that are outermost."""
    by_depth = sorted((line for block in blocks for line in block), key=lambda line: line.depth)
    apart = {line for block in blocks if len(block) <= MARGIN_LINES for line in block}
    outer = apart.intersection(by_depth[:MARGIN_LINES] + by_depth[-MARGIN_LINES:])
    return {line for line in outer.union(by_depth[:1], by_depth[-1:]) if not MARGIN < line.depth < 1 - MARGIN}


def _pattern(line: Line) -> tuple[str, float]:
    return _NUMBER.sub("0", line.text), round(line.depth, 2)


def _offsets(lines: set[Line], page: int) -> set[int]:
    """Return how far the numbers at the ends of these lines are from the page's own."""
    return {int(number) - page for line in lines for number in _OUTER_NUMBER.findall(line.text)}


def _whole_words(lines: list[str]) -> Counter[str]:
    """Count the words that no line end cuts."""
    words: Counter[str] = Counter()
    for above, line in pairwise(["", *lines]):
        found = _WORD.findall(line.lower())
        words.update(found[above.endswith(HYPHENS) : len(found) - line.endswith(HYPHENS)])
    return words


def _unwrap(lines: list[str], words: Counter[str]) -> str:
    pieces = []
    for line, below in pairwise(lines):
        if line.endswith(HYPHENS) and line[-2:-1].isalnum() and below[0].isalnum():
            head, tail = _WORD.findall(line)[-1], _WORD.findall(below)[0]
            pieces.append(line[:-1] + "-" * _is_compound(head, tail, words))
        else:
            pieces.append(line if _UNSPACED.match(line[-1] + below[0]) else line + " ")
    return "".join([*pieces, lines[-1]])


def _is_compound(head: str, tail: str, words: Counter[str]) -> bool:
    """Tell a word's own hyphen from a typesetter's, by how the document spells it elsewhere."""
    joined, hyphenated = words[f"{head}{tail}".lower()], words[f"{head}-{tail}".lower()]
    if joined or hyphenated:
        return hyphenated > joined
    if "-" in head + tail or not (head[-1] + tail[0]).isalpha() or head[-1].isupper() != tail[0].isupper():
        return True
    return all(len(part) > 3 and words[part.lower()] for part in (head, tail))
