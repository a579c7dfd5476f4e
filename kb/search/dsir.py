"""DSIR as Besançon et al. (2001, §2) give it.

A unit u_j has the profile (c_j1, ..., c_jM), where c_ji is how often it co-occurs with the indexing term
t_i. A text is d_i = Σ_j f_j c_ji, where f_j is the frequency of u_j in it. Texts are compared by cosine.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from kb.search.forward_index import ForwardIndex
from kb.util.arrays import Floats, Ints, owners
from kb.util.numbering import Hashes, find

INDEXING_TERMS = 1000
"""M. The paper leaves the indexing set open: here it is the most frequent units."""
_COLUMNS_AT_ONCE = 32
_THREADS = 4


@dataclass(frozen=True)
class Dsir:
    """A corpus's profiles, kept as their factors F and C because FC is dense."""

    keys: Hashes
    """The units, sorted."""
    frequencies: csr_array
    """F: documents × units."""
    cooccurrences: csr_array
    """C: units × indexing terms."""
    lengths: Floats
    """The length of each document's profile."""

    def scores(self, query: dict[int, int]) -> Floats:
        """Return each document's cosine with a query, which is given as the frequency of each unit."""
        units = find(self.keys, np.fromiter(query, np.uint64))
        profile = np.fromiter(query.values(), float)[units >= 0] @ self.cooccurrences[units[units >= 0]]
        lengths = self.lengths * np.linalg.norm(profile)
        products = self.frequencies @ (self.cooccurrences @ profile)
        cosines: Floats = products / np.where(lengths > 0, lengths, 1)
        return cosines


def learn_dsir(bags: ForwardIndex, indexing_terms: int = INDEXING_TERMS) -> Dsir:
    """Return the model of some documents."""
    bags = bags.content()
    frequencies, sentences = bags.counts(), bags.sentence_counts().astype(np.float64)
    indexing = np.argsort(-np.bincount(bags.term), kind="stable")[:indexing_terms]
    blocks = np.split(indexing, range(_COLUMNS_AT_ONCE, len(indexing), _COLUMNS_AT_ONCE))
    with ThreadPoolExecutor(_THREADS) as threads:  # SciPy's products release the interpreter's lock.
        learn = partial(_learn_columns, frequencies, sentences, sentences.T.tocsr())
        columns, squares = zip(*threads.map(learn, blocks), strict=True)
    cooccurrences = csr_array(vstack(columns).T)
    return Dsir(bags.keys, frequencies.astype(np.float64), cooccurrences, np.sqrt(sum(squares)))


def _learn_columns(
    frequencies: csr_array, sentences: csr_array, places: csr_array, indexing: Ints
) -> tuple[csr_array, Floats]:
    """Return some rows of Cᵀ, and what they add to the squared length of each document's profile.

    `sentences` is sentences × units, and `places` its transpose. Two occurrences co-occur if they are
    different ones and share a sentence.
    """
    own = places[indexing]
    pairs = own @ sentences
    column = owners(pairs.indptr)
    pairs.data[pairs.indices == indexing[column]] -= own.sum(axis=1)
    dense = np.zeros(pairs.shape[::-1], np.float32)
    dense[pairs.indices, column] = pairs.data
    return pairs, np.square(frequencies @ dense, dtype=np.float64).sum(axis=1)
