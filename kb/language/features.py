"""What the tagger sees of a word."""

from enum import IntEnum
from functools import lru_cache
from itertools import starmap
from string import digits
from zlib import crc32

import numpy as np

from kb.language.grammar import grammar_of, stop_words
from kb.language.lemma_dictionary import dictionary_of, edit
from kb.language.shapes import CACHED_WORDS, Shape, shape_of
from kb.util.arrays import Ints, run_sums

WORD_FEATURES = 3
"""The first features of a word name the word itself, and say nothing about any other."""


class Casing(IntEnum):
    """How much a token's capitals mean where it stands."""

    MEANINGFUL = 0
    INITIAL = 1
    NONE = 2
    """The sentence is all in capitals, all in lower case, or a headline with every word capitalised."""


_OPEN_ENDED = Shape.NUMBER, Shape.NOISE
_CASES = [["-" if casing == Casing.NONE else f"{shape}{casing}" for shape in Shape] for casing in Casing]


def casings(shape: Ints, sentence_bounds: Ints) -> Ints:
    """Return each token's casing."""
    lower, capital, upper = (
        run_sums(shape == kind, sentence_bounds) for kind in (Shape.LOWER, Shape.CAPITAL, Shape.UPPER)
    )
    caseless = (
        (capital + upper == 0) | ((lower + capital == 0) & (upper > 1)) | ((lower == 0) & (capital > 3))
    )
    casing = np.zeros(len(shape), np.int8)
    first = sentence_bounds[:-1]
    first = np.minimum(first + (shape[first] >= Shape.STOP), sentence_bounds[1:] - 1)
    casing[first[shape[first] == Shape.CAPITAL]] = Casing.INITIAL
    casing[np.repeat(caseless, np.diff(sentence_bounds)) & (shape <= Shape.UPPER)] = Casing.NONE
    return casing


class Features:
    """Describes the words of one language."""

    def __init__(self, language: str) -> None:
        self._lemma = dictionary_of(language).entries.get
        self._stop_words = stop_words(language)
        self._probes = [tuple(probe.split(">")) for probe in sorted(grammar_of(language).probes)]
        self._irregular = grammar_of(language).irregular
        self._paradigm = lru_cache(CACHED_WORDS)(self._probe)

    def of(self, words: list[tuple[str, int]]) -> Ints:
        """Return a row of feature hashes for each form with its casing."""
        features = " ".join(starmap(self._describe, words)).encode().split(b" ")
        return np.fromiter(map(crc32, features), np.uint32, len(features)).reshape(len(words), -1)

    def _describe(self, form: str, casing: int) -> str:
        """Return a word's features, with spaces between. Every word has the same number of them."""
        shape = shape_of(form)
        word = f"{shape}{form[-2:].lstrip(digits)}" if shape in _OPEN_ENDED else form.lower()
        word = word.removesuffix(".") if shape <= Shape.UPPER else word  # Mr is Mr.
        case = _CASES[casing][shape]
        tail = word.rpartition("-")[2] or word
        lower, capital = self._lemma(tail), self._lemma(tail.capitalize())
        listed = f"{lower and lower.islower()}{capital and capital.islower()}{tail != word}"
        lemma = lower or capital or tail
        paradigm, own_paradigm = self._paradigm(lemma), self._paradigm(tail)
        lemma = lemma.lower()
        change = edit(tail, lemma) if lower or capital else "?"
        if word in self._irregular:
            change = paradigm = own_paradigm = listed = "irregular"
        stop = f"{word in self._stop_words}{lemma in self._stop_words}"
        return (
            f"w{word} W{case}{word} l{lemma} c{case}{stop} d{case}{listed} "
            f"1{word[-1:]} 2{word[-2:]} 3{word[-3:]} 4{word[-4:]} p{word[:3]} s{case}{word[-2:]} "
            f"e{change} E{change}{lemma[-2:]} L{lemma[-3:]} "
            f"P{paradigm} Q{change}{paradigm} R{own_paradigm} n{min(len(word), 9)}{stop}"
        )

    def _probe(self, word: str) -> str:
        """Return which changes of ending give a form of this word, and which give another word."""
        found = []
        for place, (old, new) in enumerate(self._probes):
            if word.endswith(old) and (lemma := self._lemma(word.removesuffix(old) + new)):
                found.append(place if lemma == word else ~place)
        return ",".join(map(str, found))
