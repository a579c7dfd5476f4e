"""Weighted co-occurrence counts in a sliding window."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from kb.terms.vocabulary import Stream
from kb.util.arrays import Ints, owners
from kb.util.workers import SERIAL, Workers

_SHARD = 500_000
"""Occurrences. Each starts about ten pairs, of 8 bytes."""


def occurrence_bounds(stream: Stream) -> Ints:
    """Return the bounds of the texts, counted in occurrences."""
    return stream.sentence_bounds[stream.text_bounds]


def count_cooccurrences(
    stream: Stream, shape: tuple[int, int], window: Sequence[int], workers: Workers = SERIAL
) -> csr_array:
    """Return words × words: `window[d - 1]` for each time that the two are d words apart in a text.

    Words numbered beyond `shape`, which has no more rows than columns, are left out. The sums are whole
    numbers, so they do not depend on how the work is divided.
    """
    greatest = 2 * sum(window) * int(np.bincount(stream.word).max(initial=0))
    weights: Ints = np.array([0, *window], np.int32 if greatest < 2**31 else np.int64)
    shards = workers.map(partial(_count_shard, shape, weights), _shards(stream, len(window)))
    upper = _total(csr_array(shape).astype(weights.dtype), shards)
    lower = upper[:, : shape[0]].T.tocsr()
    counts: csr_array = upper + csr_array((lower.data, lower.indices, lower.indptr), shape)
    return counts


def _shards(stream: Stream, reach: int) -> Iterator[tuple[Ints, Ints, int]]:
    """Yield words, their places, and how many are the shard's own. The rest begin the next shard.

    Places keep every distance up to `reach`, and put different texts out of reach.
    """
    bounds = occurrence_bounds(stream)
    for start in range(0, len(stream.word), _SHARD):
        end = min(start + _SHARD + reach, len(stream.word))
        steps = np.diff(stream.position[start:end], prepend=0).clip(1, reach + 1)
        steps[np.diff(owners(bounds.clip(start, end) - start), prepend=-1) > 0] = reach + 1
        yield stream.word[start:end], np.cumsum(steps, dtype=np.int32), _SHARD


def _count_shard(shape: tuple[int, int], weights: Ints, shard: tuple[Ints, Ints, int]) -> csr_array:
    """Return the upper triangle of the counts, by sorting (row, column, distance) packed into one integer."""
    word, place, own = shard
    distance_bits, word_bits = len(weights).bit_length(), shape[1].bit_length()
    packed = []
    for step in range(1, len(weights)):
        distance = (place[step:] - place[:-step])[:own]
        near = np.flatnonzero(distance < len(weights))
        first, second = word[near], word[near + step]
        low, high = np.minimum(first, second), np.maximum(first, second)
        cell = low.astype(np.int64) << word_bits | high
        packed.append((cell << distance_bits | distance[near])[(low < shape[0]) & (high < shape[1])])
    pairs = np.concatenate(packed)
    pairs.sort()
    values = weights[pairs & ((1 << distance_bits) - 1)]
    pairs >>= distance_bits
    starts = np.flatnonzero(np.diff(pairs, prepend=-1))
    pairs, sums = pairs[starts], np.add.reduceat(values, starts, dtype=values.dtype)
    bounds = np.searchsorted(pairs, np.arange(shape[0] + 1) << word_bits).astype(np.int32)
    return csr_array((sums, (pairs & ((1 << word_bits) - 1)).astype(np.int32), bounds), shape)


def _total(zero: csr_array, parts: Iterable[csr_array]) -> csr_array:
    """Sum sparse matrices pairwise, like a merge sort, which keeps the work near linear."""
    sums = [zero]
    for part in parts:
        sums.append(part)
        while len(sums) > 1 and sums[-2].nnz < 2 * sums[-1].nnz:
            sums.append(sums.pop() + sums.pop())
    while len(sums) > 1:
        sums.append(sums.pop() + sums.pop())
    return sums[0]
