"""The default ranking: the lexical score, with LSI and pseudo-relevance feedback as far as they can help.

They help a query that many texts answer, and harm one that a single text answers. So they weigh by the
query's breadth, which is read from the query and its matches.
"""

from typing import NamedTuple

import numpy as np

from kb.search.inverted_index import top_k
from kb.search.query import Query
from kb.util.arrays import Floats, unit_rows

POOL = 150
"""How many of the best texts give feedback and smooth each other's scores."""
NEIGHBORS = 12
LEAST_COSINE = 0.15
"""A text that has none of the query's words is a hit only if its profile is this near."""
_RIVAL = 10
"""The rank of the match that the best one is compared with."""
_FULL_QUERY = 4
"""Clauses. A shorter query is less broad: who types two words wants those words."""
_LEAST_BREADTH = 0.05
"""Of a query with few matches, so that related texts follow them."""


class FeedbackWeights(NamedTuple):
    """`scripts/fit_search.py` fits them."""

    narrow: float = 0.25
    """A query has no breadth if its tenth match scores below this share of the best, and all at twice it."""
    names: float = 7.5
    """How fast breadth falls with the share of names among the query's words."""
    profile: float = 0.2
    feedback: float = 1.0
    temperature: float = 0.1
    smoothing: float = 0.5


def breadth_of(query: Query, lexical: Floats, weights: FeedbackWeights) -> float:
    """Return how far a query asks for a topic, from 0 to 1, and not for one text or one named thing."""
    breadth = max(1 - weights.names * query.names, 0) * min(len(query.clauses) / _FULL_QUERY, 1)
    if breadth:
        best = lexical[top_k(lexical, _RIVAL)]
        tenth = float(best[-1] / best[0]) if len(best) == _RIVAL else 0
        breadth *= min(max(tenth / weights.narrow - 1, 0), 1)
    return max(breadth, _LEAST_BREADTH if np.count_nonzero(lexical > 0) < POOL else 0)


def with_feedback(
    lexical: Floats, profiles: Floats, query: Floats, breadth: float, weights: FeedbackWeights
) -> Floats:
    """Return each text's score, which is 0 if it is no hit.

    `lexical` has the texts' matches as shares of the best, or -1 for a text that must be no hit. `query` is
    a profile. To the match are added the cosine with the query and that with the centre of the best texts,
    each of which weighs by how likely it is the best (Rocchio). Near texts then share their scores.
    """
    cosines = profiles @ query
    is_hit = (lexical > 0) | (lexical == 0) & (cosines >= LEAST_COSINE)
    scores = is_hit * (lexical + breadth * weights.profile * cosines.clip(0))
    pool = top_k(scores, POOL)
    likelihood = np.exp((scores[pool] - scores.max()) / weights.temperature)
    centre = unit_rows(likelihood.astype(np.float32) @ profiles[pool])
    scores += is_hit * (breadth * weights.feedback * (profiles @ centre).clip(0))
    return regularized(scores, profiles, breadth * weights.smoothing)


def regularized(scores: Floats, profiles: Floats, strength: float) -> Floats:
    """Return the scores, with each of the best moved towards those of its nearest among them (Diaz 2005)."""
    pool = top_k(scores, POOL)
    own = profiles[pool]
    near = (own @ own.T).clip(0)
    np.fill_diagonal(near, 0)
    near *= near >= np.sort(near)[:, -NEIGHBORS:][:, :1]
    near /= np.maximum(near.sum(axis=1, keepdims=True), 1)  # A text with only far neighbours moves little.
    moved = scores.copy()
    moved[pool] += strength * (near @ scores[pool] - near.sum(axis=1) * scores[pool])
    return moved
