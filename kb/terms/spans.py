"""Runs of tokens: finding given phrases, and choosing among runs that overlap."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from kb.util.arrays import Bools, Ints, bounds_of
from kb.util.numbering import Hashes, find, mix


class Spans(NamedTuple):
    """Runs of tokens, all of one size."""

    start: Ints
    size: int

    @property
    def tokens(self) -> Ints:
        """A row of tokens for each span."""
        return self.start[:, None] + np.arange(self.size)

    def where(self, chosen: Bools | Ints) -> "Spans":
        return Spans(self.start[chosen], self.size)

    def hashes(self, word: Ints, word_hashes: Hashes) -> Hashes:
        """Return a hash of the words of each span, given each token's word."""
        hashes = word_hashes.take(word.take(self.start))
        for offset in range(1, self.size):
            hashes = mix(hashes, word_hashes.take(word.take(self.start + offset)))
        return hashes


class PhraseMatcher:
    """Finds phrases in tokens, whatever their tags. Each is given as the hashes of its words."""

    def __init__(self, phrases: Sequence[Hashes]) -> None:
        sizes = np.array([len(words) for words in phrases], np.intp)
        words, starts = np.concatenate([np.zeros(0, np.uint64), *phrases]), bounds_of(sizes)[:-1]
        self.hashes = words[starts]
        """For each phrase, the hash that its spans have."""
        self._prefixes = [np.unique(self.hashes)]
        """By size, the sorted hashes of the phrases' prefixes."""
        for size in range(1, sizes.max(initial=0)):
            longer = sizes > size
            self.hashes[longer] = mix(self.hashes[longer], words[starts[longer] + size])
            self._prefixes.append(np.unique(self.hashes[longer]))
        self._sorted = np.unique(self.hashes)

    def find(self, word: Ints, word_hashes: Hashes, sentence_bounds: Ints) -> list[Spans]:
        """Return the spans of the phrases, the longest first, given each token's word."""
        if not len(self.hashes):
            return []
        start = np.flatnonzero((find(self._prefixes[0], word_hashes) >= 0).take(word))
        opening = np.zeros(len(word) + 1, bool)
        opening[sentence_bounds] = True
        hashes, found = word_hashes.take(word.take(start)), []
        for size, prefixes in enumerate(self._prefixes, 1):
            if size > 1:
                room = ~opening[start + size - 1]
                start = start[room]
                hashes = mix(hashes[room], word_hashes.take(word.take(start + size - 1)))
                begun = find(prefixes, hashes) >= 0
                start, hashes = start[begun], hashes[begun]
            if not len(start):
                break
            found.append(Spans(start[find(self._sorted, hashes) >= 0], size))
        return found[::-1]


def claim(spans: Spans, taken: Bools) -> Ints:
    """Take the tokens of the spans that are still free, from left to right, and return their places."""
    offsets = np.arange(spans.size)
    waiting, chosen = np.arange(len(spans.start)), [np.zeros(0, np.intp)]
    while len(waiting := waiting[~taken[spans.start[waiting, None] + offsets].any(axis=1)]):
        start = spans.start[waiting]
        first = np.append(True, start[1:] - start[:-1] >= spans.size)
        taken[start[first, None] + offsets] = True
        chosen.append(waiting[first])
        waiting = waiting[~first]
    return np.concatenate(chosen)


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """Return the first place of each distinct row, and which of those each row equals."""
    hashes = reduce(mix, rows.T, np.zeros(len(rows), np.uint64))
    _, first, place = np.unique(hashes, return_index=True, return_inverse=True)
    return first, place
