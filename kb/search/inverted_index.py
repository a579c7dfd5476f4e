"""The index turned round: for each term, the sentences that have it."""

from typing import NamedTuple

import numpy as np

from kb.util.arrays import Ints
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
