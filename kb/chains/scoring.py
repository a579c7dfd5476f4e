"""Score and rank the chains that either chainer found, and return them as records."""

from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from kb.chains.reading import Reading
from kb.chains.records import DIGITS, Assignment, Chain, Member, label
from kb.settings import Measure, Method
from kb.taxonomy.hierarchy import NO_NODE, Hierarchy
from kb.taxonomy.measures import node_similarity
from kb.util.arrays import Floats, Ints, bounds_of, owners, pairs_within

Item = TypeVar("Item")

FIRST_MENTION = 0.5
"""A term's first mention counts for less, so that a list of passing words does not outrank a theme."""


class _Members(NamedTuple):
    """One row for each term in each of its senses in each chain, the heaviest first."""

    chain: Ints
    term: Ints
    node: Ints
    weight: Floats
    spans: list[list[tuple[int, int]]]


def rank_chains(reading: Reading, assignment: Assignment, method: Method) -> list[list[Chain]]:
    """Return each text's chains, the strongest first.

    The paper's score is the cohesion. The default's is the chain's share of all chained mentions, each
    weighted by its term's rarity. A term that is mentioned once and joins nothing is a chain only where the
    paper says so: when it has a cluster.
    """
    mentions, senses = reading.mentions, reading.excerpt.clusters
    kept = np.bincount(assignment.chain)[assignment.chain] > 1
    if method == Method.PAPER:
        kept |= assignment.node != NO_NODE
    found = _members(reading, Assignment(*(values[kept] for values in assignment)))

    _, lead, chain, size = np.unique(found.chain, return_index=True, return_inverse=True, return_counts=True)
    weight = np.bincount(chain, found.weight)
    text = owners(mentions.term_bounds)[found.term[lead]]
    cohesion = cohesions(senses.hierarchy, chain, found.node).round(DIGITS)
    score = cohesion if method == Method.PAPER else (weight / np.bincount(text, weight)[text]).round(DIGITS)

    order, bounds = chain.argsort(kind="stable"), bounds_of(size)
    names, ids = _chosen(mentions.terms, found.term[order]), _chosen([*senses.ids, None], found.node[order])
    members = _runs(list(map(Member, names, ids, _chosen(found.spans, order))), bounds)
    chains = list(map(Chain, map(label, _runs(names, bounds)), score.tolist(), cohesion.tolist(), members))
    strongest = np.lexsort((lead, -weight, -score, text))
    return _runs(_chosen(chains, strongest), text.searchsorted(np.arange(len(mentions.bounds))))


def cohesions(hierarchy: Hierarchy, chain: Ints, node: Ints) -> Floats:
    """Return Eq. 16 for each chain, given the chain and the cluster of each word.

    That is the mean of Lin(Ci, Cj) over the pairs of words, weighted by card(Ci) × card(Cj), where card(C)
    counts the chain's words in C. A chain with no pair scores 0.
    """
    chains, nodes = chain.max(initial=-1) + 1, len(hierarchy.parent)
    keys, card = np.unique_counts((chain * nodes + node)[node != NO_NODE])
    owner, cluster = np.divmod(keys, nodes)
    shared = np.flatnonzero(card > 1)
    one, other = (np.append(places, shared) for places in pairs_within(owner))
    product = card[one] * card[other]
    weight = product * np.where(one == other, (product - card[one]) // 2, product)
    lin = node_similarity(hierarchy, cluster[one], cluster[other], Measure.LIN)
    total, pairs = np.bincount(owner[one], weight * lin, chains), np.bincount(owner[one], weight, chains)
    return total / np.maximum(pairs, 1)


def _members(reading: Reading, assignment: Assignment) -> _Members:
    mentions = reading.mentions
    keys = np.array([assignment.node, mentions.term[assignment.mention], assignment.chain])
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
    bounds = np.append(starts, len(order))
    spans = _runs(list(zip(*mentions.spans[assignment.mention[order]].T.tolist(), strict=True)), bounds)
    node, term, chain = keys[:, order[starts]]
    weight = (np.diff(bounds) - 1 + FIRST_MENTION) * reading.rarity[term]
    order = np.lexsort((node, mentions.alphabetical[term], -weight))
    return _Members(chain[order], term[order], node[order], weight[order], _chosen(spans, order))


def _runs(items: list[Item], bounds: Ints) -> list[list[Item]]:
    return [items[start:end] for start, end in pairwise(bounds.tolist())]


def _chosen(items: list[Item], places: Ints) -> list[Item]:
    return list(map(items.__getitem__, places.tolist()))
