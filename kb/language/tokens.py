"""A batch of tagged texts, as flat arrays."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from kb.util.arrays import Bools, Ints
from kb.util.numbering import number


class Tag(IntEnum):
    """Coarse parts of speech, after Universal Dependencies."""

    NOUN = 0
    PROPN = 1
    ADJ = 2
    VERB = 3
    ADV = 4
    ADP = 5
    DET = 6
    NUM = 7
    PUNCT = 8
    OTHER = 9


@dataclass(frozen=True)
class Tokens:
    """The tokens of several texts, one after another."""

    forms: list[str]
    """The distinct spellings, normalised, with their case."""
    lemmas: list[str]
    """The distinct lemmas, folded."""
    form: Ints
    """For each token, its place in `forms`."""
    lemma: Ints
    """For each token, its place in `lemmas`."""
    tag: Ints
    start: Ints
    """For each token, its first code point in its own text."""
    end: Ints
    sentence_bounds: Ints
    """Sentence i is tokens `sentence_bounds[i]` to `sentence_bounds[i + 1]`."""
    text_bounds: Ints
    """Text i is sentences `text_bounds[i]` to `text_bounds[i + 1]`."""

    def only(self, text: int) -> "Tokens":
        """Return the tokens of one text. They share this batch's forms, lemmas and arrays."""
        bounds = self.sentence_bounds[self.text_bounds[text] : self.text_bounds[text + 1] + 1]
        own = slice(bounds[0], bounds[-1])
        arrays = self.form[own], self.lemma[own], self.tag[own], self.start[own], self.end[own]
        return Tokens(self.forms, self.lemmas, *arrays, bounds - bounds[0], np.array([0, len(bounds) - 1]))

    def written_as(self, forms: Container[str]) -> Bools:
        """Return which tokens have one of these spellings."""
        return np.array([form in forms for form in self.forms], bool).take(self.form)

    def by_token(self, by_sentence: Bools) -> Bools:
        """Return each token's value, given each sentence's."""
        return np.repeat(by_sentence, np.diff(self.sentence_bounds))

    def stems(self, length: int = 5) -> Ints:
        """Number the tokens by the start of their lemmas: a stemmer for any language."""
        lemmas, lemma = np.unique(self.lemma, return_inverse=True)
        return number([self.lemmas[place][:length] for place in lemmas.tolist()])[1][lemma]

    @cached_property
    def token_bounds(self) -> Ints:
        """Text i is tokens `token_bounds[i]` to `token_bounds[i + 1]`."""
        return self.sentence_bounds[self.text_bounds]

    @property
    def sentence_spans(self) -> Ints:
        """For each sentence, its start and end in the code points of its text."""
        return np.column_stack(
            [self.start[self.sentence_bounds[:-1]], self.end[self.sentence_bounds[1:] - 1]]
        )
