"""Which mentions are in which chain, by either method."""

from typing import NamedTuple

import numpy as np

from kb.chains.greedy import chain_greedily
from kb.chains.grouping import group_mentions
from kb.chains.reading import Reading
from kb.chains.senses import sense_ranges
from kb.errors import InputError
from kb.settings import Measure, Method
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.measures import node_similarity
from kb.terms.mentions import Mentions
from kb.util.arrays import Floats, Ints

CONSTANT = 7.0
"""The paper's c."""
BAR_PER_CONSTANT = 0.04
"""The default's bar rises by this much for each unit of c above the paper's."""


class Links(NamedTuple):
    """One row for each mention in each of its chains, in text order. Every mention has a chain."""

    mention: Ints
    chain: Ints
    """A text's chains have higher numbers than those of the texts before it."""
    node: Ints
    """The mention's cluster in that chain, or `NO_NODE`."""

    def only(self, text: int, mentions: Mentions) -> "Links":
        """Return the links of one text, as if it had been read alone."""
        own = slice(*self.mention.searchsorted(mentions.bounds[text : text + 2]))
        chain = self.chain[own]
        lowest = chain.min() if len(chain) else 0
        return Links(self.mention[own] - mentions.bounds[text], chain - lowest, self.node[own])


def find_links(
    reading: Reading, method: Method, constant: float = CONSTANT, measure: Measure = Measure.LIN
) -> Links:
    """Chain each text's mentions. A term that joins no other has a chain to itself.

    A higher `constant` makes the chains tighter, and `measure` can replace Lin's in the paper's chainer.
    """
    if not 0 < constant < np.inf:
        raise InputError(f"The constant must be a number above 0, not {constant}.")
    if measure == Measure.DISTRIBUTIONAL:
        raise InputError("Chains compare clusters, so they need a measure of the hierarchy, such as lin.")
    mentions = reading.mentions
    if not mentions.terms:
        return Links(*np.zeros((3, 0), int))
    if method == Method.DEFAULT:
        chain, node = group_mentions(reading, BAR_PER_CONSTANT * (constant - CONSTANT))
        return Links(np.arange(len(chain)), chain, node)
    texts, chains = [], 0
    for text in np.flatnonzero(np.diff(mentions.bounds)).tolist():
        mention, chain, node = _greedy_links(reading.only(text), constant, measure)
        texts.append([mention + mentions.bounds[text], chain + chains, node])
        chains += chain.max() + 1
    return Links(*np.concatenate(texts, axis=1))


def _greedy_links(reading: Reading, constant: float, measure: Measure) -> Links:
    senses = reading.excerpt.senses
    words = [senses.node[first : first + count] for first, count in zip(*sense_ranges(reading), strict=True)]
    nodes = np.unique(np.concatenate(words))
    table = node_similarity(senses.hierarchy, nodes[:, None], nodes, Measure.LIN)
    threshold = constant * reading.excerpt.mean_lin
    if measure != Measure.LIN and len(nodes):
        passing = int(np.count_nonzero(table > threshold))
        table = node_similarity(senses.hierarchy, nodes[:, None], nodes, measure)
        threshold = _bar_passed_by(table, passing)
    chains = chain_greedily([np.searchsorted(nodes, word).tolist() for word in words], table, threshold)
    places: list[list[tuple[int, int]]] = [[] for _ in words]
    for number, chain in enumerate(chains):
        for word, sense in chain:
            places[word].append((number, nodes[sense]))
    rows = [
        (mention, *place)
        for mention, term in enumerate(reading.mentions.term.tolist())
        for place in places[term] or [(len(chains) + term, NO_NODE)]
    ]
    return Links(*np.array(rows).T)


def _bar_passed_by(table: Floats, count: int) -> float:
    """Return the threshold that at most `count` cells pass. Each measure has its own scale."""
    return float(np.quantile(table, 1 - count / table.size, method="lower"))
