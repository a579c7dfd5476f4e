"""Cut a text where its topic changes."""

from collections import Counter
from itertools import pairwise

import numpy as np

from kb.chains.continuity import Continuity
from kb.chains.labels import label
from kb.chains.links import Links
from kb.chains.reading import Reading
from kb.chains.records import Segment
from kb.util.arrays import Floats

WINDOW = 120
"""The most sentences that are weighed together. A segment can be longer."""
_SETTLED = 90
"""A cut later than this in a window is weighed again in the next, with the sentences that follow it."""
_LABEL_TERMS = 3
_LABEL_CHARACTERS = 40


def find_segments(reading: Reading, links: Links) -> list[Segment]:
    """Return runs of whole sentences that cover the text, as many as it has topics."""
    mentions = reading.mentions
    spans = reading.tokens.sentence_spans.tolist()
    if not spans:
        return []
    bounds = _find_bounds(Continuity(reading, links), len(spans))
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


def _find_bounds(continuity: Continuity, sentences: int) -> list[int]:
    bounds, first = [0], 0
    while first + WINDOW < sentences:
        cuts = best_cuts(continuity.scores(first, first + WINDOW))
        settled = [first + cut for cut in cuts if cut <= _SETTLED]
        bounds += settled
        first = settled[-1] if settled else first + WINDOW // 2
    return [*bounds, *(first + cut for cut in best_cuts(continuity.scores(first, sentences))), sentences]
