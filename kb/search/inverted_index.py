"""The inverted index: for each term, the sentences that have it. It is kept in segments, as in Lucene."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kb.util.arrays import Floats, Ints, bounds_of
from kb.util.numbering import Hashes


class Postings(NamedTuple):
    """Where terms occur."""

    keys: Hashes
    """The terms, sorted."""
    bounds: Ints
    """Term i is in `sentences[bounds[i]:bounds[i + 1]]`, which rise, with one entry an occurrence."""
    sentences: Ints

    def part(self, start: int, end: int) -> "Postings":
        """Return the postings of the terms at these places."""
        bounds = self.bounds[start : end + 1]
        return Postings(self.keys[start:end], bounds - bounds[0], self.sentences[bounds[0] : bounds[-1]])

    def of(self, terms: range) -> Ints:
        """Return the sentences of a range of terms, term after term."""
        start = self.keys.searchsorted(np.uint64(terms[0]))
        end = self.keys.searchsorted(np.uint64(terms[-1]), "right")
        return self.sentences[self.bounds[start] : self.bounds[end]]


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


@dataclass(frozen=True)
class Occurrences:
    """Where a term, or a family of them, occurs. A text's entries stand together."""

    text: Ints
    sentence: Ints
    """Numbered through all segments, and rising."""


class Collection:
    """The live documents, of which copies are one text, so that they count once and rank together.

    Texts are numbered in the order of their fingerprints, which no order of input changes. Documents and
    sentences are numbered through the segments. A text's first document stands for it.
    """

    def __init__(self, catalogs: Sequence[Catalog], removed: Sequence[int]) -> None:
        self.numbers = np.concatenate([catalog.numbers for catalog in catalogs])
        self._text_bounds = bounds_of(np.concatenate([np.diff(catalog.text_bounds) for catalog in catalogs]))
        self._spans = np.concatenate([catalog.spans for catalog in catalogs])
        self._segment_starts = bounds_of([len(catalog.spans) for catalog in catalogs])[:-1]
        lengths = np.concatenate([catalog.lengths for catalog in catalogs])
        fingerprints = np.concatenate([catalog.fingerprints for catalog in catalogs])

        live = np.flatnonzero(~np.isin(self.numbers, removed) & (lengths > 0))
        self._copies = live[np.argsort(fingerprints[live], kind="stable")]
        self._copy_bounds = bounds_of(np.unique(fingerprints[live], return_counts=True)[1])
        self.originals = self._copies[self._copy_bounds[:-1]]
        self._text = np.full(len(self.numbers), -1)
        self._text[self.originals] = np.arange(len(self.originals))

        self.lengths = lengths[self.originals]
        profiles = np.concatenate([catalog.profiles for catalog in catalogs])
        self.profiles = profiles[self.originals].astype(np.float32)

    def __len__(self) -> int:
        return len(self.originals)

    def occurrences(self, sentences: Sequence[Ints]) -> Occurrences:
        """Return those of each segment's sentences that count: not a removed document's, nor a copy's."""
        starts = self._segment_starts
        sentence = np.concatenate([own + start for own, start in zip(sentences, starts, strict=True)])
        sentence.sort(kind="stable")
        text = self._text[self._text_bounds.searchsorted(sentence, "right") - 1]
        return Occurrences(text[text >= 0], sentence[text >= 0])

    def best(self, scores: Floats, top: int) -> list[tuple[int, int]]:
        """Return the text and the document of the `top` documents whose text has a positive score."""
        texts = top_k(scores, top)
        starts, ends = self._copy_bounds[texts].tolist(), self._copy_bounds[texts + 1].tolist()
        return [
            (text, document)
            for text, start, end in zip(texts.tolist(), starts, ends, strict=True)
            for document in self._copies[start:end][:top].tolist()
        ][:top]

    def sentences(self, text: int) -> range:
        """Return the sentences of a text."""
        return range(*self._text_bounds[self.originals[text] :][:2].tolist())

    def span(self, document: int, place: int) -> tuple[int, int, int]:
        """Return a document's number in the base, and the start and the end of one of its sentences."""
        start, end = self._spans[self._text_bounds[document] + place].tolist()
        return int(self.numbers[document]), start, end


def top_k(scores: Floats, count: int) -> Ints:
    """Return the places of the greatest positive scores, the greatest first, and of equals the first.

    >>> top_k(np.array([0.0, 1.0, 3.0, 1.0]), 2).tolist()
    [2, 1]
    """
    least = np.partition(scores, -count)[-count] if count < len(scores) else 0
    places = np.flatnonzero((scores >= least) & (scores > 0))
    return places[np.argsort(-scores[places], kind="stable")[:count]]
