"""The default ranking: the lexical score and LSI, with pseudo-relevance feedback and score regularisation."""

import numpy as np

from kb.search.inverted_index import top_k
from kb.util.arrays import Floats, unit_rows

LEXICAL_WEIGHT = 0.35
FULL_QUERY = 8
"""Terms. The profile of a shorter query weighs less: who types two words wants those words."""
LEAST_COSINE = 0.15
"""A text that has none of the query's words is a hit only if its profile is this near."""
FEEDBACK_WEIGHT = 1.5
FEEDBACK_TEMPERATURE = 0.1
POOL = 150
"""How many of the best texts give feedback and smooth each other's scores."""
NEIGHBORS = 12
SMOOTHING = 0.6
STANDOUT_WEIGHT = 0.7
STANDOUT_TEMPERATURE = 0.08


def blend(lexical: Floats, profiles: Floats, query: Floats, terms: int) -> Floats:
    """Return each text's score, which is 0 if it is no hit.

    `lexical` has a positive entry, `profiles` has the texts' profiles, and `query` is a profile that
    rests on `terms` terms. The score sums the squared lexical match, as a share of the best, and the
    cosine with the query after feedback. Near texts then share their scores. Lastly, a text whose words
    match far better than all others' is probably the very one sought, and gains that probability.
    """
    match = lexical / lexical.max()
    trust = min(terms / FULL_QUERY, 1)
    cosines = profiles @ query
    is_hit = (match > 0) | (cosines >= LEAST_COSINE)

    def mixed(cosines: Floats) -> Floats:
        return np.where(is_hit, LEXICAL_WEIGHT * match**2 + trust * cosines.clip(0), 0)

    scores = mixed(profiles @ rocchio(query, mixed(cosines), profiles))
    scores = regularized(scores, profiles, SMOOTHING * trust**0.5)
    standout = _softmax(match / STANDOUT_TEMPERATURE)
    return np.where(is_hit, scores + STANDOUT_WEIGHT * standout, 0)


def rocchio(query: Floats, scores: Floats, profiles: Floats) -> Floats:
    """Return the query moved towards its best texts, each weighed by how likely it is the best (Rocchio)."""
    pool = top_k(scores, POOL)
    centre = unit_rows(_softmax(scores[pool] / FEEDBACK_TEMPERATURE) @ profiles[pool])
    return unit_rows(query + FEEDBACK_WEIGHT * centre).astype(np.float32)


def regularized(scores: Floats, profiles: Floats, strength: float) -> Floats:
    """Return the scores, with each of the best moved towards those of its nearest among them (Diaz 2005)."""
    pool = top_k(scores, POOL)
    near = (profiles[pool] @ profiles[pool].T).clip(0)
    np.fill_diagonal(near, 0)
    near[near < np.sort(near)[:, -NEIGHBORS:][:, :1]] = 0
    near /= np.maximum(near.sum(axis=1, keepdims=True), 1)  # A text with only far neighbours moves little.
    moved = scores.copy()
    moved[pool] += strength * (near @ scores[pool] - near.sum(axis=1) * scores[pool])
    return moved


def _softmax(values: Floats) -> Floats:
    weights = np.exp(values - values.max())
    shares: Floats = weights / weights.sum()
    return shares
