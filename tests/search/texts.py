"""Small texts, taken to the records that the search algorithms work on."""

import numpy as np

from kb.language.analyzer import Analyzer
from kb.language.shard import Shard
from kb.search.forward_index import index_shard
from kb.search.inverted_index import Collection, Matches, find_pattern
from kb.search.query import QueryBuilder, words_of
from kb.search.query_parser import parse_query
from kb.search.terms import find_terms


def shard(texts, first=0, language="en"):
    tokens = Analyzer(language).analyze(texts)
    return Shard(np.arange(first, first + len(texts)), tokens), find_terms(tokens, language)


def bags(texts, first=0, language="en"):
    return index_shard(*shard(texts, first, language))


def query(text, language="en", **knowledge):
    builder = QueryBuilder(
        lambda texts: words_of(Analyzer(language).analyze(texts), language), language, **knowledge
    )
    return builder.build([parse_query(text)])[0]


def terms(text, language="en"):
    return [word.term for word in query(text, language).words if word.is_content]


def inverted(forward):
    """Return the catalog, with no profiles, and the postings."""
    return forward.invert(np.zeros((len(forward.numbers), 1)))


def matches(texts, patterns, removed=()):
    catalog, postings = inverted(bags(texts))
    positions = {
        term: postings.of(term) for each in patterns for phrase in each for slot in phrase for term in slot
    }
    return Matches(Collection([catalog], removed), {each: find_pattern(each, positions) for each in patterns})
