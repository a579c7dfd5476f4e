"""Tokens to index terms.

A term is a 64-bit hash of a stem or a concept. Its upper bits hash the stem's first letters: in a sorted
list, a family such as "nephrit-", "nephrot-", "nephron" stands together. A function word has a term of
its own, which only phrases look for, so that "who" is not "WHO".
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain
from operator import ne
from typing import TypeVar, cast

import numpy as np
from Stemmer import Stemmer

from kb.language.grammar import stop_words
from kb.language.tokens import Tag, Tokens
from kb.util.arrays import Bools, Ints, bounds_of, ranges, run_sums
from kb.util.numbering import Hashes, compact, hash_words, number

Term = TypeVar("Term", bound=int | Hashes)

MEMBER = (1 << 24) - 1
"""The bits that tell the members of a family apart. All are 0 in a function word, and 1 for the family."""
SHOUTED_TOKENS = 4
"""In a sentence this long with no small letter, capitals say nothing of a word."""

_FAMILY = (1 << 64) - 1 - MEMBER
FAMILY_LETTERS = 5
_ODD = 0x9E3779B97F4A7C15
_WORDS_OF_A_LETTER = list("eyoiuиа")
"""Conjunctions and pronouns, which have no tag of their own."""
_PIECE = re.compile(r"[^-/]+")
_IS_CONTENT = np.isin(list(Tag), [Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.VERB, Tag.NUM])


@dataclass(frozen=True)
class Terms:
    """The words of some tokens, in text order. A hyphenated token gives one for each piece."""

    spellings: list[str]
    """In lower case. Some may stand twice. Those of concepts are empty."""
    keys: Hashes
    """For each spelling, its term as a content word."""
    spelling: Ints
    """For each word, its place in `spellings`."""
    token: Ints
    is_content: Bools
    is_capital: Bools
    """Whether a word has a capital that its place in the sentence does not explain."""


def family(term: int) -> int:
    """Return the term that stands for all whose stems begin as this one's does."""
    return term | MEMBER


def as_function_word(term: Term) -> Term:
    """Return the term under which the same word is indexed where it is a function word."""
    return cast("Term", term * _ODD & _FAMILY)


def find_terms(tokens: Tokens, language: str, concepts: Ints | None = None) -> Terms:
    """Return the terms of all tokens but punctuation.

    A token's term is its entry in `concepts` if that is not -1, and else its stem. Stems are cut from the
    spelling, which no context changes, so a query always finds the word that it repeats. In a language
    with no stemmer, lemmas stand for them.
    """
    words, word = (tokens.forms, tokens.form) if _has_stemmer(language) else (tokens.lemmas, tokens.lemma)
    initials = np.array(tokens.forms, "U1")
    # A tagger may take a lone letter for a mark.
    is_word = (tokens.tag != Tag.PUNCT) | np.strings.isalpha(initials)[tokens.form]
    token = np.flatnonzero(is_word)
    word = word.take(token)
    if concepts is not None:
        concept = concepts.take(token)
        word = np.where(concept < 0, word, len(words) + concept)
    used, word = compact(word, int(word.max(initial=0)) + 1)
    spelled, chosen = np.split(used, [used.searchsorted(len(words))])
    pieces = [pieces_of(words[place]) for place in spelled.tolist()]
    spellings = list(chain.from_iterable(pieces))
    stems = _stems(spellings, language)
    names = [f"concept {concept}" for concept in (chosen - len(words)).tolist()]  # No stem has a space.
    keys = _terms([stem[:FAMILY_LETTERS] for stem in stems] + names, stems + names)
    sizes = np.array([*map(len, pieces), *[1] * len(names)], np.int32)
    size = sizes.take(word)
    spelling, token = ranges(bounds_of(sizes).take(word), size), token.repeat(size)
    is_content, is_capital = _is_content(tokens, is_word, language), np.strings.isupper(initials)[tokens.form]
    first = tokens.sentence_bounds[:-1]
    is_capital[first] &= tokens.tag[first] <= Tag.ADJ
    return Terms(spellings + [""] * len(names), keys, spelling, token, is_content[token], is_capital[token])


def pieces_of(word: str) -> list[str]:
    """Return a word's parts between hyphens and slashes, in lower case. "U.S." is "us"."""
    if word.isalnum():
        return [word.lower()]
    return _PIECE.findall((word.replace(".", "") if word.endswith(".") else word).lower())


def _is_content(tokens: Tokens, is_word: Bools, language: str) -> Bools:
    """Mark all words but function words, which count as content only in a text that has nothing else.

    A function word is one by both its tag and the stop list: either alone would lose "IT" or "system".
    """
    stops, is_content = stop_words(language), _IS_CONTENT.take(tokens.tag)
    doubtful = np.flatnonzero(is_word & ~is_content)
    forms, form = compact(tokens.form.take(doubtful), len(tokens.forms))
    spelled = [tokens.forms[each] for each in forms.tolist()]
    is_content[doubtful] = np.array([w.lower().strip("'") not in stops for w in spelled], bool).take(form)
    may_be_symbol = np.array([word.isupper() or len(word) == 1 for word in spelled], bool).take(form)
    is_content[_symbols(tokens, doubtful[may_be_symbol])] = True
    bounds = tokens.token_bounds
    searched: Bools = is_content | (is_word & np.repeat(run_sums(is_content, bounds) == 0, np.diff(bounds)))
    return searched


def _symbols(tokens: Tokens, places: Ints) -> Ints:
    """Return those of some letters and words in capitals that name a thing: "vitamin d", "NO synthase"."""
    bounds = tokens.sentence_bounds
    sentence = bounds.searchsorted(places, "right") - 1
    has_small = np.fromiter(map(ne, tokens.forms, map(str.upper, tokens.forms)), bool)[tokens.form]
    is_shouted = (run_sums(has_small, bounds) == 0) & (np.diff(bounds) >= SHOUTED_TOKENS)
    forms = np.array(tokens.forms, "U2")[tokens.form[places]]
    is_upper, is_letter = ~has_small[places], np.strings.str_len(forms) == 1
    is_inner = places > bounds[sentence]
    follows_noun = is_inner & (tokens.tag[places - 1] <= Tag.PROPN)
    is_last = (places + 1 == bounds[sentence + 1]) | (tokens.tag.take(places + 1, mode="clip") == Tag.PUNCT)
    is_grammar = np.isin(tokens.tag[places], [Tag.DET, Tag.ADP]) & ~is_last | np.isin(
        forms, _WORDS_OF_A_LETTER
    )
    is_capitals = is_upper & ~is_shouted[sentence] & (~is_letter | follows_noun | is_inner & (forms != "I"))
    return np.compress(is_capitals | is_letter & follows_noun & ~is_grammar, places)


@cache
def _has_stemmer(language: str) -> bool:
    with suppress(KeyError):
        return bool(Stemmer(language))
    return False


def _stems(words: list[str], language: str) -> list[str]:
    # Threads must not share a stemmer.
    return Stemmer(language, maxCacheSize=0).stemWords(words) if _has_stemmer(language) else words


def _terms(beginnings: list[str], wholes: list[str]) -> Hashes:
    texts, place = number(beginnings + wholes)
    upper, lower = np.split(hash_words(texts).take(place), 2)
    return (upper & _FAMILY | lower >> _FAMILY.bit_count()).view(np.uint64)
