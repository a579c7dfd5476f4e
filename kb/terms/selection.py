"""Choose which nouns and compounds are units, and name each from the ways in which it is written."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kb.language.folding import cased_like
from kb.language.frequencies import RARE, general_language
from kb.language.grammar import Grammar
from kb.language.inflection import GERMAN_ARTICLES, german_nominative, russian_nominative
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokens import Tag
from kb.terms.corpus import Corpus
from kb.terms.segmentation import Spelling
from kb.terms.vocabulary import Form
from kb.terms.wordlist import Wordlist
from kb.util.arrays import Bools, Ints

MOST_UNITS = 200_000
_NOUN_SHARE = 0.3
_FREQUENT = 30
_FREQUENT_NOUN_SHARE = 0.1
"""A word that is tagged as a noun more rarely than these shares owes it to the tagger's errors."""
_WHOLE_SHARE = 0.25
"""A rare name or unlisted word that is whole more seldom is a fragment: "Paolo", "coli", "anti-rabbit"."""
_SHORTEST_SPECIALISED = 5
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
    is_name: bool
    whole: int
    """How often it is no mere part of a longer name, and modifies no noun."""


def nominal_items(frequency: Ints, wordlist: Wordlist, minimum: int) -> Bools:
    """Return which items are compounds or true nouns, and frequent enough."""
    nominal = np.arange(len(frequency)) >= 2 * len(wordlist.lemmas)
    least_share = np.where(frequency[wordlist.noun] >= _FREQUENT, _FREQUENT_NOUN_SHARE, _NOUN_SHARE)
    nominal[wordlist.noun[(wordlist.noun_share >= least_share) & ~wordlist.excluded]] = True
    return nominal & (frequency >= minimum)


def specialised_words(frequency: Ints, corpus: Corpus) -> Bools:
    """Return which items need not recur: in a small corpus, nouns that general language hardly uses."""
    lemmas, general = corpus.wordlist.lemmas, general_language(corpus.language)
    specialised = np.zeros(len(frequency), bool)
    has_tagger = any((part.tokens.tag == Tag.VERB).any() for part in corpus)
    if corpus.minimum == 2 and general.words and has_tagger:
        nouns = np.flatnonzero(nominal_items(frequency, corpus.wordlist, 1)[: len(lemmas)])
        words = [lemmas[noun] for noun in nouns.tolist()]
        plain = np.array(
            [len(word) >= _SHORTEST_SPECIALISED and word.replace("-", "").isalpha() for word in words], bool
        )
        specialised[nouns] = plain & (general.frequencies(general.respell(words)) <= RARE)
    return specialised


def name_units(spellings: dict[int, list[Spelling]], kept: dict[int, str], corpus: Corpus) -> list[Unit]:
    """Return the items that may be units, with their names. `kept` spells the keep list's items."""
    units, lemmas, grammar = [], corpus.wordlist.lemmas, corpus.grammar
    for items in _sharing({item: [each.text for each in own] for item, own in spellings.items()}):
        written = [spelling for item in items for spelling in spellings[item]]
        name, forms, is_name = name_unit(
            written, lemmas[items[0]] if items[0] < len(lemmas) else None, grammar
        )
        frequency = sum(form.frequency for form in forms)
        if typed := [kept[item] for item in items if item in kept]:
            if typed[0] not in [form.text.lower() for form in forms]:
                name = cased_like(typed[0], name)
        elif grammar.is_empty(name) or (frequency < _CODE_FREQUENCY and _CODE.search(name)):
            continue
        units.append(
            Unit(name, forms, items, frequency, bool(typed), is_name, sum(each.whole for each in written))
        )
    return _in_nominative(units, corpus)


def _in_nominative(units: list[Unit], corpus: Corpus) -> list[Unit]:
    """Return the units with German and Russian names and compounds in their dictionary forms."""
    if corpus.language == "de":
        genders = corpus.genders(GERMAN_ARTICLES)
        names = [german_nominative(unit.name, genders) for unit in units]
    elif corpus.language == "ru":
        names = [
            " ".join(map(cased_like, russian_nominative(unit.name, unit.is_name).split(), unit.name.split()))
            if unit.is_name or " " in unit.name
            else unit.name
            for unit in units
        ]
    else:
        return units
    units = [unit if unit.kept else unit._replace(name=name) for unit, name in zip(units, names, strict=True)]
    joined = []
    for group in _sharing(
        {n: [unit.name, *(form.text for form in unit.forms)] for n, unit in enumerate(units)}
    ):
        cases = [units[n] for n in group]
        joined.append(
            join_units(cases, min(cases, key=rank), [form for unit in cases for form in unit.forms])
        )
    return joined


def rank(unit: Unit) -> tuple[bool, int, str]:
    """Return a key that puts first the unit that should name several."""
    return not unit.kept, -unit.frequency, unit.name


def join_units(units: list[Unit], named_by: Unit, forms: list[Form]) -> Unit:
    """Return one unit that stands for several."""
    return named_by._replace(
        forms=sorted(forms, key=lambda form: (-form.frequency, form.text)),
        items=[item for unit in units for item in unit.items],
        frequency=sum(unit.frequency for unit in units),
        kept=any(unit.kept for unit in units),
        whole=sum(unit.whole for unit in units),
    )


def choose_units(units: list[Unit], specialised: Bools, corpus: Corpus) -> list[Unit]:
    """Return the units that a base keeps, the most frequent first."""
    listed = dictionary_of(corpus.language).entries

    def is_term(unit: Unit) -> bool:
        if unit.frequency < corpus.minimum and (unit.is_name or not specialised[unit.items[0]]):
            return False
        if not unit.is_name and unit.name in listed and "-" not in unit.name:
            return True
        needed = 1 if " " in unit.name and not unit.is_name else _WHOLE_SHARE * unit.frequency
        return unit.whole >= min(corpus.minimum - 1, needed)

    units = [unit for unit in units if unit.kept or is_term(unit)]
    units.sort(key=lambda unit: (-unit.frequency, unit.name))
    return units[:MOST_UNITS] + [unit for unit in units[MOST_UNITS:] if unit.kept]


def _sharing(spellings: dict[int, list[str]]) -> list[list[int]]:
    """Group the items that share a spelling, as do 中央 + 银行 and 中央银行 where words have no spaces."""
    groups = {item: [item] for item in spellings}
    owner: dict[str, int] = {}
    for item, written in spellings.items():
        for text in written:
            group = groups[owner.setdefault(text.lower(), item)]
            if group is not groups[item]:
                joined = sorted(group + groups[item])
                groups.update(dict.fromkeys(joined, joined))
    return [group for item, group in groups.items() if group[0] == item]


def number_words(units: list[Unit], frequency: Ints, corpus: Corpus) -> tuple[list[str], Ints]:
    """Return the context words, and each item's word in the vocabulary or -1, with a last -1 for no item."""
    lemmas, minimum = corpus.wordlist.lemmas, corpus.minimum
    items = [item for unit in units for item in unit.items]
    left = frequency.copy()
    left[items] = 0
    left = left[: len(lemmas)] + left[len(lemmas) : 2 * len(lemmas)]
    contexts = np.flatnonzero(left >= min(minimum, 2)).tolist()
    contexts.sort(key=lambda lemma: (-left[lemma], lemmas[lemma]))

    word = np.full(len(frequency) + 1, -1, np.int32)
    word[contexts] = word[np.array(contexts, np.intp) + len(lemmas)] = len(units) + np.arange(len(contexts))
    word[items] = [place for place, unit in enumerate(units) for _ in unit.items]
    return [lemmas[lemma] for lemma in contexts], word


def name_unit(
    spellings: Sequence[Spelling], lemma: str | None, grammar: Grammar
) -> tuple[str, list[Form], bool]:
    """Return a unit's name, its forms, and whether it is a proper name. `lemma` is None for a compound.

    >>> name_unit([Spelling("Banks", 1, 3, 0, 0, 3), Spelling("banks", 1, 1, 1, 0, 1)], "bank", Grammar("en"))
    ('bank', [Form(text='banks', frequency=4, kind='inflection')], False)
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
    commonest = forms[0].text
    is_name = 2 * sum(each.proper for each in spellings) > total and not commonest.islower()
    if lemma and commonest.removesuffix("s").isupper() and totals[lemma + "s"] >= _HARDLY_EVER * total:
        is_name = False  # An acronym with a plural is a kind of thing: DVDs.
    if is_name and not grammar.name_endings:
        name = commonest  # The Lions are no Lion.
    elif lemma is not None and (
        total < _EVIDENCE or totals[lemma] > _HARDLY_EVER * total or grammar.name_endings
    ):
        cased = (
            written[lemma]
            if lemma in written and written[lemma].case_evidence
            else next(iter(written.values()))
        )
        name = cased_like(lemma, commonest if is_name else cased.text)
    else:
        usual = [form.text for form in forms if form.frequency >= USUAL * total] or [commonest]
        name = min(usual, key=lambda text: (written[text.lower()].inflections, len(text)))
    return name, forms, is_name


def _by_evidence(spelling: Spelling) -> tuple[int, int, str]:
    votes = _LOWER_CASE_VOTES if spelling.text.islower() else 1
    return -votes * spelling.case_evidence, -votes * spelling.frequency, spelling.text


def _plain(text: str, grammar: Grammar) -> str:
    """Return a spelling without the capitals that only its place gave it."""
    if grammar.capital_nouns:
        return cased_like(text.lower(), text[0]) if text.isupper() else text
    return text.lower() if text.isupper() or text[1:].islower() else text
