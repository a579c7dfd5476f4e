"""Extractive summaries: greedily choose the sentences that cover the strongest chains and recurring words.

A sentence's salience, per word, is a linear function of its position and length, and of the
density of the chains and words that it shares with the rest of its text. As in SumBasic (Nenkova and
Vanderwende 2005), each choice discounts what it covers, so that the next turns to something else.

News leads with what matters, and research ends with it. So there are two sets of weights, and each text gets
a blend of the two by how technical it is. `scripts/fit_summaries.py` fits them.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kb.chains.genre import technicality
from kb.chains.reading import Reading
from kb.chains.records import Assignment, Sentence
from kb.chains.weights import blend, load_weights
from kb.language.grammar import UNSPACED
from kb.language.tokens import Tag, Tokens
from kb.util.arrays import Bools, Floats, Ints, owners, run_sums, unit_rows

DEFAULT_SENTENCES = 3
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
CONCLUSION = 0.3
"""The gain for opening a conclusion. It is not fitted, since conclusions are the targets of the fit."""

_CONCLUSION = re.compile("conclus|fazit|schlussfolg|заключени|выводы")
"""How the word starts, in the languages that have a tagger."""
_RESTARTS, _SHORT_LIMIT = 6, 200
"""Up to this many words it matters how sentences fit the limit, so several first choices are tried."""
_LENGTH_SMOOTHING = 5
"""Words added to each sentence's length, or very short ones would be the densest."""
_NEIGHBORS = 3


class Items(NamedTuple):
    """One row for each chain, or each word, in each sentence that has it."""

    sentence: Ints
    item: Ints
    salience: Floats


class Evidence(NamedTuple):
    """The sentences of a batch of texts."""

    lengths: Ints
    features: dict[str, Floats]
    """Those that no choice changes."""
    items: dict[str, Items]
    """The words and the chains. In each text, the densest sentence's saliences sum to 1."""


class Sentences(NamedTuple):
    """The sentences of one text."""

    text: str
    spans: Ints
    lengths: Ints
    prior: Floats
    topics: Floats
    words: Items
    chains: Items


def score_sentences(reading: Reading, assignment: Assignment) -> list[Sentences]:
    """Return the sentences of each text."""
    tokens, (lengths, features, items) = reading.tokens, gather_evidence(reading, assignment)
    text, spans = owners(tokens.text_bounds), tokens.sentence_spans
    weight = blend(load_weights("summaries"), technicality(tokens)[text])
    weight["conclusion"] = np.full(len(text), CONCLUSION)
    prior = np.sum([weight[name] * values for name, values in features.items()], axis=0)
    topics = _passage_topics(reading, text)

    def of_text(name: str, first: int, last: int) -> Items:
        sentence, item, salience = items[name]
        own = slice(*sentence.searchsorted([first, last]))
        lowest = item[own].min(initial=len(item))
        return Items(sentence[own] - first, item[own] - lowest, salience[own] * weight[name][sentence[own]])

    return [
        Sentences(
            each,
            spans[a:b],
            lengths[a:b],
            prior[a:b],
            topics[a:b],
            of_text("words", a, b),
            of_text("chains", a, b),
        )
        for each, (a, b) in zip(reading.texts, pairwise(tokens.text_bounds.tolist()), strict=True)
    ]


def gather_evidence(reading: Reading, assignment: Assignment) -> Evidence:
    """Describe each sentence. A conclusion is a second opening: position is counted from it again."""
    tokens, mentions = reading.tokens, reading.mentions
    text, bounds = owners(tokens.text_bounds), tokens.sentence_bounds
    lengths, places = _lengths(reading, text), np.arange(len(text))
    whole = lengths >= FRAGMENT
    concludes = _opens_conclusion(tokens, whole)
    opening = np.maximum.accumulate(np.where(concludes, places, tokens.text_bounds[text]))
    earlier = np.cumulative_sum(whole, include_initial=True)
    earliness = 1 / np.sqrt(1 + earlier[:-1] - earlier[opening])
    asides = run_sums((tokens.tag == Tag.ADV) | (tokens.tag == Tag.PUNCT), bounds) / np.diff(bounds)
    features = {
        "1": np.ones(len(text)),
        "earliness": earliness,
        "first": (whole & (earliness == 1)) * 1.0,
        "conclusion": earliness * (opening > tokens.text_bounds[text]),
        "log length": np.log(lengths),
        "adverbs and punctuation": asides,
    }
    word = np.flatnonzero(tokens.tag != Tag.PUNCT)
    sentence, rarity = owners(bounds)[word], reading.rarity[mentions.term[assignment.mention]]
    words = sentence, tokens.stems()[word], earliness[sentence] * (tokens.tag[word] <= Tag.VERB)
    chains = mentions.sentence[assignment.mention], assignment.chain, rarity
    return Evidence(
        lengths, features, {"words": _items(*words, text, lengths), "chains": _items(*chains, text, lengths)}
    )


def _opens_conclusion(tokens: Tokens, whole: Bools) -> Bools:
    """Return whether each sentence is a heading with that word, or starts as "In conclusion," does."""
    named = np.array([_CONCLUSION.match(form.lower()) is not None for form in tokens.forms], bool)
    token, bounds = np.flatnonzero(named[tokens.form]), tokens.sentence_bounds
    sentence = bounds.searchsorted(token, "right") - 1
    last = token + 1 == bounds[sentence + 1]
    leading = (token - bounds[sentence] < 2) & (np.append(tokens.tag, Tag.PUNCT)[token + 1] == Tag.PUNCT)
    return np.isin(np.arange(len(whole)), sentence[leading | (last & ~whole[sentence])])


def _items(sentence: Ints, item: Ints, weight: Floats, text: Ints, lengths: Ints) -> Items:
    """Value each item at the root of its weight in the text's other sentences, per word of its own."""
    count = np.int64(item.max(initial=0) + 1)
    _, kept = np.unique(sentence * count + item, return_index=True)
    sentence, weight, own = sentence[kept], weight[kept], text[sentence[kept]]
    item = np.unique_inverse(own * count + item[kept]).inverse_indices
    elsewhere = np.maximum(np.bincount(item, weight)[item] - weight, 0) * (weight > 0)
    density = np.sqrt(elsewhere) / (lengths[sentence] + _LENGTH_SMOOTHING)
    densest = np.zeros(text.max(initial=0) + 1)
    np.maximum.at(densest, text, np.bincount(sentence, density, len(text)))
    return Items(sentence, item, density / np.where(densest > 0, densest, 1)[own])


def _passage_topics(reading: Reading, text: Ints) -> Floats:
    """Return the topic vector of each sentence with its neighbours. One sentence alone says too little."""
    own = reading.sentence_topics
    around = own.copy()
    for distance in range(1, _NEIGHBORS + 1):
        together = (text[distance:] == text[:-distance])[:, None]
        around[distance:] += own[:-distance] * together
        around[:-distance] += own[distance:] * together
    return unit_rows(around)


def _lengths(reading: Reading, text: Ints) -> Ints:
    """Count each sentence's words as a word processor does: between spaces, where the language has them."""
    if reading.language in UNSPACED:
        counts = run_sums(reading.tokens.tag != Tag.PUNCT, reading.tokens.sentence_bounds)
    else:
        places = zip(text.tolist(), *reading.tokens.sentence_spans.T.tolist(), strict=True)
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
        self._completeness = np.minimum(text.lengths / FRAGMENT, 1)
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
        return np.minimum(salience, salience * self._completeness)
