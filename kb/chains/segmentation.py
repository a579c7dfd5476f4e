"""Topic segmentation by a semi-Markov conditional random field (Sarawagi and Cohen 2004).

A segment's score is a weighted sum of its lexical cohesion, its length, and cues around its first sentence.
Dynamic programming finds the cuts whose scores sum highest, and so their number too.

There are two sets of weights: for a text of unrelated pieces, such as a news digest, and for sections on one
subject. Each text gets a blend of the two, by how long its vocabulary persists. `scripts/fit_segments.py`
fits them.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kb.chains.reading import Reading
from kb.chains.records import Assignment, Segment, label
from kb.chains.weights import blend, load_weights
from kb.language.tokens import Tag
from kb.util.arrays import Floats, Ints, owners, ranges, unit_rows

WINDOW = 200
"""The most sentences that are weighed together. A segment can be longer."""
PARAGRAPH = 2.0
"""The log odds for opening after a blank line. It is not fitted: the training texts have no paragraphs."""

_SETTLED = 160
"""A cut later than this in a window is weighed again in the next, with the sentences that follow it."""
_IDF_SMOOTHING = 20
"""As many more sentences are assumed, so that the theme of a short text does not pass for a common word."""
_DECAY = 0.7
"""A neighbouring sentence counts this much less for each sentence between."""
_NEAR, _FAR = range(1, 3), range(12, 25)
"""Persistence compares the similarity of sentences at these distances."""
_LABEL_TERMS = 3
_LABEL_CHARACTERS = 40


class Features(NamedTuple):
    """The evidence in a window of n sentences."""

    segment: dict[str, Floats]
    """Each is a table whose cell (i, j), i < j ≤ n, describes the segment from i to j."""
    cut: dict[str, Floats]
    """Each has a value for the cut before each sentence."""
    persistence: float
    """From 0 for unrelated pieces to 1 for one subject."""

    def scores(self, weights: dict[str, list[float]]) -> Floats:
        """Return the table of the segments' scores."""
        weight = blend(weights, self.persistence)
        table: Floats = np.sum([weight[name] * values for name, values in self.segment.items()], axis=0)
        table[1:-1] += np.sum([weight[name] * values[1:, None] for name, values in self.cut.items()], axis=0)
        return table


def find_segments(reading: Reading, assignment: Assignment) -> list[Segment]:
    """Return runs of whole sentences that cover the text, as many as it has topics."""
    mentions = reading.mentions
    spans = reading.tokens.sentence_spans.tolist()
    if not spans:
        return []
    bounds = find_bounds(Evidence(reading, assignment), load_weights("segments"))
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


def find_bounds(evidence: "Evidence", weights: dict[str, list[float]]) -> list[int]:
    """Return the sentence that opens each segment, and then the number of sentences."""
    bounds, first, sentences = [0], 0, len(evidence.paragraph)
    while True:
        last = min(first + WINDOW, sentences)
        scores, paragraph = (
            evidence.features(first, last).scores(weights),
            evidence.paragraph[first + 1 : last],
        )
        scores[1:-1] += PARAGRAPH * _centred(paragraph)[:, None]
        cuts = best_cuts(scores)
        if last == sentences:
            return [*bounds, *(first + cut for cut in cuts), sentences]
        settled = [first + cut for cut in cuts if cut <= _SETTLED]
        bounds += settled
        first = max(settled, default=first + WINDOW // 2)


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


class Evidence:
    """The words, chains and topics of each sentence of one text."""

    def __init__(self, reading: Reading, assignment: Assignment) -> None:
        tokens, mentions = reading.tokens, reading.mentions
        bounds, tag, rarity = tokens.sentence_bounds, tokens.tag, reading.rarity[mentions.term]
        sentence, content, lengths = owners(bounds), tag <= Tag.ADV, np.diff(bounds)
        # The base knows how rare a term is. Of any other word, its length is the best sign.
        weight = np.minimum((tokens.end - tokens.start) / 16, 0.5)
        weight[ranges(mentions.first, mentions.size)] = rarity.repeat(mentions.size)
        stem = tokens.stems()
        self._words = _Bags(sentence[content], stem[content], weight[content])
        self._style = _Bags(sentence[~content], tokens.form[~content], np.ones(len(tag))[~content])
        self._chains = _Bags(
            mentions.sentence[assignment.mention], assignment.chain, rarity[assignment.mention]
        )
        self._topics = reading.sentence_topics
        self._classes = np.bincount(sentence * len(Tag) + tag, minlength=len(lengths) * len(Tag)).reshape(
            -1, len(Tag)
        )
        # A section tends to open by naming the text's theme again.
        theme = np.bincount(stem, weight * (tag <= Tag.ADJ))[stem] * (tag <= Tag.ADJ)
        theme = theme / (theme.max() or 1)
        early = _DECAY ** (np.arange(len(tag)) - bounds[sentence])
        self._cues: dict[str, Floats] = {
            "opens with a connective": np.isin(tag[bounds[:-1]], (Tag.ADV, Tag.PUNCT, Tag.OTHER)) * 1.0,
            "pronouns and conjunctions": self._classes[:, Tag.OTHER] / lengths,
            "adverbs": self._classes[:, Tag.ADV] / lengths,
            "nouns": _centred(self._classes[:, Tag.NOUN] / lengths),
            "opens with the theme": _centred(np.maximum.reduceat(theme * early, bounds[:-1])),
            "has the first's theme": _centred(
                np.maximum.reduceat(theme * np.isin(stem, stem[: bounds[1]]), bounds[:-1])
            ),
            "words": _centred(np.log(lengths)),
            "words before": np.roll(_centred(np.log(lengths)), 1),
            "heading": _centred(tag[bounds[1:] - 1] != Tag.PUNCT) / np.sqrt(lengths),
        }
        spans = tokens.sentence_spans
        gaps = zip(np.append(0, spans[:-1, 1]).tolist(), spans[:, 0].tolist(), strict=True)
        self.paragraph = np.array([reading.text.count("\n", *gap) > 1 for gap in gaps])
        """Whether a blank line stands before each sentence."""

    def features(self, first: int, last: int) -> Features:
        """Describe every segment and cut among these sentences."""
        words = np.sqrt(_cosines(self._words.rows(first, last)))
        style = self._style.rows(first, last)
        style *= np.count_nonzero(style, axis=0) > 1
        classes = np.sqrt(self._classes[first:last])
        topics = self._topics[first:last] @ self._topics[first:last].T
        places = np.arange(last - first + 1)
        distance = places - places[:, None]
        size, distance = np.maximum(distance, 1), distance[1:, 1:]
        segment = {
            "shared words": _cohesion(np.sqrt(words)),  # The first shared word says most.
            "chains": _cohesion(np.sqrt(_cosines(self._chains.rows(first, last)))),
            "topics": _cohesion(topics) - _cohesion(np.diag(topics.diagonal())),
            "function words": _cohesion(_cosines(style - style.mean(axis=0))),
            "word classes": _cohesion(_cosines(classes - classes.mean(axis=0))),
            "1": np.ones(size.shape),
            "1 / length": 1 / size,
            "log length": np.log(size),
            "log length, squared": np.log(size) ** 2,
            "root of length": np.sqrt(size),
        }

        onward = np.triu(words * _DECAY ** np.abs(distance), 1)
        backward, forward, centrality = onward.sum(axis=0), onward.sum(axis=1), words.sum(axis=1)
        cut = {name: values[first:last] for name, values in self._cues.items()} | {
            "like the previous": np.append(0, words.diagonal(1)),
            "like those before": backward,
            "like those after": forward,
            "previous like those before": np.roll(backward, 1),
            "previous like those after": np.roll(forward, 1),
            "like the first": np.append(0, _centred(words[0, 1:])),
            "like all": _centred(centrality) / max(centrality.mean(), 1),
        }
        return Features(segment, cut, _persistence(words))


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


def _persistence(similarity: Floats) -> float:
    """Compare distant sentences' similarity with neighbours'. A short text has few, and stays near 0.5.

    The ratio is about 0.15 among unrelated pieces, and 0.45 or more within one subject.
    """
    near, far = (np.concatenate([similarity.diagonal(apart) for apart in each]) for each in (_NEAR, _FAR))
    if not len(far) or not near.any():
        return 0.5
    measured = np.clip((far.mean() / near.mean() - 0.15) / 0.3, 0, 1)
    return float(0.5 + (measured - 0.5) * len(far) / (len(far) + _IDF_SMOOTHING))


def _cohesion(similarity: Floats) -> Floats:
    """Return √(Σ similarity) within each run: n for n sentences that are alike, √n for unrelated ones."""
    sums = np.pad(similarity.cumsum(axis=0, dtype=np.float64).cumsum(axis=1), (1, 0))
    blocks: Floats = sums.diagonal()[:, None] + sums.diagonal() - 2 * sums
    return np.sqrt(np.maximum(blocks, 0))


def _cosines(rows: Floats) -> Floats:
    rows = unit_rows(rows)
    return rows @ rows.T


def _centred(values: Floats) -> Floats:
    centred: Floats = values - values.sum() / max(len(values), 1)
    return centred
