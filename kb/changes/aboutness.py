"""What a text is mainly about: a few of its terms, and a few clusters."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from kb.chains.reading import UNKNOWN, Reading
from kb.util.arrays import unit_rows

_DIGITS = 4


class Aboutness(NamedTuple):
    """Each weight is a share of the weight of all the text's terms. The heaviest come first."""

    terms: list[tuple[str, float]]
    clusters: list[tuple[str, float]]
    """By id."""


def aboutness(reading: Reading, terms: int, clusters: int) -> Aboutness:
    """Weigh each known term by tf.idf, and give its weight to the sense that lies nearest the whole text."""
    excerpt, senses = reading.excerpt, reading.excerpt.senses
    mentioned = reading.rows[reading.mentions.term]
    rows, counts = np.unique(mentioned[mentioned != UNKNOWN], return_counts=True)
    weights = counts * np.log1p(excerpt.documents / np.maximum(excerpt.document_frequency[rows], 1))
    weights /= weights.sum() or 1
    centre = unit_rows(weights @ excerpt.topic_vectors[rows])

    by_term: Counter[str] = Counter()
    by_cluster: Counter[str] = Counter()
    for row, weight in zip(rows.tolist(), weights.tolist(), strict=True):
        by_term[excerpt.names[row]] = weight
        first, last = senses.bounds[row : row + 2]
        if first < last:
            nearest = first + np.argmax(excerpt.centres[first:last] @ centre)
            by_cluster[senses.ids[senses.node[nearest]]] += weight
    return Aboutness(_heaviest(by_term, terms), _heaviest(by_cluster, clusters))


def _heaviest(weights: Counter[str], most: int) -> list[tuple[str, float]]:
    return [(name, round(weight, _DIGITS)) for name, weight in weights.most_common(most)]
