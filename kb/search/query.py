"""A query as the ranking sees it."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kb.language.tokens import Tokens
from kb.search.inb2 import Found, alone
from kb.search.terms import family, find_terms
from kb.util.arrays import Ints


class Word(NamedTuple):
    """One occurrence of a term, with the token that it is from."""

    term: int
    text: str
    start: int
    end: int
    concept: int
    """The token's concept, or -1."""


@dataclass(frozen=True)
class Query:
    """The words of one query, in order."""

    words: list[Word]

    def counts(self) -> dict[int, int]:
        """Return how often each term occurs."""
        return Counter(word.term for word in self.words)

    def ranges(self) -> list[range]:
        """Return what must be looked up: each term, and its family."""
        return [terms for word in self.words for terms in (alone(word.term), family(word.term))]

    def known(self, found: Found) -> dict[int, int]:
        """Return the counts of the terms that some text has."""
        return {term: times for term, times in self.counts().items() if len(found[alone(term)].text)}

    def unknown(self, found: Found) -> list[str]:
        """Return the words with a term that no text has."""
        known = self.known(found)
        return list(dict.fromkeys(word.text for word in self.words if word.term not in known))


def words_of(tokens: Tokens, language: str, concepts: Ints | None = None) -> list[list[Word]]:
    """Return the words of each text."""
    terms = find_terms(tokens, language, concepts)
    token = terms.token
    columns = (
        terms.keys[terms.term].tolist(),
        [tokens.forms[form] for form in tokens.form[token].tolist()],
        tokens.start[token].tolist(),
        tokens.end[token].tolist(),
        [-1] * len(token) if concepts is None else concepts[token].tolist(),
    )
    words = list(map(Word, *columns))
    bounds = token.searchsorted(tokens.token_bounds)
    return [words[start:end] for start, end in pairwise(bounds.tolist())]
