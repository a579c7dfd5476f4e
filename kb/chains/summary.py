"""Extractive summaries: the sentences that carry the strongest chains, each chain and word counted once.

Each choice fades the chains and words that it covers, so the next one turns to another topic.
"""

from typing import NamedTuple

import numpy as np

from kb.chains.records import Sentence
from kb.chains.worth import Shares, Worth
from kb.util.arrays import Bools, Floats

DEFAULT_SENTENCES = 3

FADE = 0.5
"""What is left of a chain or a word after each sentence that covers it."""
NEW_TOPIC, SAME_TOPIC = 0.25, 0.3
"""The gain for being on no chosen sentence's topic, and the cosine from which there is none."""
REPEAT = 0.9
"""A sentence is never chosen when an earlier choice has this share of its words."""
LENGTH_POWER = 0.3
"""How far the next choice leans from the densest sentence (0) to the fullest (1)."""

_OPENINGS = 6
_TIGHT = 200
"""Up to this many words it matters how sentences fit the limit, so several first choices are tried."""


class _Draft(NamedTuple):
    chosen: list[int]
    value: float
    room: float


def summarize(text: Worth, sentences: int | None, words: int | None) -> list[Sentence]:
    """Return at most so many sentences and words, in text order.

    Where no sentence is short enough, the best one is returned whole.
    """
    selector = _Selector(text)
    count = sentences or (len(text.spans) if words else DEFAULT_SENTENCES)
    limit = words or int(text.lengths.sum())
    openings = selector.openings(limit)[: _OPENINGS if words and words <= _TIGHT else 1]
    drafts = [selector.draft(opening, count, limit) for opening in openings]
    # As F1 would judge it, against an abstract as long as the limit.
    best = max(drafts, key=lambda draft: draft.value / (2 * limit - draft.room), default=None)
    spans = text.spans[sorted(best.chosen if best else selector.openings(np.inf)[:1])].tolist()
    return [Sentence(text.text[start:end], start, end) for start, end in spans]


class _Selector:
    def __init__(self, text: Worth) -> None:
        self._text = text
        words, chains = text.words, text.chains
        self._all = Shares(
            np.concatenate([words.sentence, chains.sentence]),
            np.concatenate([words.item, chains.item + len(words.item)]),
            np.concatenate([words.worth, chains.worth]),
        )
        self._sizes = np.bincount(words.sentence, minlength=len(text.lengths))
        self._fullness = text.lengths**LENGTH_POWER
        self._opening = self._worth(self._all.worth, 0)

    def openings(self, room: float) -> list[int]:
        """Return the sentences that fit, the best first."""
        free = np.flatnonzero((self._sizes > 0) & (self._text.lengths <= room))
        best: list[int] = free[(-self._opening * self._fullness)[free].argsort(kind="stable")].tolist()
        return best

    def draft(self, choice: int, count: int, room: int) -> _Draft:
        """Go on from a first choice, taking the best sentence that still fits and repeats no chosen one."""
        text, chosen, value = self._text, [], 0.0
        worth, shares, free = self._opening, self._all.worth, self._sizes > 0
        novelty = text.topics.any(axis=1).astype(float)
        while free[choice]:
            chosen.append(choice)
            value += worth[choice] * text.lengths[choice]
            room -= text.lengths[choice]
            if len(chosen) == count:
                break
            covered = self._covered(choice)
            repeated = np.bincount(text.words.sentence, covered[: len(text.words.item)], len(free))
            free = free & (repeated < REPEAT * self._sizes) & (text.lengths <= room)
            shares = np.where(covered, FADE * shares, shares)
            novelty = np.minimum(np.maximum(1 - text.topics @ text.topics[choice] / SAME_TOPIC, 0), novelty)
            worth = self._worth(shares, NEW_TOPIC * novelty)
            choice = int(np.where(free, worth * self._fullness, -np.inf).argmax())
        return _Draft(chosen, value, room)

    def _covered(self, choice: int) -> Bools:
        """Return, for each share, whether this sentence has its item."""
        items = np.zeros(len(self._all.item), bool)
        items[self._all.item[self._all.sentence == choice]] = True
        return items[self._all.item]

    def _worth(self, shares: Floats, bonus: Floats | float) -> Floats:
        worth: Floats = self._text.prior + bonus + np.bincount(self._all.sentence, shares, len(self._sizes))
        return np.minimum(worth, worth * self._text.wholeness)
