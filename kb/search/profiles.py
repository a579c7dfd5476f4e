"""The default's co-occurrence profiles: DSIR's, weighted and cut to their main directions."""

from dataclasses import dataclass

import numpy as np

from kb.search.collection import best_places
from kb.util.arrays import Floats, unit_rows
from kb.util.numbering import Hashes, find


@dataclass(frozen=True)
class Profiles:
    """A vector for each term that is in several documents."""

    keys: Hashes
    """The terms, sorted."""
    vectors: Floats

    def of_query(self, query: dict[int, int]) -> tuple[Floats, int]:
        """Return the profile of some terms with their counts, and how many of them it rests on."""
        rows = find(self.keys, np.fromiter(query, np.uint64))
        weights = np.log1p(np.fromiter(query.values(), np.float32))[rows >= 0]
        return unit_rows(weights @ self.vectors[rows[rows >= 0]]), len(weights)

    def related(self, query: dict[int, int], count: int) -> list[int]:
        """Return the terms that are strongest in the query's profile, the strongest first."""
        strength = self.vectors @ self.of_query(query)[0]
        terms: list[int] = self.keys[best_places(strength - strength.max(initial=0) / 4, count)].tolist()
        return terms
