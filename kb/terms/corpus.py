"""A tagged corpus as the steps of term extraction see it, with each repeated sentence counted once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.language.grammar import grammar_of
from kb.language.shapes import Shape, shapes_of
from kb.language.tokens import Tag, Tokens
from kb.terms.patterns import roles_of, without_codes
from kb.terms.wordlist import list_words
from kb.util.arrays import Bools, Ints, bounds_of, owners, ranges, run_sums
from kb.util.numbering import Hashes, hash_words, mix
from kb.util.sparse import pattern, tally
from kb.util.workers import Workers

_SIZE_STEPS = (3_000, 100_000, 400_000, 3_000_000)
"""With each of these numbers of tokens, a unit needs one more occurrence."""


class Part(NamedTuple):
    """One shard of a corpus."""

    tokens: Tokens
    counted: Bools
    """For each sentence, whether it is not a repeat."""
    forms: Ints
    """The place of each of its forms in the corpus's word list."""
    first_text: int
    role: Ints
    """For each token, the part that it can play in a compound."""


class Corpus:
    """Iterating over it yields its shards."""

    def __init__(self, shards: Sequence[Tokens], language: str, workers: Workers) -> None:
        self.language, self.grammar = language, grammar_of(language)
        sentences, texts = zip(*workers.map(_fingerprints, shards), strict=True)
        self.order = np.argsort(np.concatenate(texts), kind="stable")
        """The texts, in an order that follows from their content and not from the input's."""
        self.originals = _first_occurrences(shards, np.concatenate(sentences), self.order)
        """For each sentence, the first in that order that it repeats, or itself."""
        is_original = self.originals == np.arange(len(self.originals))
        counted = np.split(is_original, bounds_of([len(each) for each in sentences])[1:-1])
        shards = [without_codes(tokens, self.grammar) for tokens in shards]
        self.wordlist = list_words(shards, counted, language)
        first_texts = bounds_of([len(each) for each in texts]).tolist()
        shards = list(map(self._retagged, shards, self.wordlist.shard_forms))
        roles = workers.map(partial(roles_of, grammar=self.grammar), shards)
        self._parts = list(map(Part, shards, counted, self.wordlist.shard_forms, first_texts, roles))
        self.frequency = self.wordlist.frequency
        self.minimum = 1 + sum(int(self.frequency.sum()) > step for step in _SIZE_STEPS)
        """How often a unit must occur."""

    def _retagged(self, tokens: Tokens, forms: Ints) -> Tokens:
        verb = self.wordlist.mistagged_verb[forms].take(tokens.form) & (tokens.tag == Tag.NOUN)
        return replace(tokens, tag=np.where(verb, np.int8(Tag.VERB), tokens.tag))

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
        for (tokens, _, forms, *_), token, row in self._occurrences(lemma_of, lemmas):
            sentence = tokens.sentence_bounds.searchsorted(token, "right") - 1
            for step, edge in ((-1, tokens.sentence_bounds[:-1]), (1, tokens.sentence_bounds[1:] - 1)):
                inner = np.flatnonzero(token != edge[sentence])
                inner = inner[tokens.tag[token[inner] + step] <= Tag.ADJ]
                entries.append((row[inner], self.wordlist.noun[forms[tokens.form[token[inner] + step]]]))
        return _incidence(entries, (len(lemmas), len(self.wordlist.lemmas)))

    def genders(self, articles: Mapping[str, frozenset[str]]) -> dict[str, str]:
        """Return the gender of each German noun that follows an article, given each gender's articles."""
        wordlist, votes = self.wordlist, np.zeros((len(articles), len(self.wordlist.lemmas)), np.int64)
        pairs = zip(wordlist.forms, wordlist.noun.tolist(), strict=True)
        endings = [form.lower().removeprefix(wordlist.lemmas[lemma]) for form, lemma in pairs]
        is_singular = np.array([ending in ("", "s", "es") for ending in endings], bool)
        for tokens, _, forms, *_ in self:
            kept = np.flatnonzero(tokens.tag != Tag.ADJ)
            form = forms.take(tokens.form.take(kept[1:]))
            singular = (tokens.tag.take(kept[1:]) <= Tag.PROPN) & is_singular.take(form)
            for row, words in zip(votes, articles.values(), strict=True):
                np.add.at(row, wordlist.noun[form[singular & tokens.written_as(words).take(kept[:-1])]], 1)
        decided = np.flatnonzero((votes == votes.max(axis=0)).sum(axis=0) == 1).tolist()
        genders, best = list(articles), votes.argmax(axis=0)
        return {wordlist.lemmas[lemma]: genders[best[lemma]] for lemma in decided}

    def _occurrences(self, lemma_of: Ints, lemmas: list[int]) -> Iterator[tuple[Part, Ints, Ints]]:
        """Yield each shard, its counted tokens of these lemmas, and the place of each in `lemmas`."""
        place = np.full(len(self.wordlist.lemmas), -1, np.int32)
        place[lemmas] = np.arange(len(lemmas))
        for part in self:
            row = place[lemma_of[part.forms]].take(part.tokens.form)
            token = np.flatnonzero(
                (row >= 0) & (part.tokens.tag != Tag.OTHER) & part.tokens.by_token(part.counted)
            )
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


def _first_occurrences(shards: Sequence[Tokens], hashes: Hashes, order: Ints) -> Ints:
    """Return for each sentence the first with its hash, when the texts are read in this order."""
    sizes = np.concatenate([np.diff(tokens.text_bounds) for tokens in shards])
    sentence = ranges(bounds_of(sizes)[order], sizes[order])
    distinct, first = np.unique(hashes[sentence], return_index=True)
    return sentence[first][distinct.searchsorted(hashes)]
