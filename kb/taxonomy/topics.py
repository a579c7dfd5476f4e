"""Topics of documents: each passage is shared among the clusters that lie nearest to it.

A passage's vector is the tf-idf-weighted sum of its terms' topic vectors. A text's *mix* is the sum of its
passages' shares, and its weight in a topic is the sum of its mix over the clusters under that node.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.taxonomy.excerpt import Excerpt
from kb.taxonomy.hierarchy import Hierarchy
from kb.taxonomy.model import TopicEvidence, TopicModel, Units
from kb.taxonomy.svd import principal_axes
from kb.terms.vocabulary import Stream
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, unit_rows
from kb.util.sparse import pattern, scaled, tally

PASSAGE_MENTIONS = 80
"""The length of a passage, in mentions of terms: about 300 words."""
CLUSTERS_A_PASSAGE = 3
TEMPERATURE = 0.05
"""Of the softmax that turns a passage's cosines with its nearest clusters into shares."""
LEAST_OF_A_PASSAGE = 0.15
"""A smaller share is dropped: of a passage's nearest cluster's, and in a mix, of one passage's weight."""
LEAST_DENSITY = 0.2
"""A text fits no topic if its evidence per word is below this times the corpus's median."""
_FEW_PASSAGES = 300
"""With so many passages that limit is halved: a small corpus's vectors fit it far better than new text."""
_EXTRA_WORDS = 30
"""Added to each text's length, so that one stray term in a short text is not enough."""
KEY_TERMS = 12
"""Two more than `topics` shows, in case a review rejects some."""
NAME_WEIGHT = 0.7
"""Of a name's score as a key term: a name says who a topic involves, not what it is about."""
_DESCRIBED_NODES, _DESCRIBED_MERGES = 250, 100
_LEAST_PASSAGES = 3
"""The heaviest nodes and those of the last merges get key terms, if they weigh this many passages."""
_SAMPLE = 20_000
"""The most passages that are learned from."""
_PRIOR = 0.01
"""Each cluster counts as this much of a passage of its own, so that one with no passages has a place."""
_POSITION_PRIOR = _TERM_PRIOR = 5
"""Rates are smoothed as if this many more passages had been seen."""
_BLOCK = 1024


class Texts(NamedTuple):
    """Texts as sequences of known terms."""

    term: Ints
    bounds: Ints
    """Text i has the mentions `term[bounds[i] : bounds[i + 1]]`."""
    words: Ints
    """For each text, its number of words of any kind."""


class Passages(NamedTuple):
    counts: csr_array
    """Passages × terms."""
    text: Ints
    """For each passage, its text. Every text has one passage or more."""


def texts_of(stream: Stream, units: int) -> Texts:
    places = np.flatnonzero(stream.word < units)
    bounds = places.searchsorted(stream.sentence_bounds[stream.text_bounds])
    return Texts(stream.word[places], bounds, stream.text_length)


def topic_centres(members: csr_array, topic_vectors: Floats) -> Floats:
    """Return the direction of each cluster's members."""
    return unit_rows(pattern(members) @ topic_vectors)


def learn_topics(
    texts: Texts, units: Units, documents: int, members: csr_array
) -> tuple[TopicModel, TopicEvidence]:
    """Learn the space in which passages meet clusters, and gather what the passages say of each cluster."""
    passages = _cut(texts, len(units.names))
    sample = np.flatnonzero(np.diff(passages.counts.indptr))
    sample = sample[:: 1 + len(sample) // _SAMPLE]
    counts, text = passages.counts[sample], passages.text[sample]
    vectors, centres = _vectors(counts, units, documents), topic_centres(members, units.topic_vectors)

    # The mean is taken as if there were one more passage, at zero, so that a lone one keeps its vector.
    mean = unit_rows(vectors).sum(axis=0) / (len(sample) + 1)
    axes, deviations = principal_axes(unit_rows(unit_rows(vectors) - mean))
    model = TopicModel(mean, axes * deviations, 0.0)
    shares, strength = _shares(vectors, centres, model)

    lengths = np.bincount(passages.text)
    density = strength * lengths[text] / (texts.words[text] + _EXTRA_WORDS)
    least = LEAST_DENSITY * np.median(density) * len(sample) / (len(sample) + _FEW_PASSAGES)
    place = sample - bounds_of(lengths)[text]
    weights = _cluster_weights(shares, place, lengths[text])
    holding = csr_array(scaled(shares, columns=weights).T @ pattern(counts))
    shares = scaled(shares, strength / max(strength.mean(), 1e-9), weights)
    directions = unit_rows(shares.T @ model.project(vectors) + _PRIOR * model.project(centres))
    return (
        model._replace(least_density=float(least)),
        TopicEvidence(weights, directions, shares.sum(axis=0) + _PRIOR, holding),
    )


def topic_mix(
    texts: Texts, terms: Units | Excerpt, documents: int, centres: Floats, weights: Floats, model: TopicModel
) -> csr_array:
    """Return texts × clusters, in rows that sum to 1. A text that fits no topic has an empty row."""
    passages = _cut(texts, len(terms.names))
    shares, strength = _shares(_vectors(passages.counts, terms, documents), centres, model)
    fits = np.bincount(passages.text, strength) > model.least_density * (texts.words + _EXTRA_WORDS)
    gather = tally(passages.text, np.arange(len(strength)), (len(fits), len(strength)))
    mix = csr_array(gather @ scaled(shares, strength * fits[passages.text], weights))
    a_passage = mix.sum(axis=1) / gather.sum(axis=1)
    mix.data[mix.data < LEAST_OF_A_PASSAGE * a_passage[owners(mix.indptr)]] = 0
    mix.eliminate_zeros()
    return normalised(mix)


def key_terms(evidence: TopicEvidence, hierarchy: Hierarchy, is_name: Bools) -> dict[int, Ints]:
    """Return the units that best tell each heavy node's passages from the rest, the best first.

    A term scores n √p log(p / P(node)), where n of the node's passages hold it, and p is P(node | term).
    Without √p, that is the term's part in the Kullback-Leibler divergence of the node from the corpus.
    """
    tree, (clusters, size) = hierarchy.ancestry, evidence.counts.shape
    mass = tree.totals(np.pad(evidence.mass, (0, len(hierarchy.parent) - clusters)))
    order = np.argsort(tree.place[:clusters])
    counts, places = evidence.counts[order], tree.place[order]
    everywhere = counts.sum(axis=0)
    last_merged = np.flatnonzero(hierarchy.parent >= len(mass) - _DESCRIBED_MERGES)
    found: dict[int, Ints] = {}
    for node in np.union1d(last_merged, np.argsort(-mass, kind="stable")[:_DESCRIBED_NODES]).tolist():
        if _LEAST_PASSAGES <= mass[node] < mass.max():
            own = slice(*counts.indptr[places.searchsorted([tree.place[node], tree.end[node]])])
            inside = np.bincount(counts.indices[own], counts.data[own], size)
            prior = inside.sum() / everywhere.sum()
            share = (inside + _TERM_PRIOR * prior) / (everywhere + _TERM_PRIOR)
            held = np.flatnonzero(inside > everywhere * prior)
            score = inside[held] * np.sqrt(share[held]) * np.log(share[held] / prior)
            score *= np.where(is_name[held], NAME_WEIGHT, 1)
            found[node] = held[np.argsort(-score, kind="stable")[:KEY_TERMS]]
    return found


def normalised(weights: csr_array) -> csr_array:
    """Return rows that sum to 1, or are empty."""
    totals = weights.sum(axis=1)
    return scaled(weights, 1 / np.where(totals > 0, totals, 1))


def _cut(texts: Texts, terms: int) -> Passages:
    """Cut each text into passages of equal length."""
    lengths, text = np.diff(texts.bounds), owners(texts.bounds)
    counts = np.maximum(np.rint(lengths / PASSAGE_MENTIONS).astype(np.int64), 1)
    first = bounds_of(counts)
    passage = first[text] + (np.arange(len(text)) - texts.bounds[text]) * counts[text] // lengths[text]
    return Passages(tally(passage, texts.term, (first[-1], terms)), owners(first))


def _vectors(counts: csr_array, terms: Units | Excerpt, documents: int) -> Floats:
    """Sum each passage's topic vectors, weighted by log(1 + tf) × idf × termhood^¼."""
    idf = np.log((documents + 2) / (terms.document_frequency + 1))
    vectors: Floats = scaled(counts.log1p(), columns=idf * terms.termhood**0.25) @ terms.topic_vectors
    return vectors


def _shares(vectors: Floats, centres: Floats, model: TopicModel) -> tuple[csr_array, Floats]:
    """Return passages × clusters, in rows that sum to 1, and each passage's strength.

    That is the length of its vector in the direction of its clusters: the evidence for them.
    """
    count, targets = min(CLUSTERS_A_PASSAGE, len(centres)), model.project(centres).T
    nearest, cosine = np.zeros((len(vectors), count), np.int64), np.zeros((len(vectors), count), np.float32)
    for start in range(0, len(vectors), _BLOCK):
        block = slice(start, start + _BLOCK)
        cosines = model.project(vectors[block]) @ targets
        rows = np.arange(len(cosines))
        for rank in range(count):
            nearest[block, rank] = best = cosines.argmax(axis=1)
            cosine[block, rank], cosines[rows, best] = cosines[rows, best], -np.inf
    odds = np.exp((cosine - cosine[:, :1]) / TEMPERATURE)
    kept = odds >= LEAST_OF_A_PASSAGE
    shares = csr_array((odds[kept], (kept.nonzero()[0], nearest[kept])), (len(vectors), len(centres)))
    shares = normalised(shares)
    return shares, np.vecdot(vectors, unit_rows(shares @ centres)).clip(0)


def _cluster_weights(shares: csr_array, place: Ints, length: Ints) -> Floats:
    """Return a weight for each cluster: low if its passages mostly open or close a text, and else 1.

    Those are greetings, thanks and disclaimers, which are not what a document is about. `place` is each
    passage's number in its text, and `length` the number of passages in that text.
    """
    long = length > 2
    inner = long & (place > 0) & (place < length - 1)
    expected = long @ shares * (inner.sum() / max(long.sum(), 1))
    weights: Floats = np.minimum((inner @ shares + _POSITION_PRIOR) / (expected + _POSITION_PRIOR), 1) ** 2
    return weights
