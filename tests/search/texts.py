"""Small texts, taken to the records that the search algorithms work on."""

import numpy as np

from kb.language.analyzer import Analyzer
from kb.language.shard import Shard
from kb.search.forward_index import index_shard
from kb.search.inverted_index import Catalog, Collection
from kb.search.query import Query, words_of


def bags(texts, first=0, language="en"):
    return index_shard(
        Shard(np.arange(first, first + len(texts)), Analyzer(language).analyze(texts)), language
    )


def query(text, language="en"):
    return Query(words_of(Analyzer(language).analyze([text]), language)[0])


def terms(text, language="en"):
    return [word.term for word in query(text, language).words]


def collection(*segments, removed=()):
    """Return the segments as a collection, with no profiles."""
    catalogs = [
        Catalog(
            b.numbers, b.fingerprints(), b.lengths(), np.zeros((len(b.numbers), 1)), b.text_bounds, b.spans
        )
        for b in segments
    ]
    return Collection(catalogs, removed)
