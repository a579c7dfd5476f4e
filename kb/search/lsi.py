"""Latent semantic indexing (Deerwester et al. 1990): the default's profiles of terms and texts.

With X the documents × terms matrix of log(1 + tf) · idf, in rows of length 1, XᵀX holds each term's
co-occurrence profile. Its leading eigenvectors give each term a short vector, and as in DSIR a text is
the weighted sum of its terms' vectors.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from kb.search.forward_index import ForwardIndex, join
from kb.search.inverted_index import top_k
from kb.util.arrays import Floats, unit_rows
from kb.util.numbering import Hashes, find


@dataclass(frozen=True)
class Profiles:
    """A vector for each term that is in several documents."""

    keys: Hashes
    """The terms, sorted."""
    vectors: Floats

    def of_query(self, query: Mapping[int, float]) -> Floats:
        """Return the profile of some terms with their weights."""
        rows = find(self.keys, np.fromiter(query, np.uint64))
        weights = np.fromiter(query.values(), np.float32)[rows >= 0]
        return unit_rows(weights @ self.vectors[rows[rows >= 0]])

    def related(self, query: Mapping[int, float], count: int) -> list[int]:
        """Return the terms that are strongest in the query's profile, the strongest first."""
        strength = self.vectors @ self.of_query(query)
        terms: list[int] = self.keys[top_k(strength - strength.max(initial=0) / 4, count)].tolist()
        return terms


DIMENSIONS = 128
_TAPER = (1 - np.arange(DIMENSIONS, dtype=np.float32) / DIMENSIONS) ** 0.9
"""Later directions fade out. That does about as well as the best sharp cut, which differs by corpus."""
_SAMPLE_OCCURRENCES = 2_000_000
_MOST_TERMS = 30_000


def learn_profiles(parts: Sequence[ForwardIndex]) -> Profiles:
    """Return the profiles of a corpus's terms, whatever the order and the division of its documents."""
    from kb.taxonomy.svd import panels_of, truncated_svd  # A query needs none of SciPy.
    from kb.util import sparse

    sample = _sample(parts).content()
    counts = sample.counts()
    frequency = np.bincount(counts.indices, minlength=len(sample.keys))
    kept = np.sort(np.argsort(-frequency, kind="stable")[:_MOST_TERMS])
    kept = kept[frequency[kept] > 1]
    idf = np.log((counts.shape[0] + 1) / (frequency[kept] + 0.5)).astype(np.float32)
    weights = sparse.unit_rows(sparse.scaled(counts[:, kept].log1p(), columns=idf))
    directions, _ = truncated_svd(panels_of(weights.T.tocsr()), DIMENSIONS)
    vectors = directions * _TAPER * idf[:, None]
    return Profiles(sample.keys[kept], vectors.astype(np.float16).astype(np.float32))  # As they are stored.


def document_profiles(profiles: Profiles, bags: ForwardIndex) -> Floats:
    """Return each document's profile: of length 1, or zero if none of its terms has one."""
    bags = bags.content()
    rows = find(profiles.keys, bags.keys)
    known = np.flatnonzero(rows >= 0)
    return unit_rows(bags.counts()[:, known].log1p() @ profiles.vectors[rows[known]])


def _sample(parts: Sequence[ForwardIndex]) -> ForwardIndex:
    """Return distinct documents in the order of their fingerprints, until there is enough to learn from."""
    _, distinct = np.unique(np.concatenate([part.fingerprints() for part in parts]), return_index=True)
    lengths = np.concatenate([part.lengths() for part in parts])[distinct]
    # A book counts as a long article, so that a few of them do not fill the sample.
    lengths = np.minimum(lengths, _SAMPLE_OCCURRENCES // (4 * DIMENSIONS))
    chosen = distinct[np.cumsum(lengths) <= _SAMPLE_OCCURRENCES]
    places, pieces, start = np.sort(chosen), [], 0
    for part in parts:
        end = start + len(part.numbers)
        pieces.append(part.take(places[(places >= start) & (places < end)] - start))
        start = end
    return join(pieces).take(places.searchsorted(chosen))
