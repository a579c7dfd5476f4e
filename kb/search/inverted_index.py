"""The positional inverted index: for each term, where it occurs. It is kept in segments, as in Lucene.

A position counts the words of a segment, with one left empty after each sentence, so that no phrase
runs over the end of one.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kb.search.terms import MEMBER
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, ranges, run_sums
from kb.util.numbering import Hashes

Slot = tuple[int, ...]
"""The terms that one word may be."""
Phrase = tuple[Slot, ...]
"""Words in a row."""
Pattern = tuple[Phrase, ...]
"""Phrases that count as one thing, such as an acronym and its long form."""

_HEADING_WORDS = 12


class Postings(NamedTuple):
    """Where the terms of one segment occur."""

    keys: Hashes
    """The terms, sorted."""
    bounds: Ints
    """Term i is at `positions[bounds[i]:bounds[i + 1]]`, which rise."""
    positions: Ints

    def part(self, start: int, end: int) -> "Postings":
        """Return the postings of the terms at these places."""
        bounds = self.bounds[start : end + 1]
        return Postings(self.keys[start:end], bounds - bounds[0], self.positions[bounds[0] : bounds[-1]])

    def of(self, term: int) -> Ints:
        """Return the positions of a term, or those of a family, member after member."""
        start = self.keys.searchsorted(np.uint64(term - MEMBER if term & MEMBER == MEMBER else term))
        end = self.keys.searchsorted(np.uint64(term), "right")
        return self.positions[self.bounds[start] : self.bounds[end]]


NO_POSTINGS = Postings(np.zeros(0, np.uint64), np.zeros(1, np.int32), np.zeros(0, np.int32))


class Catalog(NamedTuple):
    """What ranking needs of each document of one segment."""

    numbers: Ints
    fingerprints: Hashes
    lengths: Ints
    profiles: Floats
    text_bounds: Ints
    """Document i is the segment's sentences `text_bounds[i]` to `text_bounds[i + 1]`."""
    spans: Ints
    sentence_starts: Ints
    """Each sentence's first position, and lastly the number of positions."""


class Collection:
    """The live documents, of which copies are one text, so that they count once and rank together.

    Texts are numbered in the order of their fingerprints, which no order of input changes. Documents,
    sentences and positions are numbered through the segments. A text's first document stands for it.
    """

    def __init__(self, catalogs: Sequence[Catalog], removed: Sequence[int]) -> None:
        self.numbers = np.concatenate([catalog.numbers for catalog in catalogs])
        self.text_bounds = _chained([catalog.text_bounds for catalog in catalogs])
        self.spans = np.concatenate([catalog.spans for catalog in catalogs])
        self.sentence_starts = _chained([catalog.sentence_starts for catalog in catalogs])
        self.segment_starts = bounds_of([int(catalog.sentence_starts[-1]) for catalog in catalogs])[:-1]
        lengths = np.concatenate([catalog.lengths for catalog in catalogs])
        fingerprints = np.concatenate([catalog.fingerprints for catalog in catalogs])

        live = np.flatnonzero(~np.isin(self.numbers, removed) & (lengths > 0))
        self._copies = live[np.argsort(fingerprints[live], kind="stable")]
        self._copy_bounds = bounds_of(np.unique(fingerprints[live], return_counts=True)[1])
        self.originals = self._copies[self._copy_bounds[:-1]]
        self.text_of_document = np.full(len(self.numbers), -1, np.int32)
        """-1 for a removed document and for a copy."""
        self.text_of_document[self.originals] = np.arange(len(self.originals))
        self.text_of_sentence = self.text_of_document.repeat(np.diff(self.text_bounds))
        self.is_heading = headings(np.diff(self.sentence_starts) - 1, self.text_bounds)
        self.lengths = lengths[self.originals]
        self._catalogs = catalogs

    def __len__(self) -> int:
        return len(self.originals)

    @cached_property
    def profiles(self) -> Floats:
        profiles = np.concatenate([catalog.profiles for catalog in self._catalogs])
        return profiles[self.originals].astype(np.float32)

    def select(self, numbers: Ints | None = None, without: int | None = None) -> "Selection":
        """Return the live documents, or those among them with these numbers, and less one."""
        own = self.numbers[self._copies]
        kept = (own != without) & (True if numbers is None else np.isin(own, numbers))
        counts = run_sums(kept, self._copy_bounds)
        return Selection(self._copies[kept], bounds_of(counts), counts)

    def span(self, document: int, first: int, last: int) -> tuple[int, int, int]:
        """Return a document's number in the base, and where a run of its text's sentences starts and ends."""
        shift = self.text_bounds[document] - self.text_bounds[self.originals[self.text_of_sentence[first]]]
        start, end = self.spans[first + shift, 0], self.spans[last + shift, 1]
        return int(self.numbers[document]), int(start), int(end)


class Selection(NamedTuple):
    """The documents that may be hits."""

    documents: Ints
    bounds: Ints
    """Text i has `documents[bounds[i]:bounds[i + 1]]`."""
    counts: Ints

    def of(self, texts: Ints) -> tuple[Ints, Ints]:
        """Return the text and the document of each copy of these texts."""
        counts = self.counts[texts]
        return texts.repeat(counts), self.documents[ranges(self.bounds[texts], counts)]


class Counts(NamedTuple):
    """A sparse matrix of patterns × units, such as texts or sentences."""

    bounds: Ints
    """Pattern i has the entries `bounds[i]` to `bounds[i + 1]`."""
    unit: Ints
    frequency: Ints

    def entries(self, patterns: Ints) -> tuple[Ints, Ints]:
        """Return the entries of some patterns, and for each the place of its pattern among those given."""
        starts = self.bounds[patterns]
        sizes = self.bounds[patterns + 1] - starts
        return ranges(starts, sizes), np.arange(len(patterns)).repeat(sizes)


class Matches:
    """The occurrences of many patterns in the texts of a collection."""

    def __init__(self, collection: Collection, found: Mapping[Pattern, Ints]) -> None:
        """`found` has the positions at which each pattern starts."""
        self.collection = collection
        self._places = {pattern: place for place, pattern in enumerate(found)}
        positions = np.concatenate([NO_POSTINGS.positions, *found.values()])
        sentence = collection.sentence_starts.searchsorted(positions, "right") - 1
        counts = collection.text_of_sentence[sentence] >= 0
        self.pattern = owners(bounds_of([len(own) for own in found.values()]))[counts]
        self.sentence = sentence[counts]

    def places(self, patterns: Iterable[Pattern]) -> Ints:
        return np.array([self._places[pattern] for pattern in patterns], np.intp)

    def tally(self, pattern: Ints, unit: Ints) -> Counts:
        """Count the pairs of a pattern and a unit."""
        pairs, frequency = np.unique(pattern.astype(np.int64) << 32 | unit, return_counts=True)
        bounds = pairs.searchsorted(np.arange(len(self._places) + 1) << 32)
        return Counts(bounds, pairs & 0xFFFFFFFF, frequency)

    @cached_property
    def in_sentences(self) -> Counts:
        return self.tally(self.pattern, self.sentence)

    @cached_property
    def in_texts(self) -> Counts:
        return self.tally(self.pattern, self.collection.text_of_sentence[self.sentence])

    def occurs(self, pattern: Pattern) -> bool:
        place = self._places[pattern]
        return bool(self.in_texts.bounds[place] < self.in_texts.bounds[place + 1])

    def having(self, patterns: Iterable[Pattern]) -> Bools:
        """Mark the texts that have any of the patterns."""
        marks = np.zeros(len(self.collection), bool)
        marks[self.in_texts.unit[self.in_texts.entries(self.places(patterns))[0]]] = True
        return marks


def find_pattern(pattern: Pattern, positions: Mapping[int, Ints]) -> Ints:
    """Return the positions at which a pattern starts, given those of its terms.

    >>> find_pattern((((1,), (2, 3)),), {1: np.array([0, 4, 7]), 2: np.array([8]), 3: np.array([1])}).tolist()
    [0, 7]
    """
    found = []
    for first, *others in pattern:
        starts = _union([positions[term] for term in first])
        for distance, slot in enumerate(others, start=1):
            own = _union([positions[term] for term in slot])
            wanted = starts + distance
            starts = starts[own.take(own.searchsorted(wanted), mode="clip") == wanted] if len(own) else own
        found.append(starts)
    return _union(found)


def headings(words: Ints, text_bounds: Ints) -> Bools:
    """Mark the sentences that stand as titles: short ones that open a longer text."""
    is_heading = np.zeros(len(words), bool)
    first = text_bounds[:-1][np.diff(text_bounds) > 1]
    is_heading[first] = words[first] <= _HEADING_WORDS
    return is_heading


def top_k(scores: Floats, count: int) -> Ints:
    """Return the places of the greatest positive scores, the greatest first, and of equals the first.

    >>> top_k(np.array([0.0, 1.0, 3.0, 1.0]), 2).tolist()
    [2, 1]
    """
    places = np.flatnonzero(scores > 0)
    if count < len(places):
        own = scores[places]
        places = places[own >= np.partition(own, -count)[-count]]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def _union(positions: Sequence[Ints]) -> Ints:
    return (
        positions[0] if len(positions) == 1 else np.sort(np.concatenate([NO_POSTINGS.positions, *positions]))
    )


def _chained(bounds: Sequence[Ints]) -> Ints:
    return bounds_of(np.concatenate([np.diff(own) for own in bounds]))
