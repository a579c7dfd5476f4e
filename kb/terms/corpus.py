"""A tagged corpus as the steps of term extraction see it, with each repeated sentence counted once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.language.grammar import grammar_of
from kb.language.shapes import Shape, shapes_of
from kb.language.tokens import Tag, Tokens
from kb.terms.wordlist import list_words
from kb.util.arrays import Bools, Ints, bounds_of, owners, ranges, run_sums
from kb.util.numbering import Hashes, hash_words, mix
from kb.util.sparse import pattern, tally
from kb.util.workers import Workers

_SIZE_STEPS = (3_000, 60_000, 400_000, 3_000_000)
"""With each of these numbers of tokens, a unit needs one more occurrence."""


class Part(NamedTuple):
    """One shard of a corpus."""

    tokens: Tokens
    counted: Bools
    """For each sentence, whether it is not a repeat."""
    forms: Ints
    """The place of each of its forms in the corpus's word list."""
    first_text: int


class Corpus:
    """Iterating over it yields its shards."""

    def __init__(self, shards: Sequence[Tokens], language: str, workers: Workers) -> None:
        self.language, self.grammar = language, grammar_of(language)
        sentences, texts = zip(*workers.map(_fingerprints, shards), strict=True)
        self.order = np.argsort(np.concatenate(texts), kind="stable")
        """The texts, in an order that follows from their content and not from the input's."""
        counted = _first_occurrences(shards, sentences, self.order)
        self.wordlist = list_words(shards, counted, language)
        first_texts = bounds_of([len(each) for each in texts]).tolist()
        self._parts = list(map(Part, shards, counted, self.wordlist.shard_forms, first_texts))
        self.frequency = self.wordlist.frequency
        self.minimum = 1 + sum(int(self.frequency.sum()) > step for step in _SIZE_STEPS)
        """How often a unit must occur."""

    def __iter__(self) -> Iterator[Part]:
        return iter(self._parts)

    def texts(self, lemma_of: Ints, lemmas: list[int]) -> csr_array:
        """Return `lemmas` × texts, 1 where the text has the lemma. `lemma_of` gives each form's."""
        entries = [
            (row, part.first_text + owners(token.searchsorted(part.tokens.token_bounds)))
            for part, token, row in self._occurrences(lemma_of, lemmas)
        ]
        return _incidence(entries, (len(lemmas), len(self.order)))

    def neighbors(self, lemma_of: Ints, lemmas: list[int]) -> csr_array:
        """Return `lemmas` × all lemmas, 1 where a noun or an adjective stands right beside the lemma."""
        entries = []
        for (tokens, _, forms, _), token, row in self._occurrences(lemma_of, lemmas):
            sentence = tokens.sentence_bounds.searchsorted(token, "right") - 1
            for step, edge in ((-1, tokens.sentence_bounds[:-1]), (1, tokens.sentence_bounds[1:] - 1)):
                inner = np.flatnonzero(token != edge[sentence])
                inner = inner[tokens.tag[token[inner] + step] <= Tag.ADJ]
                entries.append((row[inner], self.wordlist.noun[forms[tokens.form[token[inner] + step]]]))
        return _incidence(entries, (len(lemmas), len(self.wordlist.lemmas)))

    def _occurrences(self, lemma_of: Ints, lemmas: list[int]) -> Iterator[tuple[Part, Ints, Ints]]:
        """Yield each shard, its counted tokens of these lemmas, and the place of each in `lemmas`."""
        place = np.full(len(self.wordlist.lemmas), -1, np.int32)
        place[lemmas] = np.arange(len(lemmas))
        for part in self:
            row = place[lemma_of[part.forms]].take(part.tokens.form)
            token = np.flatnonzero((row >= 0) & part.tokens.by_token(part.counted))
            yield part, token, row[token]


def _incidence(entries: list[tuple[Ints, Ints]], shape: tuple[int, int]) -> csr_array:
    rows, columns = map(np.concatenate, zip(*entries, strict=True))
    return pattern(tally(rows, columns, shape))


def _fingerprints(tokens: Tokens) -> tuple[Hashes, Hashes]:
    """Return a hash of each sentence, and of each text.

    A sentence's is of its words alone, so a footer is the same whatever its page number, date or quote marks.
    """
    is_word = (shapes_of(tokens.forms) <= Shape.UNCASED).take(tokens.form)
    spellings = hash_words(tokens.forms).take(tokens.form)
    bounds = bounds_of(run_sums(is_word, tokens.sentence_bounds))
    place = np.arange(bounds[-1]) - np.repeat(bounds[:-1], np.diff(bounds))
    sentences = run_sums(mix(spellings[is_word], place), bounds, np.uint64)
    texts = run_sums(mix(spellings, tokens.start), tokens.token_bounds, np.uint64)
    return sentences.view(np.uint64), texts.view(np.uint64)


def _first_occurrences(shards: Sequence[Tokens], hashes: Sequence[Hashes], order: Ints) -> list[Bools]:
    """Return for each shard which sentences are new, when the texts are read in this order."""
    sizes = np.concatenate([np.diff(tokens.text_bounds) for tokens in shards])
    sentence = ranges(bounds_of(sizes)[order], sizes[order])
    _, first = np.unique(np.concatenate(hashes)[sentence], return_index=True)
    new = np.zeros(len(sentence), bool)
    new[sentence[first]] = True
    return np.split(new, bounds_of([len(each) for each in hashes])[1:-1])
