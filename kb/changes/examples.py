"""Choose a few example sentences for each unit."""

import numpy as np

from kb.terms.vocabulary import Stream
from kb.util.arrays import Ints, owners

_EXAMPLES = 3
_SHORTEST, _LONGEST = 50, 240


def choose_examples(stream: Stream, units: int, numbers: Ints) -> list[list[int]]:
    """Return, for each unit, its examples as document number, start and end, one after another.

    Sentences fall into one bucket for each example, and a unit takes its best of each bucket: a random
    one, of a readable length if there is any.
    """
    start, end = stream.sentence_spans.T.astype(np.int64)
    readable = (end - start >= _SHORTEST) & (end - start <= _LONGEST)
    worst_first = np.lexsort((np.random.default_rng(0).random(len(start)), readable))
    rank = worst_first.argsort()
    is_unit = stream.word < units
    sentence = owners(stream.sentence_bounds)[is_unit]
    best = np.full((units, _EXAMPLES), -1)
    np.maximum.at(best, (stream.word[is_unit], sentence % _EXAMPLES), rank[sentence])
    best = -np.sort(-best, axis=1)
    chosen = worst_first[best]
    documents = numbers[stream.text_source][owners(stream.text_bounds)[chosen]]
    spans = np.stack([documents, start[chosen], end[chosen]], axis=2).reshape(units, -1)
    return [row[: 3 * count] for row, count in zip(spans.tolist(), (best >= 0).sum(axis=1), strict=True)]
