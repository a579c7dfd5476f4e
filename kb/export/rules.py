"""Choose the terms that can stand for each other in a search, and rank them by how sure that is.

Nearness in the taxonomy is never enough: "increase" is next to "decrease", and "iPod" to "iTunes".
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from kb.language.folding import fold
from kb.language.grammar import grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.review.merge_candidates import acronym_candidates
from kb.review.stored import distinct_spellings, units_by_spelling
from kb.taxonomy.model import Units
from kb.terms.acronyms import initials, letters_of
from kb.terms.vocabulary import Form

_SHORTEST_SAFE_ACRONYM = 3
"""A searcher who types two letters may well mean something that the corpus does not."""
_RARE_DOCUMENTS = 5
"""So may one who types three, if the term is in fewer documents than this."""
_FEWEST_INITIALS = 3
_SPELLED_OUT_USE = 0.6
"""The similarity that an acronym needs with a long form, where no definition joined them."""
_SAME_USE = 0.75
"""The similarity that two word orders need, since a house of cards is no card house."""


class Ground(IntEnum):
    """Why a rule holds, the surest first."""

    REVIEW = 0
    VARIANT = 1
    SHORT_ACRONYM = 2
    WORD_ORDER = 3
    INITIALS = 4


class Rule(NamedTuple):
    """A search for any of `terms` should find them all, and the `additions`."""

    terms: list[str]
    additions: list[str]
    """These lead nowhere themselves."""
    ground: Ground
    support: int
    """How often the rarer side occurs."""


def choose_rules(units: Units, language: str) -> list[Rule]:
    """Return the rules, by their ground and then by their support."""
    rows = zip(units.names, units.forms, units.document_frequency.tolist(), strict=True)
    variants = filter(None, (_variant_rule(*unit, language) for unit in rows))
    rules = [*variants, *_word_order_rules(units, language), *_initials_rules(units, language)]
    rules = [rule for rule in rules if rule.terms and len(rule.terms) + len(rule.additions) > 1]
    return sorted(rules, key=lambda rule: (rule.ground, -rule.support, rule.terms))


def _variant_rule(name: str, forms: list[Form], documents: int, language: str) -> Rule | None:
    """Return the rule for a unit with acronyms, other spellings or merged terms. Inflections make none."""
    others = [form for form in forms if form.kind != "inflection"]
    if not others:
        return None
    frequency = sum(form.frequency for form in others)
    support = min(frequency, sum(form.frequency for form in forms) - frequency)
    safe = _SHORTEST_SAFE_ACRONYM + (documents < _RARE_DOCUMENTS)
    short = {
        fold(form.text)
        for form in others
        if form.kind == "acronym" and len(letters_of(form.text) or form.text) < safe
    }
    texts = _searchable([name, *_in_one_degree(forms, language)])
    reviewed = any(form.kind == "merged" for form in others)
    ground = Ground.REVIEW if reviewed else Ground.SHORT_ACRONYM if short else Ground.VARIANT
    return Rule(
        [text for text in texts if fold(text) not in short],
        [text for text in texts if fold(text) in short],
        ground,
        support,
    )


def _in_one_degree(forms: list[Form], language: str) -> Iterator[str]:
    """Yield the forms but for "higher cost" beside "high cost", unless modifiers agree with nouns."""
    lemma, agrees = dictionary_of(language).lemma, grammar_of(language).agreement
    usual: dict[str, str] = {}
    for form in forms:
        modifiers = [word.removesuffix("s") for word in fold(form.text).replace("-", " ").split()[:-1]]
        same = [usual.setdefault(lemma(word) or word, word) == word for word in modifiers]
        if all(same) or agrees or form.kind == "merged":
            yield form.text


def _word_order_rules(units: Units, language: str) -> Iterator[Rule]:
    """Yield "expression of genes" with "gene expression", where both are units and are used alike."""
    grammar = grammar_of(language)
    unit_of = units_by_spelling(units)
    for unit, name in enumerate(units.names if grammar.head_last else ()):
        words = fold(name).split()
        links = [place for place, word in enumerate(words) if word in grammar.links]
        if len(links) != 1:
            continue
        head, modifier = " ".join(words[: links[0]]), " ".join(words[links[0] + 1 :])
        lemma = fold(units.names[unit_of[modifier]]) if modifier in unit_of else modifier
        other = unit_of.get(f"{modifier} {head}", unit_of.get(f"{lemma} {head}", unit))
        if other != unit and units.vectors[unit] @ units.vectors[other] >= _SAME_USE:
            support = int(min(units.frequency[unit], units.frequency[other]))
            yield Rule(_searchable([units.names[other], name]), [], Ground.WORD_ORDER, support)


def _initials_rules(units: Units, language: str) -> Iterator[Rule]:
    """Yield "sodium dodecyl sulfate" with "SDS", where both are units and every word gives its initial."""
    links = grammar_of(language).links
    for short, long, _, cosine in acronym_candidates(units, language):
        acronym, words = units.names[short], tuple(units.names[long].split())
        pieces = [word for word in units.names[long].replace("-", " ").split() if word not in links]
        given = initials(letters_of(acronym), words, tuple(word in links for word in words))
        if cosine >= _SPELLED_OUT_USE and given >= max(len(pieces), _FEWEST_INITIALS):
            support = int(min(units.frequency[short], units.frequency[long]))
            yield Rule([units.names[long], acronym], [], Ground.INITIALS, support)


def _searchable(texts: Iterable[str]) -> list[str]:
    """Return the distinct texts with a letter or a digit. Analysis would leave nothing of any other."""
    return distinct_spellings(text for text in texts if any(c.isalpha() or c.isdecimal() for c in text))
