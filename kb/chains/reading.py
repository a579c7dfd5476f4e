"""Texts, with what a base knows of their terms and sentences, or a neutral value where it knows nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kb.language.tokens import Tag, Tokens
from kb.taxonomy.excerpt import Excerpt
from kb.taxonomy.senses import Words, assign_senses, context_terms
from kb.terms.mentions import Mentions
from kb.util.arrays import Floats, Ints, bounds_of, owners

UNKNOWN = -1


@dataclass(frozen=True)
class Reading:
    """All that the chainer and its applications know of a batch of texts."""

    texts: Sequence[str]
    language: str
    tokens: Tokens
    mentions: Mentions
    excerpt: Excerpt
    rows: Ints
    """For each of `mentions.terms`, its row in `excerpt`, or `UNKNOWN`."""
    stop_terms: tuple[str, ...] = ()
    """No mention is one of these, and no keyphrase may be."""

    def only(self, text: int) -> "Reading":
        """Return the reading of one text."""
        return replace(
            self,
            texts=[self.texts[text]],
            tokens=self.tokens.only(text),
            mentions=self.mentions.only(text, self.tokens),
            rows=self.rows[slice(*self.mentions.term_bounds[text : text + 2])],
        )

    @property
    def text(self) -> str:
        """The text of a reading of one."""
        (text,) = self.texts
        return text

    @cached_property
    def senses(self) -> Ints:
        """For each mention, which of its term's induced senses it has, from 0, or else `UNKNOWN`."""
        mentions, excerpt, unit = self.mentions, self.excerpt, self.rows[self.mentions.term]
        known, senses = unit != UNKNOWN, np.full(len(unit), UNKNOWN)
        words = Words(
            unit[known], mentions.first[known], mentions.sentence[known], owners(mentions.bounds)[known]
        )
        terms = context_terms(excerpt.vectors, excerpt.document_frequency, excerpt.documents)
        senses[known] = assign_senses(excerpt.senses, terms, words)
        return senses

    @cached_property
    def rarity(self) -> Floats:
        """For each term, its idf, log(1 + N / df), over the idf of a term that only one document has."""
        documents = np.float32(max(self.excerpt.documents, 1))
        frequency = np.maximum(rows_of(self.excerpt.document_frequency, self.rows), 1)
        scaled: Floats = np.log1p(documents / frequency) / np.log1p(documents)
        return scaled

    @property
    def cluster_ranges(self) -> tuple[Ints, Ints]:
        """For each term, its first cluster in the excerpt and its number of clusters."""
        bounds, rows = self.excerpt.clusters.bounds, self.rows
        return bounds[rows], np.where(rows == UNKNOWN, 0, bounds[rows + 1] - bounds[rows])

    @property
    def proper(self) -> Floats:
        """For each term, 1 if it is mostly tagged as a proper name, and else 0."""
        proper = self.tokens.tag[self.mentions.first + self.mentions.size - 1] == Tag.PROPN
        return (np.bincount(self.mentions.term, proper - 0.5) > 0).astype(np.float32)

    @cached_property
    def topics(self) -> Floats:
        """For each term, its topic vector, with its rarity as its length."""
        vectors = rows_of(self.excerpt.topic_vectors, self.rows)
        vectors *= self.rarity[:, None]
        return vectors

    @cached_property
    def sentence_topics(self) -> Floats:
        """For each sentence, the sum of the `topics` of its mentions."""
        counts = np.bincount(self.mentions.sentence, minlength=self.tokens.text_bounds[-1])
        first, sums = bounds_of(counts), np.zeros((len(counts), self.topics.shape[1]), np.float32)
        for place in range(counts.max(initial=0)):  # Several times as fast as `np.add.reduceat` over rows.
            sentences = np.flatnonzero(counts > place)
            sums[sentences] += self.topics[self.mentions.term[first[sentences] + place]]
        return sums


def rows_of(values: Floats | Ints, places: Ints) -> Floats:
    """Return some rows of one of the excerpt's arrays, with zeros where the place is `UNKNOWN`."""
    if not len(values):
        return np.zeros((*places.shape, *values.shape[1:]), np.float32)
    found = values.take(places, axis=0).astype(np.float32, copy=False)
    found[places == UNKNOWN] = 0
    return found
