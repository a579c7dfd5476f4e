"""Small seeded corpora, similarities and trees."""

from dataclasses import fields

import numpy as np

from kb.taxonomy.excerpt import Clusters
from kb.taxonomy.model import Units
from kb.terms.vocabulary import Form, Stream, Vocabulary
from kb.util.arrays import bounds_of
from kb.util.sparse import incidence, row_items


def stream_of(texts):
    """Make a stream from lists of word numbers, with None for a function word."""
    kept = [[(word, place) for place, word in enumerate(text) if word is not None] for text in texts]
    word, position = np.array([pair for text in kept for pair in text], dtype=np.int32).reshape(-1, 2).T
    return Stream(
        word=word,
        position=position,
        sentence_bounds=bounds_of([len(text) for text in kept]),
        sentence_spans=np.zeros((len(texts), 2), np.int32),
        text_bounds=np.arange(len(texts) + 1),
        text_length=np.array([len(text) for text in texts]),
        text_source=np.arange(len(texts)),
        size=np.ones(len(word), np.int16),
        input_sentences=np.arange(len(texts)),
        input_bounds=np.arange(len(texts) + 1),
    )


def corpus_of(texts):
    """Make a vocabulary and a stream from strings, in which every word but "." is a unit."""
    words = [word for text in texts for word in text.split() if word != "."]
    names, counts = np.unique(words, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    names, counts = names[order].tolist(), counts[order]
    number = {name: place for place, name in enumerate(names)}
    forms = [[Form(name, int(count))] for name, count in zip(names, counts, strict=True)]
    stream = stream_of([[number.get(word) for word in text.split()] for text in texts])
    return Vocabulary(names, forms, counts, np.zeros(len(names), bool), np.ones(len(names)), []), stream


def random_texts(seed, words=14, count=22, longest=60):
    random = np.random.default_rng(seed)
    drawn = [random.integers(-words // 2, words, random.integers(0, longest)).tolist() for _ in range(count)]
    return [[word if word >= 0 else None for word in text] for text in drawn]


def random_similarity(seed, size=24):
    """Return a symmetric matrix with loose groups, some zeros, and InfoSimBA's diagonal."""
    random = np.random.default_rng(seed)
    points = random.random((size, 6)) ** 6
    matrix = points @ points.T / 6 * (random.random((size, size)) < 0.9)
    matrix = np.minimum(matrix, matrix.T)
    np.fill_diagonal(matrix, 0.5)
    return matrix


def random_clusters(seed, count=9, words=24):
    random = np.random.default_rng(seed)
    groups = [random.choice(words, random.integers(1, 7), replace=False).tolist() for _ in range(count)]
    return incidence(groups, words)


def random_tree(seed, leaves=9):
    random = np.random.default_rng(seed)
    parent, roots = np.full(2 * leaves - 1, -1), list(range(leaves))
    for new in range(leaves, len(parent)):
        parent[[roots.pop(random.integers(len(roots))) for _ in range(2)]] = new
        roots.append(new)
    return parent


def units_of(names, vectors, frequency=None):
    ones = np.ones(len(names))
    frequency = np.array(frequency or [10] * len(names))
    forms = [[Form(name, 1)] for name in names]
    return Units(names, forms, frequency, frequency, ones, ones / 2, vectors, vectors, vectors, ones == 0)


def rows_of(matrix):
    return [row_items(matrix, row).tolist() for row in range(matrix.shape[0])]


def senses_of(members, hierarchy):
    by_unit = members.T.tocsr()
    known = {"bounds": by_unit.indptr, "node": by_unit.indices, "hierarchy": hierarchy}
    return Clusters(**{field.name: known.get(field.name) for field in fields(Clusters)})
