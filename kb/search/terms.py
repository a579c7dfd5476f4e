"""Tokens to index terms.

A term is a 64-bit hash of a stem or a concept, so the index holds no text. Its upper bits hash the stem's
first letters: in a sorted list, a family such as "nephrit-", "nephrot-", "nephron" stands together.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np
from Stemmer import Stemmer

from kb.language.grammar import stop_words
from kb.language.tokens import Tag, Tokens
from kb.util.arrays import Bools, Ints, bounds_of, ranges, run_sums
from kb.util.numbering import Hashes, compact, hash_words, number

_FAMILY_LETTERS = 5
_MEMBER_BITS = 24
_PIECE = re.compile(r"[^-/]+")
_IS_CONTENT = np.isin(list(Tag), [Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.NUM])


@dataclass(frozen=True)
class Terms:
    """The occurrences of terms in some tokens, in text order. A hyphenated word gives one for each piece."""

    keys: Hashes
    """The distinct terms, sorted."""
    term: Ints
    """For each occurrence, its place in `keys`."""
    token: Ints


def family(term: int) -> range:
    """Return the terms whose stems begin as this one's does."""
    first = term >> _MEMBER_BITS << _MEMBER_BITS
    return range(first, first + (1 << _MEMBER_BITS))


def find_terms(tokens: Tokens, language: str, concepts: Ints | None = None) -> Terms:
    """Return the terms of all tokens but punctuation and function words.

    A token's term is its entry in `concepts` if that is not -1, and else its stem. Stems are cut from the
    spelling, which no context changes, so a query always finds the word that it repeats. In a language
    with no stemmer, lemmas stand for them.
    """
    words, word = (tokens.forms, tokens.form) if _has_stemmer(language) else (tokens.lemmas, tokens.lemma)
    token = np.flatnonzero(_is_searched(tokens, language))
    word = word.take(token)
    if concepts is not None:
        concept = concepts.take(token)
        word = np.where(concept < 0, word, len(words) + concept)
    used, word = compact(word, int(word.max(initial=0)) + 1)
    spelled, chosen = np.split(used, [used.searchsorted(len(words))])
    stems, sizes = _stems([words[place] for place in spelled.tolist()], language)
    names = [f"concept {concept}" for concept in (chosen - len(words)).tolist()]  # No stem has a space.
    beginnings = [stem[:_FAMILY_LETTERS] for stem in stems]
    keys, term = np.unique(_terms(beginnings + names, stems + names), return_inverse=True)
    sizes = np.append(sizes, np.ones(len(chosen), np.int32))
    size = sizes.take(word)
    return Terms(
        keys, term.astype(np.int32).take(ranges(bounds_of(sizes).take(word), size)), token.repeat(size)
    )


def _is_searched(tokens: Tokens, language: str) -> Bools:
    """Mark all words but function words, which a text keeps only if it has nothing else.

    A function word is one by both its tag and the stop list: either alone would lose "IT" or "system".
    """
    stops, is_word, is_content = stop_words(language), tokens.tag != Tag.PUNCT, _IS_CONTENT.take(tokens.tag)
    doubtful = np.flatnonzero(is_word & ~is_content)
    forms, form = compact(tokens.form.take(doubtful), len(tokens.forms))
    is_unlisted = [tokens.forms[each].lower().strip("'") not in stops for each in forms.tolist()]
    is_content[doubtful] = np.array(is_unlisted, bool).take(form)
    bounds = tokens.token_bounds
    searched: Bools = is_content | (is_word & np.repeat(run_sums(is_content, bounds) == 0, np.diff(bounds)))
    return searched


@cache
def _has_stemmer(language: str) -> bool:
    with suppress(KeyError):
        return bool(Stemmer(language))
    return False


def _stems(words: list[str], language: str) -> tuple[list[str], Ints]:
    """Return the stems of the words' pieces, and how many each word has. "U.S." is "US"."""
    pieces = [
        _PIECE.findall((word.replace(".", "") if word.endswith(".") else word).lower()) for word in words
    ]
    stems = list(chain.from_iterable(pieces))
    if _has_stemmer(language):
        stems = Stemmer(language, maxCacheSize=0).stemWords(stems)  # Threads must not share a stemmer.
    return stems, np.fromiter(map(len, pieces), np.int32)


def _terms(beginnings: list[str], wholes: list[str]) -> Hashes:
    texts, place = number(beginnings + wholes)
    upper, lower = np.split(hash_words(texts).take(place), 2)
    return (upper >> _MEMBER_BITS << _MEMBER_BITS | lower >> (64 - _MEMBER_BITS)).view(np.uint64)
