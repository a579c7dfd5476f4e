"""Watset (Ustalov et al. 2017): divide a word's one undivided list of synonyms into senses.

The senses are the clusters of the graph among the word's synonyms,
once the word itself is taken out.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from kb.util.arrays import Bools, Floats, Ints, run_sums
from kb.util.numbering import mix
from kb.util.sparse import present, tally

_MIN_SIMILARITY = 0.04
"""Two groups of synonyms are one sense while the mean similarity between them reaches this."""
_SMALLEST_SENSE = 2


def split_lists(synonyms: csr_array, word: Ints) -> Ints:
    """Return, for each item of `synonyms` (senses × words), which part of its list it falls in.

    Part 0 is the largest. Only the list of a word with one sense is ever divided.
    """
    words = synonyms.shape[1]
    cited = tally(np.repeat(word, np.diff(synonyms.indptr)), synonyms.indices, (words, words))
    everyone = np.arange(words)
    neighbors = present(cited + cited.T + tally(everyone, everyone, (words, words)))
    undivided = (np.bincount(word)[word] == 1) & (np.diff(synonyms.indptr) >= 2 * _SMALLEST_SENSE)
    undivided &= ~_are_synsets(synonyms, word)
    part = np.zeros(synonyms.nnz, np.int32)
    for sense in np.flatnonzero(undivided).tolist():
        items = slice(*synonyms.indptr[sense : sense + 2])
        part[items] = _clusters(_similarities(neighbors[synonyms.indices[items]]))
    return part


def _are_synsets(synonyms: csr_array, word: Ints) -> Bools:
    """Tell which lists are repeated under most of their own words. Those are one sense already."""
    hashes = mix(np.arange(synonyms.shape[1], dtype=np.uint64), np.ones(1, int))
    sums = run_sums(hashes[synonyms.indices], synonyms.indptr, np.uint64) + hashes[word]
    _, alike, copies = np.unique(sums, return_inverse=True, return_counts=True)
    return 2 * copies[alike] > np.diff(synonyms.indptr)


def _similarities(neighbors: csr_array) -> Floats:
    """Return the cosines of the synonyms' sets of neighbours, less the headword, which all of them have."""
    shared = (neighbors @ neighbors.T).toarray() - 1
    sizes = np.sqrt(np.maximum(shared.diagonal(), 1))
    cosines: Floats = shared / sizes / sizes[:, None]
    return cosines


def _clusters(similarity: Floats) -> Ints:
    """Cluster by average link. A synonym that is left alone says too little to be a sense of its own."""
    if similarity.min() >= _MIN_SIMILARITY:
        return np.zeros(len(similarity), np.int32)
    distances = np.maximum(1 - similarity[np.triu_indices(len(similarity), 1)], 0)
    cluster = fcluster(linkage(distances, "average"), 1 - _MIN_SIMILARITY, "distance") - 1
    sizes = np.bincount(cluster)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.where(sizes[cluster] >= _SMALLEST_SENSE, rank[cluster], 0)
