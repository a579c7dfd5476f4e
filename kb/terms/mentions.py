"""Where the nominal units of a batch of texts are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kb.language.tokens import Tokens
from kb.util.arrays import Ints
from kb.util.numbering import number


@dataclass(frozen=True)
class Mentions:
    """The mentions of several texts, in text order and without overlap. No two texts share a term."""

    terms: list[str]
    """Each text's distinct units, by first mention: the base's name for a known one, or else a lemma."""
    term: Ints
    """For each mention, its place in `terms`."""
    first: Ints
    """For each mention, its first token."""
    size: Ints
    """For each mention, its number of tokens."""
    sentence: Ints
    spans: Ints
    """For each mention, its start and end in the code points of its text."""
    bounds: Ints
    """Text i has mentions `bounds[i]` to `bounds[i + 1]`, ..."""
    term_bounds: Ints
    """... and terms `term_bounds[i]` to `term_bounds[i + 1]`."""

    def only(self, text: int, tokens: Tokens) -> "Mentions":
        """Return the mentions of one text, as if it had been alone in `tokens`."""
        own, terms = slice(*self.bounds[text : text + 2]), slice(*self.term_bounds[text : text + 2])
        return Mentions(
            self.terms[terms],
            self.term[own] - terms.start,
            self.first[own] - tokens.token_bounds[text],
            self.size[own],
            self.sentence[own] - tokens.text_bounds[text],
            self.spans[own],
            np.array([0, own.stop - own.start]),
            np.array([0, terms.stop - terms.start]),
        )

    @cached_property
    def alphabetical(self) -> Ints:
        """For each term, a number that sorts as its name does."""
        names, name = number(self.terms)
        return np.argsort(sorted(range(len(names)), key=names.__getitem__)).take(name)
