"""Choose which nouns and compounds are units, and name each from the ways in which it is written."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.language.grammar import Grammar
from kb.terms.segmentation import Spelling
from kb.terms.vocabulary import Form, Vocabulary
from kb.terms.wordlist import Wordlist
from kb.util.arrays import Bools, Ints

MOST_UNITS = 200_000
_NOUN_SHARE = 0.3
_FREQUENT = 30
_FREQUENT_NOUN_SHARE = 0.1
"""A word that is tagged as a noun more rarely than these shares owes it to the tagger's errors."""
_CODE = re.compile(r"\d{3}")
_CODE_FREQUENCY = 5
"""SHA-256 and ticket PROJ-256 look alike, so such a word must recur even in a small corpus."""
USUAL = 0.1
"""A form names its unit only if it has this share of the occurrences: "human rights", not "human right"."""
_EVIDENCE = 20
_HARDLY_EVER = 0.03
"""A noun that occurs that often, and this rarely as its lemma, is named as it occurs: "headquarters"."""
_LOWER_CASE_VOTES = 3
"""Common nouns often take a capital ("the Bank"), and names hardly ever lose theirs."""


class Unit(NamedTuple):
    """A unit, and the items that it stands for."""

    name: str
    forms: list[Form]
    items: list[int]
    frequency: int
    kept: bool
    """Whether it is on the keep list."""


def nominal_items(frequency: Ints, wordlist: Wordlist, minimum: int) -> Bools:
    """Return which items are compounds or true nouns, and frequent enough."""
    nominal = np.arange(len(frequency)) >= 2 * len(wordlist.lemmas)
    least_share = np.where(frequency[wordlist.noun] >= _FREQUENT, _FREQUENT_NOUN_SHARE, _NOUN_SHARE)
    nominal[wordlist.noun[(wordlist.noun_share >= least_share) & ~wordlist.excluded]] = True
    return nominal & (frequency >= minimum)


def name_units(
    spellings: dict[int, list[Spelling]], kept: dict[int, str], lemmas: list[str], grammar: Grammar
) -> list[Unit]:
    """Return the items that may be units, with their names. `kept` spells the keep list's items."""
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
    units = [unit for unit in units if unit.frequency >= minimum or unit.kept]
    units.sort(key=lambda unit: (-unit.frequency, unit.name))
    return units[:MOST_UNITS] + [unit for unit in units[MOST_UNITS:] if unit.kept]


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


def name_unit(spellings: Sequence[Spelling], lemma: str | None, grammar: Grammar) -> tuple[str, list[Form]]:
    """Return a unit's name and forms. `lemma` is None for a compound.

    >>> name_unit([Spelling("Banks", 3, 0, 1), Spelling("banks", 1, 1, 1)], "bank", Grammar("en"))
    ('bank', [Form(text='banks', frequency=4, kind='inflection')])
    """
    totals = Counter[str]()
    written: dict[str, Spelling] = {}
    for spelling in sorted(spellings, key=_by_evidence):
        key = spelling.text.lower()
        totals[key] += spelling.frequency
        if key not in written:
            written[key] = (
                spelling if spelling.case_evidence else spelling._replace(text=_plain(spelling.text, grammar))
            )
    forms = [Form(written[key].text, total) for key, total in totals.items()]
    forms.sort(key=lambda form: (-form.frequency, form.text))
    total = totals.total()
    if lemma is not None and (total < _EVIDENCE or totals[lemma] > _HARDLY_EVER * total):
        best = next(iter(written.values()))
        return cased_like(
            lemma, (written[lemma] if lemma in written and written[lemma].case_evidence else best).text
        ), forms
    usual = [form.text for form in forms if form.frequency >= USUAL * total] or [forms[0].text]
    return min(usual, key=lambda text: (written[text.lower()].inflections, len(text))), forms


def cased_like(lemma: str, form: str) -> str:
    """Return the lemma with the capitals of one of its forms.

    >>> cased_like("dvd", "DVDs"), cased_like("haus", "Häuser")
    ('DVD', 'Haus')
    """
    if form.lower() == lemma:
        return form
    pairs = zip(lemma, form.ljust(len(lemma)), strict=False)
    cased = "".join(letter.upper() if model.isupper() else letter for letter, model in pairs)
    return cased if cased.lower() == lemma else lemma


def _by_evidence(spelling: Spelling) -> tuple[int, int, str]:
    votes = _LOWER_CASE_VOTES if spelling.text.islower() else 1
    return -votes * spelling.case_evidence, -votes * spelling.frequency, spelling.text


def _plain(text: str, grammar: Grammar) -> str:
    """Return a spelling without the capitals that only its place gave it."""
    if grammar.capital_nouns:
        return cased_like(text.lower(), text[0]) if text.isupper() else text
    return text.lower() if text.isupper() or text[1:].islower() else text
