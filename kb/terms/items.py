"""Rewrite shards as items: compounds, single nouns and other content words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kb.language.tokens import Tag, Tokens
from kb.terms.spans import Spans, claim
from kb.terms.wordlist import Wordlist
from kb.util.arrays import Bools, Ints


@dataclass(frozen=True)
class Part:
    """A shard, with all that has been found out about it."""

    tokens: Tokens
    forms: Ints
    """The place of each of its forms in the corpus's word list."""
    counted: Bools
    """For each sentence, whether it is not a repeat."""
    compounds: list[tuple[Spans, Ints]]
    """The spans that may be compounds, those with precedence first, and which compound each is."""


class Segmenter:
    """Items are numbered: each lemma as a noun, then each lemma as another word, then the compounds."""

    def __init__(self, wordlist: Wordlist, kept_nouns: Ints, compound_count: int) -> None:
        self.first_compound = 2 * len(wordlist.lemmas)
        self.item_count = self.first_compound + compound_count
        self.allowed = np.ones(compound_count, bool)
        """Which compounds are looked for."""
        self._item = np.full((len(wordlist.forms), len(Tag)), -1, np.int32)
        self._item[:, [Tag.NOUN, Tag.PROPN]] = wordlist.noun[:, None]
        self._item[:, [Tag.ADJ, Tag.VERB]] = len(wordlist.lemmas) + wordlist.other[:, None]
        kept = np.isin(wordlist.noun, kept_nouns)
        self._item[kept] = wordlist.noun[kept, None]

    def items(self, part: Part) -> tuple[Ints, list[Spans]]:
        """Return the item that starts at each token, or -1, and the spans of the compounds."""
        tokens = part.tokens
        item = self._item.take(part.forms, axis=0).take(tokens.form * len(Tag) + tokens.tag)
        taken = np.repeat(~part.counted, np.diff(tokens.sentence_bounds))
        claimed = []
        for spans, compound in part.compounds:
            allowed = np.flatnonzero(self.allowed[compound])
            chosen = allowed[claim(spans.where(allowed), taken)]
            claimed.append((spans.where(chosen), compound[chosen]))
        item[taken] = -1
        for spans, compound in claimed:
            item[spans.start] = self.first_compound + compound
        return item, [spans for spans, _ in claimed]

    def release(self, parts: Sequence[Part], nouns: Ints) -> None:
        """Stop looking for the compounds that hold these nouns."""
        for part in parts if len(nouns) else ():
            holds = np.isin(self._item[part.forms, Tag.NOUN], nouns).take(part.tokens.form)
            for (start, size), compound in part.compounds:
                self.allowed[compound[holds[start[:, None] + np.arange(size)].any(axis=1)]] = False

    def count(self, parts: Sequence[Part]) -> Ints:
        """Return the frequency of each item."""
        frequency = np.zeros(self.item_count, np.int64)
        for part in parts:
            item, _ = self.items(part)
            np.add.at(frequency, item[item >= 0], 1)
        return frequency
