"""InB2, the lexical ranking: a relative of BM25 from the divergence-from-randomness models."""

from collections.abc import Mapping

import numpy as np

from kb.search.inverted_index import Occurrences
from kb.search.terms import family
from kb.util.arrays import Floats, Ints

FAMILY_WEIGHT = 0.7
"""Of a match by first letters, which finds the derivations and compounds that a stemmer leaves apart."""
SENTENCE_WEIGHT = 0.3
"""Of the terms that stand together in the text's best sentence."""

Found = Mapping[range, Occurrences]
"""The occurrences of single terms and of families."""


def alone(term: int) -> range:
    """Return the range that holds one term."""
    return range(term, term + 1)


def lexical_scores(query: dict[int, int], found: Found, lengths: Ints) -> Floats:
    """Return each text's match with the query's terms and their families, and that of its best sentence.

    A term adds w · t / (t + 1), with t = tf · log2(1 + mean length / length) and w from `term_weight`.
    This is InB2, of the divergence-from-randomness models (Amati and van Rijsbergen 2002).
    """
    scores = np.zeros(len(lengths))
    mean_length = lengths.mean()
    for term, times in query.items():
        for terms, share in ((alone(term), 1), (family(term), FAMILY_WEIGHT)):
            texts, frequency = _runs(found[terms].text)
            normal = frequency * np.log2(1 + mean_length / lengths[texts])
            scores[texts] += share * times * term_weight(found[terms], len(lengths)) * normal / (normal + 1)
    return scores + SENTENCE_WEIGHT * _best_sentences(query, found, len(lengths))


def term_weight(occurrences: Occurrences, texts: int) -> float:
    """Return log2((N + 1) / (df + 0.5)) · (cf + 1) / df: high for a term that is rare and comes in bursts."""
    holders = np.count_nonzero(np.diff(occurrences.text)) + 1
    return float(np.log2((texts + 1) / (holders + 0.5)) * (len(occurrences.text) + 1) / holders)


def _best_sentences(query: dict[int, int], found: Found, count: int) -> Floats:
    """Return, for each text, the greatest weight of query terms that one of its sentences has."""
    sentences, texts, weights = [], [], []
    for term, times in query.items():
        occurrences = found[alone(term)]
        first = _starts(occurrences.sentence)
        sentences.append(occurrences.sentence[first])
        texts.append(occurrences.text[first])
        weights.append(np.full(len(first), times * term_weight(occurrences, count)))
    sentence = np.concatenate(sentences)
    order = np.argsort(sentence, kind="stable")
    starts = _starts(sentence[order])
    best = np.zeros(count)
    np.maximum.at(
        best, np.concatenate(texts)[order[starts]], np.add.reduceat(np.concatenate(weights)[order], starts)
    )
    return best


def _starts(values: Ints) -> Ints:
    """Return where each run of equal values starts."""
    return np.flatnonzero(np.diff(values, prepend=-1))


def _runs(values: Ints) -> tuple[Ints, Ints]:
    """Return the value and the length of each run."""
    starts = _starts(values)
    return values[starts], np.diff(starts, append=len(values))
