"""How well each run of sentences would do as one topic segment.

For a similarity K of sentences, the unity of a run is √(Σ K(i, j)) over all its i and j. It grows as n for
n sentences that are alike, and as √n for unrelated ones. The weights were fitted, as a semi-Markov
conditional random field, to texts joined from news, science and speeches in three languages.
"""

import numpy as np

from kb.chains.links import Links
from kb.chains.reading import Reading
from kb.language.tokens import Tag
from kb.util.arrays import Floats, Ints, owners, unit_rows

WORDS, CHAINS, TOPICS, STYLE = 7.0, 2.9, 2.35, 1.6
"""The weights of the four unities. Style is the choice of function words and punctuation."""
LENGTH = (3.0, 2.0, 5.2, 6.1)
"""A segment of n sentences costs these times 1, log n, 1 / n and √n."""
ECHO = 2.4
"""The cost of a cut between two sentences, times their similarity in words."""
SEQUEL = 0.7
"""The cost of opening with a pronoun, a conjunction, an adverb or a quotation mark."""
PARAGRAPH = 2.0
"""How much better it is to open after a blank line than elsewhere."""

_CONTENT_WEIGHT = {Tag.NOUN: 1, Tag.PROPN: 1.4, Tag.ADJ: 1, Tag.VERB: 0.6, Tag.ADV: 0.6}
_IDF_SMOOTHING = 20
"""As many more sentences are assumed, so that the theme of a short text does not pass for a common word."""


class Continuity:
    """The evidence of one text."""

    def __init__(self, reading: Reading, links: Links) -> None:
        tokens, mentions = reading.tokens, reading.mentions
        sentence = owners(tokens.sentence_bounds)
        weight = np.array([_CONTENT_WEIGHT.get(tag, 0) for tag in Tag], np.float32)[tokens.tag]
        content = weight > 0
        self._words = _Bags(sentence[content], tokens.stems()[content], weight[content])
        self._style = _Bags(sentence[~content], tokens.form[~content], 1 + weight[~content])
        rare = reading.rarity[mentions.term[links.mention]]
        self._chains = _Bags(mentions.sentence[links.mention], links.chain, rare)
        self._topics = reading.sentence_topics
        self._sequel = np.isin(tokens.tag[tokens.sentence_bounds[:-1]], (Tag.ADV, Tag.PUNCT, Tag.OTHER))
        spans = tokens.sentence_spans
        gaps = zip(np.append(0, spans[:-1, 1]).tolist(), spans[:, 0].tolist(), strict=True)
        self._paragraph = np.array([reading.text.count("\n", *gap) > 1 for gap in gaps])

    def scores(self, first: int, last: int) -> Floats:
        """Return a table over these sentences whose cell (i, j), i < j, scores the segment from i to j."""
        words = np.sqrt(_cosines(self._words.rows(first, last)))
        chains = np.sqrt(_cosines(self._chains.rows(first, last)))
        style = self._style.rows(first, last)
        style *= np.count_nonzero(style, axis=0) > 1
        topical = self._topics[first:last] @ self._topics[first:last].T
        table = WORDS * _unity(words) + CHAINS * _unity(chains)
        table += STYLE * _unity(_cosines(style - style.mean(axis=0)))
        table += TOPICS * (_unity(topical) - _unity(np.diag(topical.diagonal())))

        places = np.arange(last - first + 1)
        size = np.maximum(places - places[:, None], 1)
        table -= np.tensordot(LENGTH, [np.ones_like(size), np.log(size), 1 / size, np.sqrt(size)], 1)

        if last - first > 1:
            paragraph = self._paragraph[first + 1 : last]
            cost = ECHO * words.diagonal(1) + SEQUEL * self._sequel[first + 1 : last]
            table[1:-1] += (PARAGRAPH * (paragraph - paragraph.mean()) - cost)[:, None]
        return table


class _Bags:
    """Weighted items in each sentence."""

    def __init__(self, sentence: Ints, item: Ints, weight: Floats) -> None:
        self._sentence, self._item, self._weight = sentence, item, weight

    def rows(self, first: int, last: int) -> Floats:
        """Return sentences × items, each item weighted by its idf among these sentences."""
        inside = slice(*np.searchsorted(self._sentence, [first, last]))
        items, item = np.unique(self._item[inside], return_inverse=True)
        rows = np.zeros((last - first, len(items)), np.float32)
        rows[self._sentence[inside] - first, item] = self._weight[inside]
        rows *= np.log((len(rows) + _IDF_SMOOTHING) / np.count_nonzero(rows, axis=0))
        return rows


def _cosines(rows: Floats) -> Floats:
    rows = unit_rows(rows)
    return rows @ rows.T


def _unity(similarity: Floats) -> Floats:
    sums = np.pad(similarity.cumsum(axis=0, dtype=np.float64).cumsum(axis=1), (1, 0))
    blocks: Floats = sums.diagonal()[:, None] + sums.diagonal() - 2 * sums
    return np.sqrt(np.maximum(blocks, 0))
