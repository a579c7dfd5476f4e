"""What each sentence would be worth in a summary.

Its worth, per word, is its earliness plus the density of the chains and words that it shares with the rest
of its text.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kb.chains.links import Links
from kb.chains.reading import Reading
from kb.language.grammar import UNSPACED
from kb.language.tokens import Tag
from kb.util.arrays import Floats, Ints, owners, run_sums, unit_rows

BASE, EARLINESS, OPENING, CHAINS, WORDS = 0.2, 0.24, 0.12, 0.09, 0.18
"""The parts of a sentence's worth, fitted to how much of it news writers kept in their abstracts."""
LENGTH, ASIDES = 0.05, 0.2
"""Worth falls with the log of the length, and with the share of adverbs and punctuation."""
FRAGMENT = 8
"""A sentence of fewer words, often a heading or a caption, loses worth in proportion."""

_PADDING = 5
"""Words added to each sentence's length, or very short ones would be the densest."""
_NEIGHBORS = 3


class Shares(NamedTuple):
    """One row for each chain or word in each sentence that has it."""

    sentence: Ints
    item: Ints
    worth: Floats


class Worth(NamedTuple):
    """The sentences of one text."""

    text: str
    spans: Ints
    lengths: Ints
    wholeness: Floats
    """Below 1 for a fragment."""
    prior: Floats
    """The worth that no choice changes."""
    topics: Floats
    words: Shares
    chains: Shares


def weigh_sentences(reading: Reading, links: Links) -> list[Worth]:
    """Return the sentences of each text."""
    tokens, mentions = reading.tokens, reading.mentions
    text, spans = owners(tokens.text_bounds), tokens.sentence_spans
    lengths = _lengths(reading, text, spans)
    wholeness = np.minimum(lengths / FRAGMENT, 1)
    earlier = np.cumulative_sum(wholeness == 1, include_initial=True)
    earliness = 1 / np.sqrt(1 + earlier[:-1] - earlier[tokens.text_bounds[text]])
    aside = (tokens.tag == Tag.ADV) | (tokens.tag == Tag.PUNCT)
    asides = run_sums(aside, tokens.sentence_bounds) / np.diff(tokens.sentence_bounds)
    prior = BASE + EARLINESS * earliness + OPENING * ((wholeness == 1) & (earliness == 1))
    prior -= LENGTH * np.log(lengths) + ASIDES * asides
    around = _passage_topics(reading, text)

    def shares(sentence: Ints, item: Ints, weight: Floats, most: float) -> list[Shares]:
        """Value each item at the root of its weight in other sentences. The densest sentence gets `most`."""
        item = text[sentence] * np.int64(item.max(initial=0) + 1) + item
        order = item.argsort(kind="stable")
        new = np.diff(item[order], prepend=-1) > 0
        first = new | (np.diff(sentence[order], prepend=-1) > 0)
        sentence, item, weight = sentence[order[first]], new[first].cumsum() - 1, weight[order[first]]
        elsewhere = np.maximum(np.bincount(item, weight)[item] - weight, 0) * (weight > 0)
        density = np.sqrt(elsewhere) / (lengths[sentence] + _PADDING)
        densest = np.zeros(len(reading.texts))
        np.maximum.at(densest, text, np.bincount(sentence, density, len(text)))
        own = text[sentence]
        worth = most * density / np.where(densest > 0, densest, 1)[own]
        bounds = own.searchsorted(np.arange(len(tokens.text_bounds)))
        sentence, item = sentence - tokens.text_bounds[own], item - item[bounds[own]]
        return [Shares(sentence[a:b], item[a:b], worth[a:b]) for a, b in pairwise(bounds.tolist())]

    word = np.flatnonzero(tokens.tag != Tag.PUNCT)
    sentence = owners(tokens.sentence_bounds)[word]
    weight = earliness[sentence] * (tokens.tag[word] <= Tag.VERB)
    words = shares(sentence, tokens.stems()[word], weight, WORDS)
    rare = reading.rarity[mentions.term[links.mention]]
    chains = shares(mentions.sentence[links.mention], links.chain, rare, CHAINS)
    runs = (slice(*bounds) for bounds in pairwise(tokens.text_bounds.tolist()))
    return [
        Worth(each, spans[own], lengths[own], wholeness[own], prior[own], around[own], *shared)
        for each, own, *shared in zip(reading.texts, runs, words, chains, strict=True)
    ]


def _passage_topics(reading: Reading, text: Ints) -> Floats:
    """Return the topic vector of each sentence with its neighbours. One sentence alone says too little."""
    own = reading.sentence_topics
    around = own.copy()
    for distance in range(1, _NEIGHBORS + 1):
        together = (text[distance:] == text[:-distance])[:, None]
        around[distance:] += own[:-distance] * together
        around[:-distance] += own[distance:] * together
    return unit_rows(around)


def _lengths(reading: Reading, text: Ints, spans: Ints) -> Ints:
    """Count each sentence's words as a word processor does: between spaces, where the language has them."""
    if reading.language in UNSPACED:
        counts = run_sums(reading.tokens.tag != Tag.PUNCT, reading.tokens.sentence_bounds)
    else:
        places = zip(text.tolist(), *spans.T.tolist(), strict=True)
        counts = np.array([len(reading.texts[at][start:end].split()) for at, start, end in places], int)
    return np.maximum(counts, 1)
