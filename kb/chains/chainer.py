"""The lexical chains of texts, as records."""

from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from kb.chains.cohesion import cohesions
from kb.chains.labels import label
from kb.chains.links import Links
from kb.chains.reading import Reading
from kb.chains.records import DIGITS, Chain, Member
from kb.settings import Method
from kb.taxonomy.hierarchy import NO_NODE
from kb.util.arrays import Floats, Ints, bounds_of, owners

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


def find_chains(reading: Reading, links: Links, method: Method) -> list[list[Chain]]:
    """Return each text's chains, the strongest first.

    The paper's score is the cohesion. The default's is the chain's share of all chained mentions, each
    weighted by its term's rarity. A term that is mentioned once and joins nothing is a chain only where the
    paper says so: when it has a cluster.
    """
    mentions, senses = reading.mentions, reading.excerpt.senses
    kept = np.bincount(links.chain)[links.chain] > 1
    if method == Method.PAPER:
        kept |= links.node != NO_NODE
    found = _members(reading, Links(*(values[kept] for values in links)))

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


def _members(reading: Reading, links: Links) -> _Members:
    mentions = reading.mentions
    keys = np.array([links.node, mentions.term[links.mention], links.chain])
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
    bounds = np.append(starts, len(order))
    spans = _runs(list(zip(*mentions.spans[links.mention[order]].T.tolist(), strict=True)), bounds)
    node, term, chain = keys[:, order[starts]]
    weight = (np.diff(bounds) - 1 + FIRST_MENTION) * reading.rarity[term]
    order = np.lexsort((node, mentions.alphabetical[term], -weight))
    return _Members(chain[order], term[order], node[order], weight[order], _chosen(spans, order))


def _runs(items: list[Item], bounds: Ints) -> list[list[Item]]:
    return [items[start:end] for start, end in pairwise(bounds.tolist())]


def _chosen(items: list[Item], places: Ints) -> list[Item]:
    return list(map(items.__getitem__, places.tolist()))
