"""The sentences that a base cites: examples of each unit, and the evidence of relations."""

import numpy as np

from kb.relations.records import Relations
from kb.taxonomy.sense_induction import InducedSenses, is_readable
from kb.taxonomy.senses import EXAMPLES
from kb.terms.vocabulary import Stream
from kb.util.arrays import Ints, owners


def choose_examples(
    stream: Stream, units: int, numbers: Ints, senses: InducedSenses | None
) -> list[list[int]]:
    """Return, for each unit, its examples as document number, start and end, one after another.

    Sentences fall into one bucket for each example, and a unit takes its best of each bucket: a random
    one, of a readable length if there is any. A unit with several senses takes theirs, sense by sense.
    """
    spans = _spans(stream, numbers)
    worst_first = np.lexsort((np.random.default_rng(0).random(len(spans)), is_readable(stream)))
    rank = worst_first.argsort()
    is_unit = stream.word < units
    sentence = owners(stream.sentence_bounds)[is_unit]
    best = np.full((units, EXAMPLES), -1)
    np.maximum.at(best, (stream.word[is_unit], sentence % EXAMPLES), rank[sentence])
    best = -np.sort(-best, axis=1)
    rows = spans[worst_first[best]].reshape(units, -1).tolist()
    examples = [row[: 3 * count] for row, count in zip(rows, (best >= 0).sum(axis=1), strict=True)]
    if senses:
        for unit, own in senses.ambiguous():
            examples[unit] = spans[senses.examples[own]].ravel().tolist()
    return examples


def cite(relations: Relations, stream: Stream, numbers: Ints, examples: list[list[int]]) -> Relations:
    """Return the relations with their sentences given as examples are. A head cites its compound's first."""
    spans = _spans(stream, numbers)

    def cited(sentences: list[int]) -> list[int]:
        places: list[int] = spans[sentences].ravel().tolist()
        return places

    return Relations(
        [
            link._replace(evidence=cited(link.evidence) if link.evidence else examples[link.narrower][:3])
            for link in relations.links
        ],
        {term: cited(sentences) for term, sentences in relations.definitions.items()},
    )


def _spans(stream: Stream, numbers: Ints) -> Ints:
    """Return each sentence's document number, start and end."""
    documents = numbers[stream.text_source][owners(stream.text_bounds)]
    return np.column_stack([documents, stream.sentence_spans]).astype(np.int64)
