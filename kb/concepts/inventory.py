"""A dictionary's senses, grouped into concepts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from kb.util.arrays import Bools, Ints, bounds_of, owners


def have_capitals(texts: list[str]) -> Bools:
    return np.array([text != text.lower() for text in texts], bool)


@dataclass(frozen=True)
class Inventory:
    """Words are numbered in alphabetical order, and senses by word, then in the dictionary's order."""

    words: list[str]
    """Folded."""
    bounds: Ints
    """The senses of word i are `bounds[i]` to `bounds[i + 1]`."""
    spellings: list[str]
    """For each sense, its word as the dictionary writes it there."""
    ids: list[str]
    """For each sense, the dictionary's id."""
    parts: Ints
    """For each sense, the parts of speech that it can be."""
    concept: Ints
    members: Ints
    """The senses, concept by concept, the one that names its concept first."""
    links: Ints
    """Pairs of senses that are synonyms, one a row. They connect the senses of each concept."""
    related: csr_array
    """Concepts × concepts: true, both ways, where the dictionary links them without joining them."""
    listed: csr_array
    """Concepts × words: how many of the concept's entries list the word."""
    glosses: list[str]
    """For each concept, its definition and examples, which only WordNet has."""

    @property
    def concepts(self) -> int:
        return len(self.glosses)

    @cached_property
    def word(self) -> Ints:
        """For each sense, its word."""
        return owners(self.bounds)

    @cached_property
    def capital(self) -> Bools:
        """For each sense, whether its word is written with a capital."""
        return have_capitals(self.spellings)

    @cached_property
    def member_bounds(self) -> Ints:
        """The senses of concept i are `members[member_bounds[i] : member_bounds[i + 1]]`."""
        return bounds_of(np.bincount(self.concept, minlength=self.concepts))

    @cached_property
    def concept_ids(self) -> list[str]:
        """For each concept, its public id: its first member, and which of that word's senses is meant."""
        first = self.members[self.member_bounds[:-1]]
        places = first - self.bounds[self.word[first]] + 1
        return [f"{self.spellings[s]}#{n}" for s, n in zip(first.tolist(), places.tolist(), strict=True)]

    @cached_property
    def member_words(self) -> list[list[str]]:
        """For each concept, its distinct words."""
        spellings, bounds = [self.spellings[s] for s in self.members.tolist()], self.member_bounds.tolist()
        return [list(dict.fromkeys(spellings[bounds[c] : bounds[c + 1]])) for c in range(self.concepts)]
