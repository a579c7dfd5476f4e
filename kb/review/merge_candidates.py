"""Pairs of terms that may be one, which a build keeps apart because only a person can tell.

Being used alike is never enough, since opposites are too. The two must also be written alike.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from kb.language.folding import fold
from kb.language.grammar import grammar_of
from kb.review.rows import rows_of
from kb.taxonomy.model import Taxonomy, Units
from kb.terms.acronyms import initials, letters_of

_LEAST_COSINE = 0.5
_SHORT_NAME_COSINE = 0.7
_SPELLING_RATIO = 88
_STEM = 6
_SPELLING, _SHORT_NAME = "nearly the same spelling", "the end of a name"
_CODES = re.compile(r"\d+|\b[ivx]{1,4}\b|\b\w\b|[α-ω+]|alpha|beta|gamma|delta")
"""What tells IL-2 from IL-4, type I from type II, and hepatitis B from hepatitis C."""


class Candidate(NamedTuple):
    unit: int
    into: int
    reason: str
    cosine: float

    @property
    def score(self) -> float:
        """The cosine, halved for the reasons that often mislead."""
        return self.cosine / (2 if self.reason in (_SPELLING, _SHORT_NAME) else 1)


def merge_candidates(taxonomy: Taxonomy, language: str) -> list[Candidate]:
    """Return at most one candidate for each unit. The short form, or else the rarer term, goes."""
    best: dict[int, Candidate] = {}
    found = [*acronym_candidates(taxonomy.units, language), *_variants(taxonomy, language)]
    for candidate in sorted(found, key=lambda each: -each.score):
        if candidate.into not in best or best[candidate.into].into != candidate.unit:
            best.setdefault(candidate.unit, candidate)
    return list(best.values())


def acronym_candidates(units: Units, language: str) -> Iterator[Candidate]:
    """Yield each acronym with the nearest term that spells it out, as *rheumatoid arthritis* does *RA*."""
    links = grammar_of(language).links
    by_initial = defaultdict(list)
    for unit, name in enumerate(units.names):
        if not letters_of(name):
            by_initial[fold(name)[:1]].append(unit)
    vectors = {initial: units.vectors[own] for initial, own in by_initial.items()}
    for unit, name in enumerate(units.names):
        if not (letters := letters_of(name)) or letters[0] not in vectors:
            continue
        cosines = vectors[letters[0]] @ units.vectors[unit]
        near = np.flatnonzero(cosines >= _LEAST_COSINE)
        for place in near[np.argsort(-cosines[near])].tolist():
            other = by_initial[letters[0]][place]
            words = tuple(units.names[other].split())
            spelled_out = len(units.names[other]) >= 2 * len(letters) and not _holds(units.names[other], name)
            if spelled_out and initials(letters, words, tuple(word in links for word in words)):
                yield Candidate(unit, other, "its acronym", float(cosines[place]))
                break


def _holds(term: str, acronym: str) -> bool:
    """Tell whether a term has the acronym in it, as *HEPES-buffered saline* has."""
    return bool(re.search(rf"\b{re.escape(acronym.removesuffix('s'))}s?\b", term, re.IGNORECASE))


def _variants(taxonomy: Taxonomy, language: str) -> Iterator[Candidate]:
    units, links = taxonomy.units, grammar_of(language).links
    keys = [fold(name).replace("-", " ") for name in units.names]
    words = [[word for word in key.split() if word not in links] for key in keys]
    pairs = {(min(a, b), max(a, b)) for a, row in enumerate(rows_of(taxonomy.neighbors)) for b in row}
    for pair in sorted(pairs):
        into, unit = sorted(pair, key=lambda each: -units.frequency[each])
        cosine = float(units.vectors[unit] @ units.vectors[into])
        if cosine < _LEAST_COSINE or _CODES.findall(keys[unit]) != _CODES.findall(keys[into]):
            continue
        short, long = sorted(pair, key=lambda each: len(words[each]))
        are_names = units.is_name[list(pair)].all()
        if reason := _likeness(words[unit], words[into]):
            yield Candidate(unit, into, reason, cosine)
        elif are_names and cosine >= _SHORT_NAME_COSINE and words[long][1:] == words[short]:
            yield Candidate(short, long, _SHORT_NAME, cosine)


def _likeness(first: list[str], second: list[str]) -> str | None:
    one, other = ([word.removesuffix("s") for word in words] for words in (first, second))
    if sorted(one) == sorted(other):
        return "the same words"
    if (
        len(one) == len(other) > 1
        and one[-1] == other[-1]
        and all(a[:_STEM] == b[:_STEM] for a, b in zip(one, other, strict=True))
    ):
        return "the same stems"
    differing = [
        "".join(word for word in own if word not in rest) for own, rest in ((one, other), (other, one))
    ]
    if differing[0][:1] == differing[1][:1] and fuzz.ratio(*differing) >= _SPELLING_RATIO:
        return _SPELLING
    return None
