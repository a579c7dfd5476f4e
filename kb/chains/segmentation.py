"""Topic segmentation: cut a text into the runs of sentences with the most lexical cohesion.

For a similarity K of sentences, the cohesion of a run is √(Σ K(i, j)) over all its i and j. It grows as n for
n sentences that are alike, and as √n for unrelated ones. Dynamic programming finds the best cuts.
"""

from collections import Counter
from itertools import pairwise

import numpy as np

from kb.chains.reading import Reading
from kb.chains.records import Assignment, Segment, label
from kb.language.tokens import Tag
from kb.util.arrays import Floats, Ints, owners, unit_rows

WORDS, CHAINS, TOPICS, STYLE = 7.0, 2.9, 2.35, 1.6
"""The weights of the four cohesions. Style is the choice of function words and punctuation."""
LENGTH = (3.0, 2.0, 5.2, 6.1)
"""A segment of n sentences costs these times 1, log n, 1 / n and √n."""
CUT_SIMILARITY = 2.4
"""The cost of a cut between two sentences, times their similarity in words."""
CONNECTIVE = 0.7
"""The cost of opening with a pronoun, a conjunction, an adverb or a quotation mark."""
PARAGRAPH = 2.0
"""How much better it is to open after a blank line than elsewhere."""

_CONTENT_WEIGHT = {Tag.NOUN: 1, Tag.PROPN: 1.4, Tag.ADJ: 1, Tag.VERB: 0.6, Tag.ADV: 0.6}
_IDF_SMOOTHING = 20
"""As many more sentences are assumed, so that the theme of a short text does not pass for a common word."""
WINDOW = 120
"""The most sentences that are weighed together. A segment can be longer."""
_SETTLED = 90
"""A cut later than this in a window is weighed again in the next, with the sentences that follow it."""
_LABEL_TERMS = 3
_LABEL_CHARACTERS = 40


def find_segments(reading: Reading, assignment: Assignment) -> list[Segment]:
    """Return runs of whole sentences that cover the text, as many as it has topics."""
    mentions = reading.mentions
    spans = reading.tokens.sentence_spans.tolist()
    if not spans:
        return []
    bounds = _find_bounds(_Scorer(reading, assignment), len(spans))
    rare = reading.rarity.tolist()
    runs = np.split(mentions.term, np.searchsorted(mentions.sentence, bounds[1:-1]))
    segments = []
    for (first, last), run in zip(pairwise(bounds), runs, strict=True):
        start, end = spans[first][0], spans[last - 1][1]
        counts = Counter(run.tolist())
        ranked = sorted(counts, key=lambda term: -counts[term] * rare[term])
        name = label((mentions.terms[term] for term in ranked), _LABEL_TERMS)
        opening = " ".join(reading.text[start:end][:_LABEL_CHARACTERS].split())
        segments.append(Segment(start, end, name or opening))
    return segments


def best_cuts(scores: Floats) -> list[int]:
    """Return the inner bounds of the segments whose scores sum highest. Cell (i, j) scores i to j."""
    total = np.zeros(len(scores))
    previous = [0] * len(scores)
    for end in range(1, len(scores)):
        options = total[:end] + scores[:end, end]
        previous[end] = int(options.argmax())
        total[end] = options[previous[end]]
    cuts = [previous[-1]]
    while cuts[-1]:
        cuts.append(previous[cuts[-1]])
    return cuts[-2::-1]


def _find_bounds(scorer: "_Scorer", sentences: int) -> list[int]:
    bounds, first = [0], 0
    while first + WINDOW < sentences:
        cuts = best_cuts(scorer.scores(first, first + WINDOW))
        settled = [first + cut for cut in cuts if cut <= _SETTLED]
        bounds += settled
        first = settled[-1] if settled else first + WINDOW // 2
    return [*bounds, *(first + cut for cut in best_cuts(scorer.scores(first, sentences))), sentences]


class _Scorer:
    """Scores the possible segments of one text."""

    def __init__(self, reading: Reading, assignment: Assignment) -> None:
        tokens, mentions = reading.tokens, reading.mentions
        sentence = owners(tokens.sentence_bounds)
        weight = np.array([_CONTENT_WEIGHT.get(tag, 0) for tag in Tag], np.float32)[tokens.tag]
        content = weight > 0
        self._words = _Bags(sentence[content], tokens.stems()[content], weight[content])
        self._style = _Bags(sentence[~content], tokens.form[~content], 1 + weight[~content])
        rare = reading.rarity[mentions.term[assignment.mention]]
        self._chains = _Bags(mentions.sentence[assignment.mention], assignment.chain, rare)
        self._topics = reading.sentence_topics
        self._connective = np.isin(tokens.tag[tokens.sentence_bounds[:-1]], (Tag.ADV, Tag.PUNCT, Tag.OTHER))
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
        table = WORDS * _cohesion(words) + CHAINS * _cohesion(chains)
        table += STYLE * _cohesion(_cosines(style - style.mean(axis=0)))
        table += TOPICS * (_cohesion(topical) - _cohesion(np.diag(topical.diagonal())))

        places = np.arange(last - first + 1)
        size = np.maximum(places - places[:, None], 1)
        table -= np.tensordot(LENGTH, [np.ones_like(size), np.log(size), 1 / size, np.sqrt(size)], 1)

        if last - first > 1:
            paragraph = self._paragraph[first + 1 : last]
            cost = CUT_SIMILARITY * words.diagonal(1) + CONNECTIVE * self._connective[first + 1 : last]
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


def _cohesion(similarity: Floats) -> Floats:
    sums = np.pad(similarity.cumsum(axis=0, dtype=np.float64).cumsum(axis=1), (1, 0))
    blocks: Floats = sums.diagonal()[:, None] + sums.diagonal() - 2 * sums
    return np.sqrt(np.maximum(blocks, 0))
