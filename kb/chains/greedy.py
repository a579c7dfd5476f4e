"""The greedy chainer of Dias, Santos and Cleuziou (2006, section 4)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from kb.chains.reading import Reading
from kb.chains.records import Assignment
from kb.settings import Measure
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.measures import node_similarity
from kb.util.arrays import Floats

MAX_INTERPRETATIONS = 16
"""A chain keeps this many of its interpretations, the most cohesive."""

_DIGITS = 9
"""Means are rounded, so that the order of a sum does not decide a tie."""


class _Interpretation(NamedTuple):
    """One sense for each word of a chain."""

    senses: tuple[int, ...]
    counts: dict[int, int]
    total: float
    """The sum of the similarities of all its pairs."""


class _Branch(NamedTuple):
    """An interpretation that accepts a new sense."""

    interpretation: _Interpretation
    sense: int
    mean: float
    total: float

    def grown(self) -> _Interpretation:
        senses, counts, _ = self.interpretation
        return _Interpretation(
            (*senses, self.sense), counts | {self.sense: counts.get(self.sense, 0) + 1}, self.total
        )


class _Word(NamedTuple):
    senses: list[int]
    rows: list[list[float]]
    """For each sense, its similarity to every cluster."""
    thresholds: list[float]
    means: list[float]
    """The mean of the rows."""


@dataclass
class _Chain:
    words: list[int]
    interpretations: list[_Interpretation]


def chain_by_paper(reading: Reading, constant: float, measure: Measure) -> Assignment:
    """Chain each text's terms in text order. A term with no cluster has a chain to itself."""
    mentions, rows, chains_before = reading.mentions, [], 0
    for text in np.flatnonzero(np.diff(mentions.bounds)).tolist():
        own = reading.only(text)
        chains = _chain_terms(own, constant, measure)
        places: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for number, chain in enumerate(chains, chains_before):
            for term, node in chain:
                places[term].append((number, node))
        chains_before += len(chains)
        for mention, term in enumerate(own.mentions.term.tolist(), mentions.bounds[text]):
            rows += [(mention, *place) for place in places[term] or [(chains_before + term, NO_NODE)]]
        chains_before += len(own.rows)
    return Assignment(*np.array(rows).T)


def _chain_terms(reading: Reading, constant: float, measure: Measure) -> list[list[tuple[int, int]]]:
    """Return one text's chains as (term, cluster) pairs.

    Each measure has its own scale, so its threshold is the one that as many pairs pass as under Lin.
    """
    senses = reading.excerpt.clusters
    words = [senses.node[first : first + count] for first, count in zip(*reading.cluster_ranges, strict=True)]
    nodes = np.unique(np.concatenate(words))
    table = node_similarity(senses.hierarchy, nodes[:, None], nodes, Measure.LIN)
    threshold = constant * reading.excerpt.mean_lin
    if measure != Measure.LIN and len(nodes):
        passing = np.count_nonzero(table > threshold) / table.size
        table = node_similarity(senses.hierarchy, nodes[:, None], nodes, measure)
        threshold = float(np.quantile(table, 1 - passing, method="lower"))
    chains = chain_greedily([np.searchsorted(nodes, word).tolist() for word in words], table, threshold)
    return [[(word, nodes[sense]) for word, sense in chain] for chain in chains]


def chain_greedily(
    words: Sequence[list[int]], similarity: Floats, threshold: float
) -> list[list[tuple[int, int]]]:
    """Return the chains of `words`, each as (word, sense) pairs. A word is the list of its senses.

    An interpretation of a chain survives a new word when its mean similarity to all the word's senses
    is above the threshold (Eq. 15), and branches on each sense whose own mean is. Each sense joins the
    chain that accepts it best, and a word that no chain accepts starts one. A cluster always relates
    to itself, however high the threshold.
    """
    thresholds = np.minimum(threshold, similarity.diagonal() - 10.0**-_DIGITS * 2)
    chains: list[_Chain] = []
    chains_with: defaultdict[int, set[int]] = defaultdict(set)
    for word, senses in enumerate(words):
        if not senses:
            continue
        # A mean passes only if the mean for one of the chain's senses does, so other chains need no look.
        rows, lowest = similarity[senses], float(thresholds[senses].min())
        means = rows.mean(axis=0)
        near = np.flatnonzero(means > lowest - 10.0**-_DIGITS).tolist()
        new = _Word(senses, rows.tolist(), thresholds[senses].tolist(), means.tolist())
        candidates = sorted(set().union(*(chains_with[sense] for sense in near)))
        joined = _best_offers({number: _branches(chains[number], new) for number in candidates})
        for number, branches in joined.items():
            branches.sort(key=attrgetter("total"), reverse=True)
            chains[number].words.append(word)
            chains[number].interpretations = [branch.grown() for branch in branches[:MAX_INTERPRETATIONS]]
            for branch in branches[:MAX_INTERPRETATIONS]:
                chains_with[branch.sense].add(number)
        if not joined:
            for sense in senses:
                chains_with[sense].add(len(chains))
            chains.append(_Chain([word], [_Interpretation((sense,), {sense: 1}, 0) for sense in senses]))
    return [list(zip(chain.words, chain.interpretations[0].senses, strict=True)) for chain in chains]


def _branches(chain: _Chain, word: _Word) -> list[_Branch]:
    branches = []
    size, lowest = len(chain.words), min(word.thresholds)
    for interpretation in chain.interpretations:
        if round(_total(interpretation, word.means) / size, _DIGITS) > lowest:
            for sense, row, threshold in zip(word.senses, word.rows, word.thresholds, strict=True):
                added = _total(interpretation, row)
                if (mean := round(added / size, _DIGITS)) > threshold:
                    total = round(interpretation.total + added, _DIGITS)
                    branches.append(_Branch(interpretation, sense, mean, total))
    return branches


def _total(interpretation: _Interpretation, row: list[float]) -> float:
    return sum([row[sense] * count for sense, count in interpretation.counts.items()])


def _best_offers(offers: dict[int, list[_Branch]]) -> dict[int, list[_Branch]]:
    """Give each sense to the chain with its highest mean, the earliest among equals."""
    best: dict[int, tuple[float, int]] = {}
    for number, branches in offers.items():
        for branch in branches:
            if branch.sense not in best or branch.mean > best[branch.sense][0]:
                best[branch.sense] = branch.mean, number
    return {
        number: [branch for branch in offers[number] if best[branch.sense][1] == number]
        for _, number in best.values()
    }
