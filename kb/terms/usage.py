"""Which texts use which words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from kb.language.tokens import Tag, Tokens
from kb.terms.wordlist import Wordlist
from kb.util.arrays import Bools, Ints, owners
from kb.util.sparse import pattern, tally


@dataclass(frozen=True)
class Usage:
    """A tagged corpus with its words. Repeated sentences count once."""

    shards: Sequence[Tokens]
    counted: Sequence[Bools]
    wordlist: Wordlist

    @cached_property
    def frequency(self) -> Ints:
        """For each form, its occurrences."""
        frequency = np.zeros(len(self.wordlist.forms), np.int64)
        for tokens, counted, forms in zip(self.shards, self.counted, self.wordlist.shard_forms, strict=True):
            form = tokens.form[np.repeat(counted, np.diff(tokens.sentence_bounds))]
            frequency[forms] += np.bincount(form, minlength=len(forms))
        return frequency

    def texts(self, word: Ints, words: int) -> csr_array:
        """Return words × texts, 1 where the text has the word, given each form's word or -1."""
        entries, texts = [], 0
        for tokens, forms, token in self._occurrences(word >= 0):
            text = owners(np.searchsorted(token, tokens.token_bounds))
            entries.append((word[forms].take(tokens.form.take(token)), texts + text))
            texts += len(tokens.text_bounds) - 1
        return _marked(entries, (words, texts))

    def neighbors(self, word: Ints, words: int) -> csr_array:
        """Return words × lemmas, 1 where a noun or an adjective stands right beside the word."""
        entries = []
        for tokens, forms, token in self._occurrences(word >= 0):
            sentence = np.searchsorted(tokens.sentence_bounds, token, "right") - 1
            for step, edge in ((-1, tokens.sentence_bounds[:-1]), (1, tokens.sentence_bounds[1:] - 1)):
                inner = token[token != edge[sentence]]
                inner = inner[tokens.tag[inner + step] <= Tag.ADJ]
                beside = self.wordlist.noun[forms[tokens.form[inner + step]]]
                entries.append((word[forms[tokens.form[inner]]], beside))
        return _marked(entries, (words, len(self.wordlist.lemmas)))

    def _occurrences(self, wanted: Bools) -> Iterator[tuple[Tokens, Ints, Ints]]:
        """Yield each shard, the place of its forms in the word list, and its tokens of the wanted forms."""
        for tokens, counted, forms in zip(self.shards, self.counted, self.wordlist.shard_forms, strict=True):
            marked = wanted[forms].take(tokens.form) & np.repeat(counted, np.diff(tokens.sentence_bounds))
            yield tokens, forms, np.flatnonzero(marked)


def _marked(entries: list[tuple[Ints, Ints]], shape: tuple[int, int]) -> csr_array:
    rows, columns = map(np.concatenate, zip(*entries, strict=True))
    return pattern(tally(rows, columns, shape))
