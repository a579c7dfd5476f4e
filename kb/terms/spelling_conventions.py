"""Learn a corpus's spelling conventions: tumour and tumor, organise and organize, chaîne and chaine.

Thousands of pairs of words differ in one letter, and nearly all are different words. A convention shows
in who keeps it: a text that has "colour" and "behaviour" writes "tumour", but "morning" all the same.
So pairs (a, b) are grouped by their change, each text votes with its other words of that group, and

    contrast = P(a | a or b, the text votes for a) - P(a | a or b, the text votes for b)

is near 1 for two spellings of a word, and near 0 for two words.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.language.grammar import stop_words
from kb.terms.corpus import Corpus
from kb.util.arrays import Floats, Ints
from kb.util.numbering import number
from kb.util.sparse import tally

_SHORTEST_WORD, _LONGEST_WORD = 5, 24
_MOST_WORDS = 100_000
"""Only the most frequent are compared, since near pairs grow faster than the vocabulary."""
_FAMILY_LETTERS = 3
"""Words that begin alike may be one family, which shares a topic, so they have no vote on each other."""
_FAMILIES = 3
_CONTRAST = 0.35
_SIGNIFICANCE = 1.9
"""A change is a convention if its mean contrast, times the root of the evidence, reaches this."""
_MOST_EVIDENCE = 10
"""No pair counts for more texts than this."""
_LEAST_EVIDENCE = 3
_LEAST_OVERLAP = 0.5
"""A pair that shows no contrast of its own needs this share of the rarer word's neighbours in common."""


class _Pair(NamedTuple):
    change: str
    first: str
    second: str


def learn_respellings(corpus: Corpus) -> dict[str, str]:
    """Return, for each lemma that is one convention's spelling of a word, the other convention's."""
    wordlist = corpus.wordlist
    lemma = np.where(wordlist.noun_share >= 0.5, wordlist.noun, wordlist.other)
    frequency = np.bincount(lemma, corpus.frequency)
    recurring = np.flatnonzero(frequency > np.sort(frequency)[:-_MOST_WORDS].max(initial=1)).tolist()
    words = {
        word: n
        for n in recurring
        if (word := wordlist.lemmas[n]).isalpha() and _SHORTEST_WORD <= len(word) <= _LONGEST_WORD
    }
    pairs = _regular(sorted(_near_pairs(set(words) - stop_words(corpus.language))))
    if not pairs:
        return {}
    used, row = number([word for pair in pairs for word in pair[1:]])
    lemmas = [words[word] for word in used]
    texts = corpus.texts(lemma, lemmas)

    change = number([pair.change for pair in pairs])[1]
    family = number([(pair.change, pair.first[:_FAMILY_LETTERS]) for pair in pairs])[1]
    contrast, evidence = _contrasts(texts[row[0::2]], texts[row[1::2]], change, family)
    total = np.maximum(np.bincount(change, evidence), 1)
    mean = np.bincount(change, contrast * evidence) / total
    shown = contrast >= _CONTRAST
    families = np.bincount(change[shown][np.unique(family[shown], return_index=True)[1]], minlength=len(mean))
    convention = (mean >= _CONTRAST) & (mean * np.sqrt(total) >= _SIGNIFICANCE) & (families >= _FAMILIES)
    following = np.flatnonzero(convention[change])
    needed, row = number([words[word] for pair in following.tolist() for word in pairs[pair][1:]])
    beside = corpus.neighbors(lemma, needed)
    sure = (shown & (evidence >= _LEAST_EVIDENCE))[following]
    sure |= _overlap(beside[row[0::2]], beside[row[1::2]]) >= _LEAST_OVERLAP
    return {pairs[pair].first: pairs[pair].second for pair in following[sure].tolist()}


def _near_pairs(words: set[str]) -> Iterator[_Pair]:
    """Yield the words that differ by a letter dropped, changed or swapped with the next.

    The last letter is left alone, since inflections change it, and the first is only ever dropped.
    """
    gapped = defaultdict(list)
    for word, at in ((each, at) for each in words for at in range(len(each) - 1)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        if head + tail in words and not head.endswith(letter):
            yield _Pair(f"{letter}{tail[0]}>{tail[0]}", word, head + tail)
        if head:
            gapped[f"{head} {tail}"].append(word)
            if letter < tail[0] and (swapped := f"{head}{tail[0]}{letter}{tail[1:]}") in words:
                yield _Pair(f"{letter}{tail[0]}>{tail[0]}{letter}", word, swapped)
    for pattern, alike in gapped.items():
        if len(alike) > 1:
            at = pattern.index(" ")
            for first, second in combinations(sorted(alike), 2):
                yield _Pair(f"{first[at]}>{second[at]}", first, second)


def _regular(pairs: list[_Pair]) -> list[_Pair]:
    """Return the pairs whose change recurs in enough families."""
    families = defaultdict(set)
    for pair in pairs:
        families[pair.change].add(pair.first[:_FAMILY_LETTERS])
    return [pair for pair in pairs if len(families[pair.change]) >= _FAMILIES]


def _contrasts(first: csr_array, second: csr_array, change: Ints, family: Ints) -> tuple[Floats, Floats]:
    """Return each pair's contrast and the number of texts that it rests on, given pairs × texts."""
    leaning = csr_array(_summing(family) @ (first - second)).sign()
    change_of_family = change[np.unique(family, return_index=True)[1]]
    totals = csr_array(_summing(change_of_family) @ leaning)
    leaning.sort_indices()
    totals.sort_indices()

    def votes(texts: csr_array) -> Ints:
        """Return, for each pair, how many of these texts vote for a, and how many for b."""
        pair, text = texts.tocoo().coords
        vote = totals[change[pair], text] - leaning[family[pair], text]
        return np.array([np.bincount(pair[side], minlength=len(change)) for side in (vote > 0, vote < 0)])

    with_first = votes(first)
    with_either = with_first + votes(second)
    share = with_first / np.maximum(with_either, 1)
    evidence = with_either.min(axis=0).clip(max=_MOST_EVIDENCE)
    return np.where(evidence > 0, share[0] - share[1], 0), evidence


def _overlap(first: csr_array, second: csr_array) -> Floats:
    """Return, for each pair, the share of the rarer word's neighbours that the other has too."""
    shared = np.diff(csr_array(first.multiply(second)).indptr)
    overlap: Floats = shared / np.maximum(np.minimum(np.diff(first.indptr), np.diff(second.indptr)), 2)
    return overlap


def _summing(group: Ints) -> csr_array:
    """Return the matrix that sums rows by their group."""
    return tally(group, np.arange(len(group)), (int(group.max()) + 1, len(group)))
