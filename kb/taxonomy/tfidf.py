"""How much a unit matters: tf.idf × density (Dias et al. 2006, Eq. 2 to 4)."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from kb.taxonomy.cooccurrence import occurrence_bounds
from kb.terms.vocabulary import Stream
from kb.util.arrays import Floats, Ints, owners

FEW_DOCUMENTS = 20
"""With fewer texts than this, idf says little, and passages stand for documents."""
PASSAGE_WORDS = 500
_BATCH = 2_000_000


@dataclass(frozen=True)
class Usage:
    """How the units are spread over the documents, or over the passages that stand for them."""

    counts: csr_array
    """Documents × units: tf(w, d)."""
    lengths: Ints
    """For each document, |d|."""
    density: Floats
    """For each unit, the sum of dens(w, d) over the documents."""

    @property
    def document_frequency(self) -> Ints:
        return np.bincount(self.counts.indices, minlength=len(self.density))

    def weights(self) -> Floats:
        """Return mean tf/|d| × log2(N / df) × mean density, over the documents with the unit (Eq. 4)."""
        df = np.maximum(self.document_frequency, 1)
        tf = (1 / np.maximum(self.lengths, 1)) @ self.counts
        weights: Floats = tf / df * np.log2(max(len(self.lengths), 1) / df) * self.density / df
        return weights


def measure_usage(stream: Stream, units: int, passages: bool = False) -> Usage:
    """Count each unit in each document, or in each passage, and sum its densities.

    dens(w, d) is the sum of 1 / ln(distance + e) over consecutive occurrences, and 1 for a single one.
    """
    whole = len(stream.text_length) >= FEW_DOCUMENTS and not passages
    bounds, lengths = (occurrence_bounds(stream), stream.text_length) if whole else _passages(stream)
    density = np.zeros(units)
    counts = [csr_array((0, units), dtype=np.int32)]
    edges = np.unique([0, *np.searchsorted(bounds, range(0, bounds[-1], _BATCH)), len(lengths)])
    for first, last in pairwise(edges):
        places = bounds[first] + np.flatnonzero(stream.word[bounds[first] : bounds[last]] < units)
        document = owners(bounds[first : last + 1])[places - bounds[first]]
        key = document * np.int64(units) + stream.word[places]
        span = len(places)
        key, order = np.divmod(np.sort(key * span + np.arange(span)), max(span, 1))
        word, position = stream.word[places[order]], stream.position[places[order]]
        again = np.diff(key, prepend=-1) == 0
        closeness = 1 / np.log(np.diff(position, prepend=0)[again] + np.e)
        starts = np.flatnonzero(~again)
        tf = np.diff(starts, append=span)
        density += np.bincount(word[again], closeness, units)
        density += np.bincount(word[starts[tf == 1]], minlength=units)
        rows = np.searchsorted(key[starts], np.arange(last - first + 1) * units)
        parts = tf.astype(np.int32), word[starts].astype(np.int32), rows.astype(np.int32)
        counts.append(csr_array(parts, (last - first, units)))
    return Usage(vstack(counts, format="csr"), lengths, density)


def _passages(stream: Stream) -> tuple[Ints, Ints]:
    """Cut each text evenly. Return the passages' bounds in occurrences, and their lengths in words."""
    bounds = occurrence_bounds(stream)
    starts, lengths = [], []
    for low, high, length in zip(bounds[:-1], bounds[1:], stream.text_length.tolist(), strict=True):
        count = max(round(length / PASSAGE_WORDS), 1)
        cuts = [length * step // count for step in range(count + 1)]
        starts += [low, *(low + stream.position[low:high].searchsorted(cut) for cut in cuts[1:-1])]
        lengths += [end - start for start, end in pairwise(cuts)]
    return np.array([*starts, bounds[-1]], dtype=np.int64), np.array(lengths, dtype=np.int64)
