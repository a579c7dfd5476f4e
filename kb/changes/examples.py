"""Choose a few example sentences for each unit."""

import numpy as np

from kb.terms.vocabulary import Stream
from kb.util.arrays import Ints, owners

_EXAMPLES = 3
_SHORTEST, _LONGEST = 50, 240
_MIXER = 2654435761


def choose_examples(stream: Stream, units: int, numbers: Ints) -> list[list[int]]:
    """Return, for each unit, its examples as document number, start and end, one after another.

    Sentences are dealt into a few piles, and each unit takes the best of each pile: one of a readable
    length if there is any, and else as a hash has it.
    """
    start, end = stream.sentence_spans.T.astype(np.int64)
    sentences = np.arange(len(start))
    readable = (end - start >= _SHORTEST) & (end - start <= _LONGEST)
    rank = readable.astype(np.int64) << 62 | (sentences * _MIXER & (1 << 30) - 1) << 32 | sentences
    is_unit = stream.word < units
    sentence = owners(stream.sentence_bounds)[is_unit]
    best = np.full((units, _EXAMPLES), -1)
    np.maximum.at(
        best.ravel(), stream.word[is_unit].astype(np.int64) * _EXAMPLES + sentence % _EXAMPLES, rank[sentence]
    )
    best = -np.sort(-best, axis=1)
    chosen = np.where(best >= 0, best & (1 << 32) - 1, 0)
    documents = numbers[stream.text_source][owners(stream.text_bounds)[chosen]]
    spans = np.stack([documents, start[chosen], end[chosen]], axis=2).reshape(units, -1)
    return [row[: 3 * count] for row, count in zip(spans.tolist(), (best >= 0).sum(axis=1), strict=True)]
