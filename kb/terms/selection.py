"""Choose which nouns and compounds are units, and number the words of the vocabulary."""

import re
from typing import NamedTuple

import numpy as np

from kb.language.grammar import Grammar
from kb.terms.naming import Spelling, cased_like, name_unit
from kb.terms.vocabulary import Form, Vocabulary
from kb.terms.wordlist import Wordlist
from kb.util.arrays import Bools, Ints

MOST_UNITS = 200_000
_STEPS = (3_000, 60_000, 400_000, 3_000_000)
_NOUN_SHARE = 0.3
_FREQUENT = 30
_FREQUENT_NOUN_SHARE = 0.1
"""A word that is tagged as a noun more rarely than these shares owes it to the tagger's errors."""
_CODE = re.compile(r"\d{3}")
_CODE_FREQUENCY = 5
"""SHA-256 and ticket PROJ-256 look alike, so such a word must recur even in a small corpus."""


class Unit(NamedTuple):
    """A unit, and the items that it stands for."""

    name: str
    forms: list[Form]
    items: list[int]
    frequency: int
    wished: bool
    """Whether it is a must-have term."""


def minimum_frequency(tokens: int) -> int:
    """Return how often a unit must occur in a corpus of this many tokens.

    >>> [minimum_frequency(tokens) for tokens in (50, 10_000, 100_000, 1_000_000, 100_000_000)]
    [1, 2, 3, 4, 5]
    """
    return 1 + sum(tokens > step for step in _STEPS)


def nominal_items(frequency: Ints, wordlist: Wordlist, minimum: int) -> Bools:
    """Return which items are compounds or true nouns, and frequent enough."""
    nominal = np.arange(len(frequency)) >= 2 * len(wordlist.lemmas)
    least_share = np.where(frequency[wordlist.noun] >= _FREQUENT, _FREQUENT_NOUN_SHARE, _NOUN_SHARE)
    nominal[wordlist.noun[(wordlist.noun_share >= least_share) & ~wordlist.idle]] = True
    return nominal & (frequency >= minimum)


def name_units(
    spellings: dict[int, list[Spelling]], kept: dict[int, str], lemmas: list[str], grammar: Grammar
) -> list[Unit]:
    """Return the items that may be units, with their names. `kept` has the must-have terms."""
    units = []
    for items in _same_spelling(spellings):
        written = [spelling for item in items for spelling in spellings[item]]
        name, forms = name_unit(written, lemmas[items[0]] if items[0] < len(lemmas) else None, grammar)
        frequency = sum(form.frequency for form in forms)
        if typed := [kept[item] for item in items if item in kept]:
            if typed[0] not in [form.text.lower() for form in forms]:
                name = cased_like(typed[0], name)
        elif grammar.is_empty(name) or (frequency < _CODE_FREQUENCY and _CODE.search(name)):
            continue
        units.append(Unit(name, forms, items, frequency, bool(typed)))
    return units


def choose_units(units: list[Unit], minimum: int) -> list[Unit]:
    """Return the units that a base keeps, the most frequent first."""
    units = [unit for unit in units if unit.frequency >= minimum or unit.wished]
    units.sort(key=lambda unit: (-unit.frequency, unit.name))
    return units[:MOST_UNITS] + [unit for unit in units[MOST_UNITS:] if unit.wished]


def _same_spelling(spellings: dict[int, list[Spelling]]) -> list[list[int]]:
    """Group the items that share a spelling, as do 中央 + 银行 and 中央银行 where words have no spaces."""
    groups = {item: [item] for item in spellings}
    owner: dict[str, int] = {}
    for item, written in spellings.items():
        for spelling in written:
            group = groups[owner.setdefault(spelling.text.lower(), item)]
            if group is not groups[item]:
                joined = sorted(group + groups[item])
                groups.update(dict.fromkeys(joined, joined))
    return [group for item, group in groups.items() if group[0] == item]


def number_words(
    units: list[Unit], frequency: Ints, lemmas: list[str], minimum: int
) -> tuple[Vocabulary, Ints]:
    """Return the vocabulary, and each item's word in it or -1, with a last -1 for no item."""
    items = [item for unit in units for item in unit.items]
    left = frequency.copy()
    left[items] = 0
    left = left[: len(lemmas)] + left[len(lemmas) : 2 * len(lemmas)]
    contexts = np.flatnonzero(left >= min(minimum, 2)).tolist()
    contexts.sort(key=lambda lemma: (-left[lemma], lemmas[lemma]))

    word = np.full(len(frequency) + 1, -1, np.int32)
    word[contexts] = word[np.array(contexts, np.intp) + len(lemmas)] = len(units) + np.arange(len(contexts))
    word[items] = [place for place, unit in enumerate(units) for _ in unit.items]
    vocabulary = Vocabulary(
        [unit.name for unit in units],
        [unit.forms for unit in units],
        np.array([unit.frequency for unit in units]),
        [lemmas[lemma] for lemma in contexts],
    )
    return vocabulary, word
