"""How alike pairs of words are."""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY, StoredUnit, decode_vectors, read_clusters, read_leaves
from kb.queries.lookup import look_up, require
from kb.queries.records import Node, Similarity
from kb.settings import Measure, Method
from kb.taxonomy.excerpt import Clusters
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.measures import compare, term_lin
from kb.util.arrays import Floats, Ints
from kb.util.garbage import collector_paused

_PAIRS_A_PRODUCT = 20_000


def compare_words(snapshot: Snapshot, a: str, b: str, measure: Measure) -> Similarity:
    """Score two words, or fail with suggestions if one is not known."""
    require(snapshot, a, b)
    return compare_pairs(snapshot, [(a, b)], measure)[0]


def compare_pairs(snapshot: Snapshot, pairs: Sequence[tuple[str, str]], measure: Measure) -> list[Similarity]:
    """Score every pair, in order. A pair with an unknown word has no score."""
    words = list(chain.from_iterable(pairs))
    found = look_up(snapshot, set(words))
    units = list(found.values())
    row = {word: number for number, word in enumerate(found)}
    rows = np.fromiter(map(row.get, words, repeat(-1)), np.int64).reshape(len(pairs), 2)
    known = (rows >= 0).all(axis=1)
    first, second = rows[known].T
    scores = np.full(len(pairs), np.nan)
    reasons = np.full((3, len(pairs)), None)
    if known.any() and measure is Measure.DISTRIBUTIONAL:
        scores[known] = _distributional(snapshot, units, first, second)
    elif known.any():
        if measure is Measure.LIN and snapshot.manifest.part(TAXONOMY).facts.get("terms_are_leaves"):
            clusters, membership, outline = read_leaves(snapshot, units)
            (scores[known], *chosen), leaves = term_lin(clusters, membership, outline, first, second)
        else:
            clusters, leaves = read_clusters(snapshot, units), np.zeros(0)
            scores[known], *chosen = compare(clusters, first, second, measure)
        reasons[:, known] = _nodes(clusters, leaves, np.array(chosen))
    values = np.where(np.isnan(scores), np.array(None), scores).tolist()
    fields = zip(words[::2], words[1::2], values, repeat(measure.value), *reasons.tolist())
    with collector_paused():
        return list(map(Similarity._make, fields))


def _nodes(clusters: Clusters, leaves: Floats, places: Ints) -> NDArray[np.object_]:
    """Return the record of the node at each place, made once, or None for `NO_NODE`.

    After the nodes come the leaves, each named after its cluster but with a probability of its own.
    """
    probability = np.concatenate([clusters.hierarchy.probability, leaves])
    used = np.flatnonzero(np.bincount(places[places != NO_NODE]))
    named = np.concatenate([np.arange(len(clusters.ids)), clusters.node])[used].tolist()
    ids, labels = ([names[node] for node in named] for names in (clusters.ids, clusters.labels))
    depths = clusters.hierarchy.depth[named].tolist()
    nodes = np.full(len(probability) + 1, None)
    nodes[used] = np.fromiter(map(Node, ids, labels, probability[used].tolist(), depths), object)
    return nodes[places]


def _distributional(snapshot: Snapshot, units: list[StoredUnit], first: Ints, second: Ints) -> Floats:
    if snapshot.manifest.settings.method is Method.PAPER:
        from kb.graph.contexts import read_contexts
        from kb.taxonomy.infosimba import infosimba

        numbers = np.array([unit.number for unit in units])
        return infosimba(read_contexts(snapshot, numbers), numbers[first], numbers[second])
    width = snapshot.manifest.part(TAXONOMY).facts["widths"][0]
    vectors = decode_vectors([unit.vector for unit in units], width)
    blocks = [slice(start, start + _PAIRS_A_PRODUCT) for start in range(0, len(first), _PAIRS_A_PRODUCT)]
    cosines = np.concatenate([np.vecdot(vectors[first[block]], vectors[second[block]]) for block in blocks])
    return cosines.astype(np.float64).clip(-1, 1).round(6)
