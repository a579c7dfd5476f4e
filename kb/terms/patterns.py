"""The shapes of compound nouns (Daille 1995), as patterns over the roles of tokens.

N is a common noun, P a proper noun, A an adjective, C an adjective with a capital, o a linking
preposition, d an article and & a conjunction. Any other token is in no compound.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum
from functools import cache

import numpy as np

from kb.language.grammar import Grammar
from kb.language.shapes import Casing, Shape, casings, shapes_of
from kb.language.tokens import Tag, Tokens
from kb.terms.spans import Spans
from kb.util.arrays import Bools, Ints

LONGEST_COMPOUND = 5
NAME = "C*P+C*|C?PC?od?C?P+C?"
"""Tony Blair, European Union, Nations Unies, Bank of England."""
COORDINATED = "[PC]*P&P+"
TWO_FULL_NAMES = "[PC]+P&PP+"
NO_APPOSITION = "(?!.*N[AC]*P)"
"""A name after a common noun says who it is ("comedian Chris Rock"), and makes no compound with it."""


class Role(IntEnum):
    """The part that a token can play in a compound. The first four are content words."""

    NOUN = 0
    PROPER = 1
    ADJECTIVE = 2
    CAPITAL_ADJECTIVE = 3
    LINK = 4
    ARTICLE = 5
    CONJUNCTION = 6
    NONE = 7


_BASES = re.compile(r"(?:[35]'?-)?(?:[ACGTU]{3,}|[acgt]{8,})(?:-[35])?")
_SHORTEST_SEQUENCE = 6
"""Shorter runs of bases are sequences only beside one another: ATG TCA."""
_PANEL = re.compile(r"(?:S?\d{1,2}[A-Za-z]?|[A-Z])(?:[-,](?:\d{0,2}[A-Za-z]?))*\.?")
_LETTERS = "NPACod&"
_ROLE_OF_TAG = np.full(len(Tag), Role.NONE, np.int8)
_ROLE_OF_TAG[[Tag.NOUN, Tag.PROPN, Tag.ADJ]] = Role.NOUN, Role.PROPER, Role.ADJECTIVE
_ROLE_OF_TAG[[Tag.ADP, Tag.DET]] = Role.LINK, Role.ARTICLE


def group_pattern(grammar: Grammar) -> str:
    """Return the pattern of a noun with its modifiers."""
    return "[NPAC]*[NP]" if grammar.head_last else "[AC]?[NP]+[AC]{0,2}"


def compound_pattern(grammar: Grammar) -> str:
    """Return the pattern of all that may be a compound: Adj+Noun, Noun+Adj, Noun+Noun, Noun+Prep+Noun."""
    group = group_pattern(grammar)
    return f"{NO_APPOSITION}{group}(od?{group}){{0,2}}|C*P+C|{COORDINATED}"


def unambiguous_pattern(grammar: Grammar) -> str:
    """Return the pattern of what is nearly always a compound, for when there is no corpus to ask."""
    if not grammar.head_last:
        return f"{NAME}|N(oN)?A?"
    return f"{NAME}|[AC]N" if grammar.agreement else f"{NAME}|[AC]?N{{1,3}}"


def roles_of(tokens: Tokens, grammar: Grammar) -> Ints:
    """Return each token's role. Titles, dates and adjectives that go with anything have none."""
    folded = [form.lower().removesuffix(".") for form in tokens.forms]

    def written(words: frozenset[str]) -> Bools:
        return np.array([form in words for form in folded], bool).take(tokens.form)

    def lemmatised(words: frozenset[str]) -> Bools:
        lemmas = np.array([lemma in words for lemma in tokens.lemmas], bool)
        listed: Bools = written(words) | lemmas.take(tokens.lemma)
        return listed

    role = _ROLE_OF_TAG.take(tokens.tag)
    shape = shapes_of(tokens.forms).take(tokens.form)
    casing = casings(shape, tokens.sentence_bounds)
    in_name = (shape == Shape.CAPITAL) & (casing == Casing.MEANINGFUL)
    if not grammar.capital_nouns:
        role[(role == Role.NOUN) & in_name] = Role.PROPER
    in_name |= (casing == Casing.INITIAL) & _next(role == Role.PROPER)
    role[(role == Role.ADJECTIVE) & in_name] = Role.CAPITAL_ADJECTIVE
    particle = written(grammar.particles) & (shape != Shape.UPPER)
    initials = (shape == Shape.UPPER) & (tokens.end - tokens.start == 1)
    role[initials & _previous(role == Role.NOUN) & (role == Role.PROPER)] = Role.NOUN  # vitamin C

    for _ in range(2):  # van der Sar
        role[particle & _next((role == Role.PROPER) & (particle | (shape == Shape.CAPITAL)))] = Role.PROPER

    if grammar.links:
        role[role == Role.LINK] = Role.NONE
        role[written(grammar.links)] = Role.LINK
    role[written(grammar.conjunctions)] = Role.CONJUNCTION
    role[written(grammar.titles)] = Role.NONE
    general = lemmatised(frozenset(map(str.lower, grammar.dates)) | grammar.vague)
    general |= lemmatised(grammar.modifiers) & (tokens.tag == Tag.ADJ)
    general |= lemmatised(grammar.partitives) & _next(role == Role.LINK) & (role == Role.NOUN)
    named = (role == Role.PROPER) | (role == Role.CAPITAL_ADJECTIVE)
    sure = (named & ~general) | (role == Role.CAPITAL_ADJECTIVE)
    in_name = sure | (named & (_next(sure) | _previous(sure)))  # New Year, Theresa May, but not Monday night
    role[general & (role < Role.LINK) & ~in_name] = Role.NONE
    return role


def without_codes(tokens: Tokens, grammar: Grammar) -> Tokens:
    """Return the tokens with references ("Fig. 5C and 3E") and nucleotide sequences tagged as no words."""

    def matching(pattern: re.Pattern[str]) -> Bools:
        return np.array([bool(pattern.fullmatch(form)) for form in tokens.forms], bool).take(tokens.form)

    bases, panel = matching(_BASES), matching(_PANEL)
    code = bases & ((tokens.end - tokens.start >= _SHORTEST_SEQUENCE) | _next(bases) | _previous(bases))
    label = tokens.written_as({form for form in tokens.forms if form.lower().rstrip(".") in grammar.labels})
    continues = panel | (tokens.written_as(grammar.conjunctions | {",", "-", "–"}) & _next(panel))
    run_start = np.maximum.accumulate(np.where(continues, 0, np.arange(len(continues))))
    code |= (label & _next(panel)).take(run_start)
    return replace(tokens, tag=np.where(code & (tokens.tag <= Tag.ADJ), np.int8(Tag.OTHER), tokens.tag))


def _next(marks: Bools) -> Bools:
    return np.concatenate([marks[1:], [False]])[: len(marks)]


def _previous(marks: Bools) -> Bools:
    return np.concatenate([[False], marks])[:-1]


def nominal_spans(role: Ints, sentence_bounds: Ints) -> Iterator[tuple[Spans, Ints]]:
    """Yield, by rising size, the spans from one content word to another, with their codes for `fits`.

    A code is the span's roles, as the digits of a number. A span that ends in the middle of a name,
    and is no name itself, gets the code of no pattern.
    """
    continuing = np.append(role, np.int8(Role.NONE))
    continuing[sentence_bounds] = Role.NONE
    start = np.flatnonzero(role < Role.LINK)
    code = role.take(start).astype(np.intp)
    for size in range(2, LONGEST_COMPOUND + 1):
        last = continuing.take(start + size - 1)
        longer = last < Role.NONE
        start, last = start[longer], last[longer]
        code = code[longer] * len(_LETTERS) + last
        cut = (
            (last == Role.PROPER)
            & (continuing.take(start + size) == Role.PROPER)
            & ~fits("[PC]+", size, code)
        )
        whole = last < Role.LINK
        yield Spans(start[whole], size), np.where(cut, len(_LETTERS) ** size - 1, code)[whole]


def matching_spans(role: Ints, sentence_bounds: Ints, pattern: str) -> list[Spans]:
    """Return the spans that fit a pattern, the longest first."""
    found = nominal_spans(role, sentence_bounds)
    return [spans.where(fits(pattern, spans.size, code)) for spans, code in found][::-1]


def fits(pattern: str, size: int, code: Ints) -> Bools:
    """Return whether spans fit a pattern. The pattern is tried once for each sequence of roles."""
    verdicts = _verdicts(pattern, size)
    verdict = verdicts.take(code)
    if verdict.min(initial=0) < 0:
        for new in np.unique(code[verdict < 0]).tolist():
            letters = "".join(_LETTERS[role] for role in np.unravel_index(new, (len(_LETTERS),) * size))
            verdicts[new] = re.fullmatch(pattern, letters) is not None
        verdict = verdicts.take(code)
    return verdict > 0


@cache
def _verdicts(pattern: str, size: int) -> Ints:
    return np.full(len(_LETTERS) ** size, -1, np.int8)
