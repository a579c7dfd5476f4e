"""InB2, the lexical ranking: a relative of BM25 from the divergence-from-randomness models.

A term adds w · t / (t + 1) to a text, with t = tf · log2(1 + mean length / length) and
w = log2((N + 1) / (df + 0.5)) · (cf + 1) / df, which is high for a term that is rare and comes in bursts
(Amati and van Rijsbergen 2002).
"""

from typing import NamedTuple

import numpy as np

from kb.search.inverted_index import Matches
from kb.search.query import Query
from kb.util.arrays import Floats, run_sums


class LexicalWeights(NamedTuple):
    """What adds to the match of the query's own terms. `scripts/fit_search.py` fits them."""

    family: float = 0.7
    """A match by first letters, which finds the derivations and compounds that a stemmer leaves apart."""
    pair: float = 0.3
    """Two neighbouring words of the query as neighbours, as in the sequential dependence model."""
    heading: float = 1.0
    """A term in the title."""
    specific: float = 2.0
    """How far burstiness stops counting in a query of names: all of its words must then be found."""
    sentence: float = 0.25
    """The terms that stand together in the text's best sentence."""


class InB2:
    """Scores the queries whose patterns were looked up together."""

    def __init__(self, matches: Matches) -> None:
        self.matches = matches
        collection, texts = matches.collection, matches.in_texts
        holders = np.maximum(np.diff(texts.bounds), 1)
        self._idf = np.log2((len(collection) + 1) / (holders + 0.5))
        self._burstiness = (run_sums(texts.frequency, texts.bounds) + 1) / holders
        lengths = collection.lengths
        normal = texts.frequency * np.log2(1 + lengths.sum() / (len(lengths) * lengths))[texts.unit]
        self._saturation = normal / (normal + 1)
        titled = collection.is_heading[matches.sentence]
        text = collection.text_of_sentence[matches.sentence[titled]]
        self._in_headings = matches.tally(matches.pattern[titled], text)

    def scores(self, query: Query, weights: LexicalWeights) -> Floats:
        """Return each text's match with a query."""
        matches, size = self.matches, len(self.matches.collection)
        own = matches.places(clause.pattern for clause in query.clauses)
        others = matches.places([*(clause.relatives for clause in query.clauses), *query.pairs])
        share = np.array([clause.weight for clause in query.clauses])
        shares = np.concatenate([share, weights.family * share, [weights.pair] * len(query.pairs)])
        places = np.append(own, others)
        shares *= self._idf[places] * self._burstiness[places] ** max(1 - weights.specific * query.names, 0)
        entries, row = matches.in_texts.entries(places)
        scores = np.zeros(size)
        scores += np.bincount(matches.in_texts.unit[entries], shares[row] * self._saturation[entries], size)

        entries, row = self._in_headings.entries(own)
        np.add.at(scores, self._in_headings.unit[entries], (weights.heading * share * self._idf[own])[row])

        entries, row = matches.in_sentences.entries(own)
        sentence, best = matches.in_sentences.unit[entries], np.zeros(size)
        together = np.bincount(sentence, weights.sentence * shares[row])
        np.maximum.at(best, matches.collection.text_of_sentence[sentence], together[sentence])
        return scores + best
