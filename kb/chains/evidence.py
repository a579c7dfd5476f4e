"""What a base knows of the terms and sentences of texts, with a neutral value where it knows nothing."""

import numpy as np

from kb.arrays import Floats, Ints
from kb.chains.reading import UNKNOWN, Reading
from kb.language.numbering import number
from kb.language.tokens import Tag, Tokens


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
    return rows_of(reading.excerpt.topic_vectors, reading.rows) * rarity(reading)[:, None]


def sentence_sums(reading: Reading, rows: Floats) -> Floats:
    """Return, for each sentence, the sum over its mentions of their terms' rows."""
    mentions = reading.mentions
    sums = np.zeros((reading.tokens.text_bounds[-1], rows.shape[1]), np.float32)
    counts = np.bincount(mentions.sentence, minlength=len(sums))
    sums[counts > 0] = np.add.reduceat(
        rows.take(mentions.term, axis=0), (counts.cumsum() - counts)[counts > 0]
    )
    return sums


def stems(tokens: Tokens, length: int = 5) -> Ints:
    """Number the tokens by the start of their lemmas: a stemmer for any language."""
    lemmas, lemma = np.unique(tokens.lemma, return_inverse=True)
    return number([tokens.lemmas[place][:length] for place in lemmas.tolist()])[1][lemma]
