"""Choose the name of a unit from the ways in which it is written."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kb.language.grammar import Grammar
from kb.terms.vocabulary import Form

USUAL = 0.1
"""A form names its unit only if it has this share of the occurrences: "human rights", not "human right"."""
_EVIDENCE = 20
_HARDLY_EVER = 0.03
"""A noun that occurs that often, and this rarely as its lemma, is named as it occurs: "headquarters"."""
_LOWER_CASE_VOTES = 3
"""Common nouns often take a capital ("the Bank"), and names hardly ever lose theirs."""


class Spelling(NamedTuple):
    """One way of writing a unit, with its case."""

    text: str
    frequency: int
    telling: int
    """How many of those occurrences show its case: not as a common noun that is first, or in a headline."""
    inflections: int
    """How many of its nouns differ from their lemmas."""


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
                spelling if spelling.telling else spelling._replace(text=_plain(spelling.text, grammar))
            )
    forms = [Form(written[key].text, total) for key, total in totals.items()]
    forms.sort(key=lambda form: (-form.frequency, form.text))
    total = totals.total()
    if lemma is not None and (total < _EVIDENCE or totals[lemma] > _HARDLY_EVER * total):
        best = next(iter(written.values()))
        return cased_like(
            lemma, (written[lemma] if lemma in written and written[lemma].telling else best).text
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
    return -votes * spelling.telling, -votes * spelling.frequency, spelling.text


def _plain(text: str, grammar: Grammar) -> str:
    """Return a spelling without the capitals that only its place gave it."""
    if grammar.capital_nouns:
        return cased_like(text.lower(), text[0]) if text.isupper() else text
    return text.lower() if text.isupper() or text[1:].islower() else text
