"""Extractive summaries: greedily choose the sentences that cover the strongest chains and recurring words.

A sentence's salience, per word, is a prior from its position and length, plus the density of the chains and
words that it items with the rest of its text. As in SumBasic (Nenkova and Vanderwende 2005), each choice
discounts what it covers, so that the next turns to another topic.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kb.chains.reading import Reading
from kb.chains.records import Assignment, Sentence
from kb.language.grammar import UNSPACED
from kb.language.tokens import Tag
from kb.util.arrays import Bools, Floats, Ints, owners, run_sums, unit_rows

DEFAULT_SENTENCES = 3

BASE, EARLINESS, OPENING, CHAINS, WORDS = 0.2, 0.24, 0.12, 0.09, 0.18
"""The parts of a sentence's salience, fitted to how much of it news writers kept in their abstracts."""
LENGTH, ADVERBS = 0.05, 0.2
"""Salience falls with the log of the length, and with the share of adverbs and punctuation."""
FRAGMENT = 8
"""A sentence of fewer words, often a heading or a caption, loses salience in proportion."""
DISCOUNT = 0.5
"""What is left of a chain or a word after each sentence that covers it."""
NEW_TOPIC, SAME_TOPIC = 0.25, 0.3
"""The gain for being on no chosen sentence's topic, and the cosine from which there is none."""
REPEAT = 0.9
"""A sentence is never chosen when an earlier choice has this share of its words."""
LENGTH_POWER = 0.3
"""How far the next choice leans from the densest sentence (0) to the fullest (1)."""

_RESTARTS = 6
_SHORT_LIMIT = 200
"""Up to this many words it matters how sentences fit the limit, so several first choices are tried."""
_LENGTH_SMOOTHING = 5
"""Words added to each sentence's length, or very short ones would be the densest."""
_NEIGHBORS = 3


class Items(NamedTuple):
    """One row for each chain or word in each sentence that has it."""

    sentence: Ints
    item: Ints
    salience: Floats


class Sentences(NamedTuple):
    """The sentences of one text."""

    text: str
    spans: Ints
    lengths: Ints
    completeness: Floats
    """Below 1 for a fragment."""
    prior: Floats
    """The salience that no choice changes."""
    topics: Floats
    words: Items
    chains: Items


def score_sentences(reading: Reading, assignment: Assignment) -> list[Sentences]:
    """Return the sentences of each text."""
    tokens, mentions = reading.tokens, reading.mentions
    text, spans = owners(tokens.text_bounds), tokens.sentence_spans
    lengths = _lengths(reading, text, spans)
    completeness = np.minimum(lengths / FRAGMENT, 1)
    earlier = np.cumulative_sum(completeness == 1, include_initial=True)
    earliness = 1 / np.sqrt(1 + earlier[:-1] - earlier[tokens.text_bounds[text]])
    aside = (tokens.tag == Tag.ADV) | (tokens.tag == Tag.PUNCT)
    asides = run_sums(aside, tokens.sentence_bounds) / np.diff(tokens.sentence_bounds)
    prior = BASE + EARLINESS * earliness + OPENING * ((completeness == 1) & (earliness == 1))
    prior -= LENGTH * np.log(lengths) + ADVERBS * asides
    around = _passage_topics(reading, text)

    def items(sentence: Ints, item: Ints, weight: Floats, most: float) -> list[Items]:
        """Value each item at the root of its weight in other sentences. The densest sentence gets `most`."""
        item = text[sentence] * np.int64(item.max(initial=0) + 1) + item
        order = item.argsort(kind="stable")
        new = np.diff(item[order], prepend=-1) > 0
        first = new | (np.diff(sentence[order], prepend=-1) > 0)
        sentence, item, weight = sentence[order[first]], new[first].cumsum() - 1, weight[order[first]]
        elsewhere = np.maximum(np.bincount(item, weight)[item] - weight, 0) * (weight > 0)
        density = np.sqrt(elsewhere) / (lengths[sentence] + _LENGTH_SMOOTHING)
        densest = np.zeros(len(reading.texts))
        np.maximum.at(densest, text, np.bincount(sentence, density, len(text)))
        own = text[sentence]
        salience = most * density / np.where(densest > 0, densest, 1)[own]
        bounds = own.searchsorted(np.arange(len(tokens.text_bounds)))
        sentence, item = sentence - tokens.text_bounds[own], item - item[bounds[own]]
        return [Items(sentence[a:b], item[a:b], salience[a:b]) for a, b in pairwise(bounds.tolist())]

    word = np.flatnonzero(tokens.tag != Tag.PUNCT)
    sentence = owners(tokens.sentence_bounds)[word]
    weight = earliness[sentence] * (tokens.tag[word] <= Tag.VERB)
    words = items(sentence, tokens.stems()[word], weight, WORDS)
    rare = reading.rarity[mentions.term[assignment.mention]]
    chains = items(mentions.sentence[assignment.mention], assignment.chain, rare, CHAINS)
    runs = (slice(*bounds) for bounds in pairwise(tokens.text_bounds.tolist()))
    return [
        Sentences(each, spans[own], lengths[own], completeness[own], prior[own], around[own], *shared)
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


class _Draft(NamedTuple):
    chosen: list[int]
    value: float
    words_left: float


def summarize(text: Sentences, sentences: int | None, words: int | None) -> list[Sentence]:
    """Return at most so many sentences and words, in text order.

    Where no sentence is short enough, the best one is returned whole.
    """
    selector = _Selector(text)
    count = sentences or (len(text.spans) if words else DEFAULT_SENTENCES)
    limit = words or int(text.lengths.sum())
    openings = selector.openings(limit)[: _RESTARTS if words and words <= _SHORT_LIMIT else 1]
    drafts = [selector.draft(opening, count, limit) for opening in openings]
    # As F1 would judge it, against an abstract as long as the limit.
    best = max(drafts, key=lambda draft: draft.value / (2 * limit - draft.words_left), default=None)
    spans = text.spans[sorted(best.chosen if best else selector.openings(np.inf)[:1])].tolist()
    return [Sentence(text.text[start:end], start, end) for start, end in spans]


class _Selector:
    def __init__(self, text: Sentences) -> None:
        self._text = text
        words, chains = text.words, text.chains
        self._all = Items(
            np.concatenate([words.sentence, chains.sentence]),
            np.concatenate([words.item, chains.item + len(words.item)]),
            np.concatenate([words.salience, chains.salience]),
        )
        self._sizes = np.bincount(words.sentence, minlength=len(text.lengths))
        self._fullness = text.lengths**LENGTH_POWER
        self._opening = self._salience(self._all.salience, 0)

    def openings(self, words_left: float) -> list[int]:
        """Return the sentences that fit, the best first."""
        free = np.flatnonzero((self._sizes > 0) & (self._text.lengths <= words_left))
        best: list[int] = free[(-self._opening * self._fullness)[free].argsort(kind="stable")].tolist()
        return best

    def draft(self, choice: int, count: int, words_left: int) -> _Draft:
        """Go on from a first choice, taking the best sentence that still fits and repeats no chosen one."""
        text, chosen, value = self._text, [], 0.0
        salience, items, free = self._opening, self._all.salience, self._sizes > 0
        novelty = text.topics.any(axis=1).astype(float)
        while free[choice]:
            chosen.append(choice)
            value += salience[choice] * text.lengths[choice]
            words_left -= text.lengths[choice]
            if len(chosen) == count:
                break
            covered = self._covered(choice)
            repeated = np.bincount(text.words.sentence, covered[: len(text.words.item)], len(free))
            free = free & (repeated < REPEAT * self._sizes) & (text.lengths <= words_left)
            items = np.where(covered, DISCOUNT * items, items)
            novelty = np.minimum(np.maximum(1 - text.topics @ text.topics[choice] / SAME_TOPIC, 0), novelty)
            salience = self._salience(items, NEW_TOPIC * novelty)
            choice = int(np.where(free, salience * self._fullness, -np.inf).argmax())
        return _Draft(chosen, value, words_left)

    def _covered(self, choice: int) -> Bools:
        """Return, for each row of the items, whether this sentence has its item too."""
        items = np.zeros(len(self._all.item), bool)
        items[self._all.item[self._all.sentence == choice]] = True
        return items[self._all.item]

    def _salience(self, items: Floats, bonus: Floats | float) -> Floats:
        salience: Floats = self._text.prior + bonus + np.bincount(self._all.sentence, items, len(self._sizes))
        return np.minimum(salience, salience * self._text.completeness)
