"""Runs of tokens: finding given phrases, and choosing among runs that overlap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.util.arrays import Bools, Ints, bounds_of
from kb.util.numbering import Hashes, find, mix


class Spans(NamedTuple):
    """Runs of tokens, all of one size."""

    start: Ints
    size: int

    def where(self, chosen: Bools | Ints) -> "Spans":
        return Spans(self.start[chosen], self.size)

    def hashes(self, word: Ints, word_hashes: Hashes) -> Hashes:
        """Return a hash of the words of each span, given each token's word."""
        hashes = word_hashes.take(word.take(self.start))
        for offset in range(1, self.size):
            hashes = mix(hashes, word_hashes.take(word.take(self.start + offset)))
        return hashes


class Phrasebook:
    """Phrases to look for, whatever their tags. Each is given as the hashes of its words."""

    def __init__(self, phrases: Sequence[Hashes]) -> None:
        sizes = np.array([len(words) for words in phrases], np.intp)
        words, starts = np.concatenate([np.zeros(0, np.uint64), *phrases]), bounds_of(sizes)[:-1]
        self.given = words[starts]
        """The hash that a span of each phrase has."""
        self._beginnings = [np.unique(self.given)]
        """By size, the sorted hashes of the phrases' first words."""
        for size in range(1, sizes.max(initial=0)):
            longer = sizes > size
            self.given[longer] = mix(self.given[longer], words[starts[longer] + size])
            self._beginnings.append(np.unique(self.given[longer]))
        self.hashes = np.unique(self.given)
        self._sizes = set(sizes.tolist())

    def find(self, word: Ints, word_hashes: Hashes, sentence_bounds: Ints) -> list[tuple[Spans, Ints]]:
        """Return the spans of the phrases, the longest first, with each one's place in `hashes`."""
        if not len(self.hashes):
            return []
        start = np.flatnonzero((find(self._beginnings[0], word_hashes) >= 0).take(word))
        opening = np.zeros(len(word) + 1, bool)
        opening[sentence_bounds] = True
        hashes, found = word_hashes.take(word.take(start)), []
        for size, beginnings in enumerate(self._beginnings, 1):
            if size > 1:
                room = ~opening[start + size - 1]
                start = start[room]
                hashes = mix(hashes[room], word_hashes.take(word.take(start + size - 1)))
                begun = find(beginnings, hashes) >= 0
                start, hashes = start[begun], hashes[begun]
            if not len(start):
                break
            if size in self._sizes:
                phrase = find(self.hashes, hashes)
                found.append((Spans(start[phrase >= 0], size), phrase[phrase >= 0]))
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
