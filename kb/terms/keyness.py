"""How much more a corpus uses a unit's words than general language does: weirdness (Ahmad et al. 1999).

    weirdness(x) = the share of x in the corpus / the share of x in general language

Keyness is the geometric mean of two. One is that of the unit's most ordinary word, so that "new turbine" is
no better than "new". The other is the mean over its runs of five letters, which credits a rare word for the
domain's stems within it: "binnenachterbeen", "anti-corruption".
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np

from kb.language.frequencies import RARE, general_language
from kb.util.arrays import Floats, Ints, bounds_of
from kb.util.numbering import number

_WORD = re.compile(r"[^\s\-'/.,]+")
_FUNCTION_WORD = 3e-3
"""A word that is this frequent in general language only links the others."""
_RUN = 5


def keyness(names: Sequence[str], frequency: Ints, tokens: int, language: str) -> Floats:
    """Return the keyness of each unit, which is infinite where the language has no list of frequencies."""
    general = general_language(language)
    if not general.words:
        return np.full(len(names), np.inf)
    parts = [_WORD.findall(name) or [name] for name in general.respell(names)]
    parts = [[word for word in own if general.words.get(word, 0) < _FUNCTION_WORD] or own for own in parts]
    words, word = number([each for own in parts for each in own])
    sizes = [len(own) for own in parts]
    share = np.bincount(word, np.repeat(frequency, sizes)) / tokens
    by_word = np.log(share / general.frequencies(words))

    here = _run_shares(zip(words, share.tolist(), strict=True))
    elsewhere = _run_shares(takewhile(lambda entry: entry[1] >= RARE, general.words.items()))
    runs = [_runs(each) for each in words]
    by_run = np.log([here[run] / (elsewhere[run] + RARE) for own in runs for run in own])
    run_counts, starts = np.array([len(own) for own in runs]), bounds_of(sizes)[:-1]
    run_sums = np.add.reduceat(by_run, bounds_of(run_counts)[:-1])
    by_runs = np.add.reduceat(run_sums[word], starts) / np.add.reduceat(run_counts[word], starts)
    score: Floats = np.exp((np.minimum.reduceat(by_word[word], starts) + by_runs) / 2)
    return score


def _runs(word: str) -> list[str]:
    return [word[start : start + _RUN] for start in range(max(len(word) - _RUN, 0) + 1)]


def _run_shares(words: Iterable[tuple[str, float]]) -> defaultdict[str, float]:
    shares = defaultdict[str, float](float)
    for word, share in words:
        for run in _runs(word):
            shares[run] += share
    return shares
