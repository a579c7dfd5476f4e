"""Count the ways in which the items of a corpus are written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from kb.language.features import Casing, casings
from kb.language.grammar import Grammar
from kb.language.shapes import shapes_of
from kb.language.tokens import Tag
from kb.terms.items import Part, Segmenter
from kb.terms.naming import Spelling
from kb.terms.spans import Spans
from kb.terms.wordlist import Wordlist
from kb.util.arrays import Bools, Ints
from kb.util.numbering import mix


class Spellings:
    """The spellings of nouns and compounds, gathered shard by shard."""

    def __init__(
        self, parts: Sequence[Part], segmenter: Segmenter, wordlist: Wordlist, grammar: Grammar
    ) -> None:
        self._wordlist = wordlist
        self._grammar = grammar
        self._shapes = shapes_of(wordlist.forms)
        self._nouns = np.zeros((2, len(wordlist.forms)), np.int64)
        """For each form, its occurrences as a noun, and how many of those show its case."""
        self._compounds: defaultdict[int, list[Ints]] = defaultdict(list)
        """By size, a row for each occurrence: its item, whether it shows its case, and its forms."""
        self.frequency = np.zeros(segmenter.item_count, np.int64)
        """For each item, its occurrences in any spelling."""
        for part in parts:
            self._add(part, *segmenter.items(part))

    def _add(self, part: Part, item: Ints, compounds: list[Spans]) -> None:
        np.add.at(self.frequency, item[item >= 0], 1)
        form = part.forms.take(part.tokens.form)
        casing = casings(self._shapes.take(form), part.tokens.sentence_bounds)
        telling = (casing == Casing.MEANINGFUL) | (
            (casing == Casing.INITIAL) & (part.tokens.tag == Tag.PROPN)
        )
        single = np.flatnonzero((item >= 0) & (item < len(self._wordlist.lemmas)))
        np.add.at(self._nouns[0], form[single], 1)
        np.add.at(self._nouns[1], form[single[telling[single]]], 1)
        for start, size in compounds:
            forms = form[start[:, None] + np.arange(size)]
            self._compounds[size].append(np.column_stack([item[start], telling[start], forms]))

    def by_item(self, wanted: Bools) -> dict[int, list[Spelling]]:
        """Return the spellings of the wanted items."""
        spellings = defaultdict(list)
        forms, lemmas, noun = self._wordlist.forms, self._wordlist.lemmas, self._wordlist.noun.tolist()
        is_noun = (self._wordlist.noun_share >= 0.5).tolist()
        for item, words, frequency, telling in self._counts(wanted):
            inflections = sum(is_noun[form] and forms[form].lower() != lemmas[noun[form]] for form in words)
            text = self._grammar.respace(" ".join([forms[form] for form in words]))
            spellings[item].append(Spelling(text, frequency, telling, inflections))
        return spellings

    def _counts(self, wanted: Bools) -> Iterator[tuple[int, list[int], int, int]]:
        noun = self._wordlist.noun
        form = np.flatnonzero((self._nouns[0] > 0) & wanted[noun])
        yield from zip(
            noun[form].tolist(), form[:, None].tolist(), *self._nouns[:, form].tolist(), strict=True
        )
        for batches in self._compounds.values():
            rows = np.concatenate(batches)
            rows = rows[wanted[rows[:, 0]]]
            hashes = np.zeros(len(rows), np.uint64)
            for column in rows[:, 2:].T:
                hashes = mix(hashes, column)
            _, first, place = np.unique(hashes, return_index=True, return_inverse=True)
            counts = np.bincount(place).tolist(), np.bincount(place, rows[:, 1]).astype(int).tolist()
            yield from zip(rows[first, 0].tolist(), rows[first, 2:].tolist(), *counts, strict=True)
