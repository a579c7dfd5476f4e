"""Tell whether two sets of mentions mean one thing: "CA" and "Ca", or "TCA" with and without its long form.

Each set has one vector for each text, of the tf-idf of the sentences that hold its mentions. With `across`
the mean cosine between the sets, and `within` that between two texts of one set, they are homographs when

    across < 0.4 × √(within₁ × within₂)
"""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.sparse import csr_array

from kb.terms.acronyms import letters_of
from kb.terms.corpus import Corpus, Part
from kb.terms.segmentation import Segmentation
from kb.util.arrays import Bools, Ints, owners
from kb.util.sparse import scaled, tally, unit_rows

_LIKENESS = 0.4
_FEWEST_TEXTS = 3
"""With fewer for either set, the two are taken to mean the same."""


def case_homographs(corpus: Corpus, segmentation: Segmentation, kept: Ints) -> Ints:
    """Return the forms that share a lemma with a commoner one only by ignoring an acronym's capitals."""
    wordlist = corpus.wordlist
    is_acronym = np.array([bool(letters_of(form)) for form in wordlist.forms], bool)
    lemmas = np.intersect1d(wordlist.noun[is_acronym], wordlist.noun[~is_acronym])
    lemmas = np.setdiff1d(lemmas[segmentation.frequency[lemmas] >= 2 * _FEWEST_TEXTS], kept)
    pair = np.full(len(segmentation.frequency) + 1, -1, np.int32)
    pair[lemmas] = np.arange(len(lemmas))

    def sets(part: Part, item: Ints) -> Ints:
        own: Ints = 2 * pair.take(item) + is_acronym[part.forms].take(part.tokens.form)
        return own

    differ, sizes = _compare(segmentation, sets, len(lemmas))
    rarer = 2 * np.flatnonzero(differ) + sizes[differ].argmin(axis=1)
    return np.flatnonzero(np.isin(2 * pair[wordlist.noun] + is_acronym, rarer))


def unambiguous(acronyms: Mapping[int, list[int]], segmentation: Segmentation) -> dict[int, list[int]]:
    """Return the acronyms, with their long forms' items, that mean the same in the texts without those."""
    pair = np.full(len(segmentation.frequency) + 1, -1, np.int32)
    is_long = np.zeros(len(pair), bool)
    for number, (acronym, long_forms) in enumerate(acronyms.items()):
        pair[[acronym, *long_forms]], is_long[long_forms] = number, True

    def sets(part: Part, item: Ints) -> Ints:
        own = pair.take(item)
        token = np.flatnonzero(own >= 0)
        in_text = part.tokens.token_bounds.searchsorted(token, "right") * len(acronyms) + own[token]
        own[token] = 2 * own[token] + np.isin(in_text, in_text[is_long[item[token]]])
        return own

    differ, _ = _compare(segmentation, sets, len(acronyms))
    return {acronym: acronyms[acronym] for acronym, apart in zip(acronyms, differ, strict=True) if not apart}


def _compare(
    segmentation: Segmentation, sets: Callable[[Part, Ints], Ints], pairs: int
) -> tuple[Bools, Ints]:
    """Return whether sets 2i and 2i + 1 are homographs, and their sizes. `sets` gives each token's."""
    frequency = segmentation.frequency
    idf = np.log((frequency.sum() + 1) / (frequency + 1))
    sizes, texts, sums = np.zeros(2 * pairs, np.int64), np.zeros(2 * pairs), csr_array((2 * pairs, len(idf)))
    for part, item, _ in segmentation.shards() if pairs else ():
        own, sentence = sets(part, item), owners(part.tokens.sentence_bounds)
        mention, context = np.flatnonzero(own >= 0), np.flatnonzero((own < 0) & (item >= 0))
        text, sentences = part.tokens.token_bounds.searchsorted(mention, "right"), len(part.counted)
        rows, row = np.unique(text * 2 * pairs + own[mention], return_inverse=True)
        words = tally(sentence[context], item[context], (sentences, len(idf)))
        vectors = csr_array(tally(row, sentence[mention], (len(rows), sentences)) @ words)
        vectors = unit_rows(scaled(vectors.sqrt(), columns=idf))
        set_of_row = rows % (2 * pairs)
        sums += tally(set_of_row, np.arange(len(rows)), (2 * pairs, len(rows))) @ vectors
        texts += np.bincount(set_of_row, np.diff(vectors.indptr) > 0, 2 * pairs)
        sizes += np.bincount(own[mention], minlength=2 * pairs)
    within = ((sums * sums).sum(axis=1) - texts).clip(0) / np.maximum(texts * (texts - 1), 1)
    across = (sums[0::2] * sums[1::2]).sum(axis=1) / np.maximum(texts[0::2] * texts[1::2], 1)
    enough = texts.reshape(-1, 2).min(axis=1) >= _FEWEST_TEXTS
    return enough & (across < _LIKENESS * np.sqrt(within[0::2] * within[1::2])), sizes.reshape(-1, 2)
