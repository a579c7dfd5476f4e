"""Make one unit of those that are spellings of one term, or a term and its acronym."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from kb.language.lemma_dictionary import dictionary_of
from kb.terms.selection import USUAL, Unit, join_units, rank
from kb.terms.vocabulary import Form, FormKind, with_name
from kb.util.arrays import Bools

_JOINT = re.compile(r"(?<=\D) | (?=\D)")
"""A gap between digits is no joint: 1-2 is not 12."""
_SHORTEST_CLOSED, _SHORTEST_CODE = 5, 3
"""Shorter ones meet by chance: t-PA and TPA, co-op and coop, n-3 and N3."""
_GREEK_NAMES = str.maketrans(
    {
        "α": "alpha",
        "β": "beta",
        "γ": "gamma",
        "δ": "delta",
        "ε": "epsilon",
        "ζ": "zeta",
        "η": "eta",
        "θ": "theta",
    }
    | {"ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "σ": "sigma", "τ": "tau", "ω": "omega"}
)
_LOOKALIKES = {"a": "α", "b": "β", "g": "γ", "k": "κ"}
_GREEK_LOOKALIKE = re.compile(r"(?<=[A-Z]{2}-)[abgk](?![a-z])|(?<=[A-Z])k(?=B)")
"""A Latin letter typed for a Greek one: TNF-a, NFkB."""
_SPECIES = re.compile(r"([A-Z])(\.|[a-z]{3,}) ([a-z]{3,})")
_PREFIX_HYPHEN = re.compile(r"[a-z]{2}-[^aeiou]")
"""Where no vowels meet, a hyphen after a prefix may be there to tell re-creation from recreation."""


@dataclass(frozen=True)
class Variants:
    """What a corpus shows of the ways to write one term."""

    language: str
    respellings: Mapping[str, str]
    acronyms: Mapping[int, list[int]]
    """For the item of each acronym, the items of its long forms."""

    def rare(self, candidates: Bools, lemmas: list[str], common: Iterable[str]) -> Bools:
        """Return which candidates, too rare to be units alone, may be variants of the common spellings."""
        known = {*map(_closed, common), *self.respellings, *self.respellings.values()}
        nouns = [n for n in np.flatnonzero(candidates[: len(lemmas)]).tolist() if _closed(lemmas[n]) in known]
        defined = [item for acronym, long_forms in self.acronyms.items() for item in (acronym, *long_forms)]
        rare = np.zeros(len(candidates), bool)
        rare[nouns + defined] = True
        return rare

    def join(self, units: list[Unit]) -> list[Unit]:
        """Return the units with their variants joined, in no particular order."""
        first: dict[str, int] = {}
        links = [(n, first.setdefault(key, n)) for n, unit in enumerate(units) for key in self._keys(unit)]
        units = [_joined(group, []) for group in _groups(units, links + _species(units))]

        place = {item: n for n, unit in enumerate(units) for item in unit.items}
        pairs = [(acronym, item) for acronym, items in self.acronyms.items() for item in items]
        links = [
            (place[acronym], place[item]) for acronym, item in pairs if acronym in place and item in place
        ]
        short = {units[acronym].name for acronym, long_form in links if acronym != long_form}
        return [
            _joined([u for u in group if u.name not in short], [u for u in group if u.name in short])
            for group in _groups(units, links)
        ]

    def _keys(self, unit: Unit) -> set[str]:
        """Return what a unit has in common with its other spellings."""
        keys = set()
        for text in {unit.name, unit.forms[0].text}:
            keys.add(text.lower().replace("-", " "))
            words = _spelled_out(text).replace("-", " ").split()
            spaced = " ".join([self.respellings.get(word, word) for word in words])
            keys.add(spaced)
            if len(words) > 1 and self._may_close(text, closed := _JOINT.sub("", spaced)):
                keys.add(self.respellings.get(closed, closed))
        return keys

    def _may_close(self, text: str, closed: str) -> bool:
        """Return whether a term written as one word is the same term. Whitehouse is not the White House."""
        if " " in text and text.istitle() and text.replace(" ", "").isalpha():
            return False
        if _PREFIX_HYPHEN.match(text) and dictionary_of(self.language).lemma(closed):
            return False
        return len(closed) >= (_SHORTEST_CLOSED if closed.isalpha() else _SHORTEST_CODE)


def _species(units: list[Unit]) -> list[tuple[int, int]]:
    """Link each abbreviated species to its full name, if only one genus fits: E. coli, Escherichia coli."""
    full, short = defaultdict(list), {}
    for number, unit in enumerate(units):
        if match := _SPECIES.fullmatch(unit.name):
            initial, rest_of_genus, species = match.groups()
            if rest_of_genus == ".":
                short[initial, species] = number
            else:
                full[initial, species].append(number)
    return [(number, full[key][0]) for key, number in short.items() if len(full[key]) == 1]


def _closed(text: str) -> str:
    return _spelled_out(text).replace("-", "").replace(" ", "")


def _spelled_out(text: str) -> str:
    """Return a term in lower case, with the names of its Greek letters: NF-κB and NF-kB give "nf-kappab"."""
    return _GREEK_LOOKALIKE.sub(lambda letter: _LOOKALIKES[letter[0]], text).lower().translate(_GREEK_NAMES)


def _groups(units: list[Unit], links: list[tuple[int, int]]) -> list[list[Unit]]:
    rows, columns = np.array(links, np.intp).reshape(-1, 2).T
    graph = coo_array((np.ones(len(rows)), (rows, columns)), shape=(len(units), len(units)))
    count, group = connected_components(graph, directed=False)
    groups: list[list[Unit]] = [[] for _ in range(count)]
    for unit, place in zip(units, group.tolist(), strict=True):
        groups[place].append(unit)
    return groups


def _joined(spellings: list[Unit], acronyms: list[Unit]) -> Unit:
    """Return one unit, named by the keep list, or by the commonest spelling if that is in real use."""
    units = [*spellings, *acronyms]
    if len(units) == 1:
        return units[0]
    total = sum(unit.frequency for unit in units)
    main = min(spellings or acronyms, key=rank)
    usual = sum(unit.frequency for unit in spellings) >= USUAL * total
    best = min(units, key=rank)
    forms = [form for unit in spellings for form in (unit.forms if unit is main else _as(unit, "spelling"))]
    forms += [form for unit in acronyms for form in _as(unit, "acronym")]
    named_by = main if usual and main.kept >= best.kept else best
    return join_units(units, named_by._replace(is_name=main.is_name), forms)


def _as(unit: Unit, kind: FormKind) -> list[Form]:
    return [form._replace(kind=kind) for form in with_name(unit.name, unit.forms)]
