"""The spellings that a collection has, for words typed without accents, prefixes and spelling correction."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from kb.search.terms import Terms
from kb.util.arrays import Ints
from kb.util.numbering import Hashes, number

_LONGEST_WORD = 64
_SHORTEST_CORRECTED = 4
_LETTERS_FOR_TWO_EDITS = 8
_ACCENTS = re.compile("(?<=[a-zα-ωе])[\u0300-\u036f]+")
"""Those of Latin and Greek letters, and of ё. In other scripts a mark makes another letter."""
_LETTERS = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_LAST_CHARACTER = "\U0010ffff"


class Lexicon(NamedTuple):
    """Words in lower case, in the order of their spellings without accents."""

    words: list[str]
    terms: Hashes
    counts: Ints

    def spelt_like(self, word: str) -> list[int]:
        """Return the places of this word with and without accents, the commonest first."""
        plain = unaccented(word)
        return sorted(self._between(plain, plain), key=lambda place: -self.counts[place])

    def starting_with(self, prefix: str) -> range:
        """Return the places of the words that begin so, whatever their accents."""
        plain = unaccented(prefix)
        return self._between(plain, plain + _LAST_CHARACTER)

    def nearest(self, word: str, least_count: int = 1) -> int | None:
        """Return the place of the word that this one most likely misspells, if there is any.

        That is the commonest of those with the same first letter and the fewest edits: one, or in a long
        word two. An edit adds, drops or changes a letter, or swaps two.
        """
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < _SHORTEST_CORRECTED or not word.isalpha():
            return None
        places = self.starting_with(word[0])
        choices, most = self.words[places.start : places.stop], 1 + (len(word) >= _LETTERS_FOR_TWO_EDITS)
        near = process.extract(word, choices, scorer=OSA.distance, score_cutoff=most, limit=None)
        ranked = sorted((edits, -self.counts[places[at]], places[at]) for _, edits, at in near)
        return next((place for _, _, place in ranked if self.counts[place] >= least_count), None)

    def _between(self, first: str, last: str) -> range:
        start = bisect_left(self.words, first, key=unaccented)
        return range(start, bisect_right(self.words, last, start, key=unaccented))


def count_words(terms: Terms) -> Lexicon:
    """Return the words of some tokens, for `merge` to put in order."""
    return Lexicon(terms.spellings, terms.keys, np.bincount(terms.spelling, minlength=len(terms.keys)))


def merge(added: Sequence[Lexicon], taken: Sequence[Lexicon] = ()) -> Lexicon:
    """Return the sum of some lexicons, less others. A word whose count falls to nothing is gone."""
    parts = [*added, *taken]
    words, place = number(list(chain.from_iterable(part.words for part in parts)))
    signed = np.concatenate([part.counts for part in added] + [-part.counts for part in taken])
    counts = np.bincount(place, signed, len(words)).astype(np.int32)
    terms = np.zeros(len(words), np.uint64)
    terms[place] = np.concatenate([part.terms for part in parts])
    kept = [at for at in np.flatnonzero(counts > 0).tolist() if len(words[at]) <= _LONGEST_WORD]
    kept.sort(key=words.__getitem__)
    kept.sort(key=lambda at: unaccented(words[at]))
    return Lexicon([words[at] for at in kept], terms[kept], counts[kept])


def unaccented(word: str) -> str:
    """Return a word in lower case as it is typed on a keyboard without accents.

    >>> unaccented("beyoncé"), unaccented("straße"), unaccented("новый")
    ('beyonce', 'strasse', 'новый')
    """
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word))).translate(
        _LETTERS
    )
