"""Propose the concept of a thesaurus that a new term belongs under, by a vote of its nearest concepts.

A concept c is near a term t by their vectors and by the words of their labels:

    s(t, c) = cos(vectors) + WORDS × cos(tf-idf of the words, the head counted twice)

A near concept is likelier the term's sibling than its parent, so it gives exp(s / TEMPERATURE) to its broader
concepts and OWN of that to itself. One whose label is the head of the term, as *energy* is of *wind energy*,
keeps its whole vote instead.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.language.folding import fold
from kb.language.grammar import grammar_of
from kb.review.records import Concept
from kb.review.thesaurus import Matches, in_text
from kb.taxonomy.model import Units
from kb.util.arrays import Floats
from kb.util.batches import chunks
from kb.util.sparse import incidence, scaled, tally, unit_rows

WORDS = 0.3
TEMPERATURE = 0.1
OWN = 0.5
"""The three were chosen on the UNESCO Thesaurus and the UN debates."""
_STEM = 6
_TERMS_A_BLOCK = 500


class Placement(NamedTuple):
    concept: int
    share: float
    """Of all votes."""
    nearest: int
    """The concept that gave it most."""


def place_terms(
    terms: Sequence[int], units: Units, concepts: Sequence[Concept], matches: Matches, language: str
) -> list[Placement]:
    """Return the best place for each of these units."""
    unseen = np.zeros_like(units.vectors[0])
    centres = np.stack([units.vectors[own[0]] if own else unseen for own in matches.units])
    labels = [stems(in_text(concept.name), language) for concept in concepts]
    names = [stems(units.names[unit], language) for unit in terms]
    words = _word_vectors([*labels, *names], len(labels))
    by_label = {label: number for number, label in enumerate(labels)}
    broader = incidence([concept.broader for concept in concepts], len(concepts)).astype(np.float32)
    broader = scaled(broader, 1 / np.maximum(np.diff(broader.indptr), 1))

    placements: list[Placement] = []
    for block in chunks(range(len(terms)), _TERMS_A_BLOCK):
        nearness = units.vectors[[terms[row] for row in block]] @ centres.T
        nearness += WORDS * (words[[len(labels) + row for row in block]] @ words[: len(labels)].T).toarray()
        votes = np.exp(nearness / TEMPERATURE)
        heads = np.zeros(votes.shape, bool)
        for row, name in enumerate(names[row] for row in block):
            heads[row, [by_label[name[:end]] for end in range(1, len(name)) if name[:end] in by_label]] = True
        totals = np.where(heads, 0, votes) @ broader + votes * np.where(heads, 1, OWN)
        best = totals.argmax(axis=1)
        backers = broader.T.tocsr()[best].toarray() > 0
        backers[np.arange(len(best)), best] = True
        shares = totals.max(axis=1) / totals.sum(axis=1)
        placements += map(
            Placement, best.tolist(), shares.tolist(), (votes * backers).argmax(axis=1).tolist()
        )
    return placements


def stems(text: str, language: str) -> tuple[str, ...]:
    """Return the beginnings of a label's words, from its head outwards."""
    grammar, words = grammar_of(language), fold(text).replace("-", " ").split()
    link = next((place for place, word in enumerate(words) if place and word in grammar.links), len(words))
    phrase = words[:link][::-1] if grammar.head_last else words[:link]
    rest = [word for word in words[link:] if word not in grammar.links]
    return tuple(word.removesuffix("s")[:_STEM] for word in (*phrase, *rest))


def _word_vectors(phrases: Sequence[tuple[str, ...]], labels: int) -> csr_array:
    """Return tf-idf rows of length 1. The idf is that of the first `labels` phrases."""
    columns: dict[str, int] = {}
    features = [(*phrase, *(f"head {word}" for word in phrase[:1])) for phrase in phrases]
    cells = [
        (row, columns.setdefault(word, len(columns))) for row, own in enumerate(features) for word in own
    ]
    rows, words = np.array(cells).T
    counts = tally(rows, words, (len(phrases), len(columns)))
    idf: Floats = np.log((labels + 1) / (counts[:labels].sum(axis=0) + 1))
    return unit_rows(scaled(counts, columns=idf))
