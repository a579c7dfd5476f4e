"""What a base knows of the terms and sentences of texts, with a neutral value where it knows nothing."""

import numpy as np

from kb.arrays import Floats, Ints, bounds_of
from kb.chains.reading import UNKNOWN, Reading
from kb.language.tokens import Tag, Tokens
from kb.numbering import number


def rows_of(values: Floats | Ints, places: Ints) -> Floats:
    """Return some rows of one of the excerpt's arrays, with zeros where the place is `UNKNOWN`."""
    if not len(values):
        return np.zeros((*places.shape, *values.shape[1:]), np.float32)
    found = values.take(places, axis=0).astype(np.float32, copy=False)
    found[places == UNKNOWN] = 0
    return found


def rarity(reading: Reading) -> Floats:
    """Return each term's idf, log(1 + N / df), over the idf of a term that only one document has."""
    documents = np.float32(max(reading.excerpt.documents, 1))
    frequency = np.maximum(rows_of(reading.excerpt.document_frequency, reading.rows), 1)
    scaled: Floats = np.log1p(documents / frequency) / np.log1p(documents)
    return scaled


def names(reading: Reading) -> Floats:
    """Return 1 for each term that is mostly tagged as a proper name, and 0 for the others."""
    mentions = reading.mentions
    proper = reading.tokens.tag[mentions.first + mentions.size - 1] == Tag.PROPN
    return (np.bincount(mentions.term, proper - 0.5) > 0).astype(np.float32)


def topics(reading: Reading) -> Floats:
    """Return each term's topic vector, with its rarity as its length."""
    vectors = rows_of(reading.excerpt.topic_vectors, reading.rows)
    vectors *= rarity(reading)[:, None]
    return vectors


def sentence_sums(reading: Reading, rows: Floats) -> Floats:
    """Return, for each sentence, the sum over its mentions of their terms' rows."""
    mentions = reading.mentions
    counts = np.bincount(mentions.sentence, minlength=reading.tokens.text_bounds[-1])
    fullest = np.argsort(-counts)
    first, sums = bounds_of(counts)[fullest], np.zeros((len(counts), rows.shape[1]), np.float32)
    for place, having in enumerate(len(counts) - np.bincount(counts).cumsum()[:-1]):
        sums[:having] += rows.take(mentions.term.take(first[:having] + place), axis=0)
    return sums.take(fullest.argsort(), axis=0)


def stems(tokens: Tokens, length: int = 5) -> Ints:
    """Number the tokens by the start of their lemmas: a stemmer for any language."""
    lemmas, lemma = np.unique(tokens.lemma, return_inverse=True)
    return number([tokens.lemmas[place][:length] for place in lemmas.tolist()])[1][lemma]
