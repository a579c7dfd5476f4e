"""The lexical chains of texts, as records."""

from itertools import pairwise
from typing import TypeVar

import numpy as np

from kb.arrays import Ints, bounds_of
from kb.chains.cohesion import cohesions
from kb.chains.evidence import rarity
from kb.chains.labels import label
from kb.chains.links import Links
from kb.chains.reading import Reading
from kb.chains.records import DIGITS, Chain, Member
from kb.settings import Method
from kb.taxonomy.hierarchy import NO_NODE

Item = TypeVar("Item")

FIRST_MENTION = 0.5
"""A term's first mention counts for less, so that a list of passing words does not outrank a theme."""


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
    mention, chain, node = (values[kept] for values in links)
    term = mentions.term[mention]

    by_member = np.lexsort((node, chain * len(mentions.terms) + term))
    changes = np.diff(np.array([chain, term, node])[:, by_member], prepend=-2)
    starts = np.flatnonzero(changes.any(axis=0))
    member_bounds = np.append(starts, len(mention))
    spans = _runs(list(zip(*mentions.spans[mention[by_member]].T.tolist(), strict=True)), member_bounds)
    chain, term, node = (values[by_member[starts]] for values in (chain, term, node))
    weight = (np.diff(member_bounds) - 1 + FIRST_MENTION) * rarity(reading)[term]

    heaviest = np.lexsort((node, mentions.alphabetical[term], -weight))
    _, lead, chain, size = np.unique(chain[heaviest], True, True, True)
    weights = np.bincount(chain, weight[heaviest])
    text = mentions.term_bounds.searchsorted(term[heaviest[lead]], "right") - 1
    cohesion = cohesions(senses.hierarchy, chain, node[heaviest]).round(DIGITS)
    score = cohesion if method == Method.PAPER else (weights / np.bincount(text, weights)[text]).round(DIGITS)

    order, chain_bounds = heaviest[chain.argsort(kind="stable")], bounds_of(size)
    names = _chosen(mentions.terms, term[order])
    members = list(map(Member, names, _chosen([*senses.ids, None], node[order]), _chosen(spans, order)))
    labels = map(label, _runs(names, chain_bounds))
    chains = list(map(Chain, labels, score.tolist(), cohesion.tolist(), _runs(members, chain_bounds)))
    strongest = np.lexsort((lead, -weights, -score, text))
    return _runs(_chosen(chains, strongest), text[strongest].searchsorted(np.arange(len(mentions.bounds))))


def _runs(items: list[Item], bounds: Ints) -> list[list[Item]]:
    return [items[start:end] for start, end in pairwise(bounds.tolist())]


def _chosen(items: list[Item], places: Ints) -> list[Item]:
    return list(map(items.__getitem__, places.tolist()))
