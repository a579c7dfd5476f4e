"""SENTA (Dias, Guilloré and Lopes 1999): multiword units by mutual expectation and LocalMaxs.

For a sequence W with frequency f, whose first and last content words can each be left off:

    NE(W) = f(W) / mean(f(W without its last word), f(W without its first word))
    ME(W) = f(W) × NE(W)

W is a unit when its ME is no lower than that of the sequences within it, and higher than that of the
sequences around it. As in Daille (1995), the linking words of "Bank of England" count for nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kb.terms.patterns import (
    COORDINATED,
    LONGEST_COMPOUND,
    TWO_FULL_NAMES,
    Role,
    fits,
    matching_spans,
    nominal_spans,
)
from kb.terms.spans import Spans
from kb.util.arrays import Bools, Floats, Ints
from kb.util.batches import chunks
from kb.util.numbering import Hashes, find

_LEAST_EXPECTATION = 0.04
_LEAST_GLUE = 1.0
_LEAST_SHARE = 0.2
"""LocalMaxs passes any pair with no stronger sequence around it. A unit also needs one of: that NE,
that ME, or this share of the occurrences of its rarer part."""
_LEAST_COORDINATED = 0.5
_LEAST_BOUND = 0.8
"""A name such as "Trinidad and Tobago" has that NE, and this share of the occurrences of its rarer part."""
_LEAST_PLAIN = 0.1
"""A sequence is a common compound if this share of its occurrences has no capital."""
_ONE_NAME = "C+P{1,2}|P{1,2}C*|C?PC?od?C?PC?"
"""The names that are units without being local maxima. Longer runs may be a title and a name."""
_SHARDS_A_MERGE = 32
_HASH_RANGES = 16


class Nominals(NamedTuple):
    """What SENTA needs of a shard: each token's word and role, and the pattern of a compound."""

    word: Ints
    word_hashes: Hashes
    role: Ints
    sentence_bounds: Ints
    pattern: str


class Sequences(NamedTuple):
    """Sequences of words."""

    hash: Hashes
    parts: Hashes
    """For each, the hashes of itself without its last word and without its first. A single word has zeros."""
    counts: Ints
    """For each, how often it occurs: at all, in a compound's pattern, as a whole name, coordinated,
    and with no capital."""

    def at(self, places: Bools | slice) -> "Sequences":
        return Sequences(self.hash[places], self.parts[places], self.counts[places])


def count_sequences(shard: Nominals) -> Sequences:
    """Return the counts of a shard's content words, and of the sequences from one to another."""
    word, word_hashes, role = shard.word, shard.word_hashes, shard.role
    content = role < Role.LINK
    frequency = np.bincount(word[content], minlength=len(word_hashes))
    used = np.flatnonzero(frequency)
    no_parts = np.zeros((len(used), 2), np.uint64)
    counts = np.outer(frequency[used], [1, 0, 0, 0, 0])
    counts[:, -1] = np.bincount(word[role == Role.NOUN], minlength=len(word_hashes))[used]
    found = [Sequences(word_hashes[used], no_parts, counts)]

    hash_at = np.empty((LONGEST_COMPOUND + 1, len(word)), np.uint64)
    hash_at[1] = word_hashes.take(word)
    named = np.pad((role == Role.PROPER) | (role == Role.CAPITAL_ADJECTIVE), 1)
    for spans, code in nominal_spans(role, shard.sentence_bounds):
        start, size = spans
        hash_at[size, start] = hashes = spans.hashes(word, word_hashes)
        inner = np.arange(1, size)
        second = content[start[:, None] + inner].argmax(axis=1) + 1
        before_last = content[start[:, None] + size - 1 - inner].argmax(axis=1) + 1
        parts = np.column_stack([hash_at[size - before_last, start], hash_at[size - second, start + second]])
        name = fits(_ONE_NAME, size, code) & ~named[start] & ~named[start + size + 1]
        coordinated = fits(COORDINATED, size, code)
        two_names = fits(TWO_FULL_NAMES, size, code) | (coordinated & named[start])
        kinds = [
            np.ones(len(start), bool),
            fits(shard.pattern, size, code) & ~two_names,
            name,
            coordinated,
            fits("[NAod]+", size, code),
        ]
        found.append(Sequences(hashes, parts, np.column_stack(kinds)))
    return _merge(found)


def _merge(batches: Sequence[Sequences]) -> Sequences:
    """Return the distinct sequences of several batches, sorted by hash, with their counts summed."""
    hashes = np.concatenate([batch.hash for batch in batches])
    order = np.argsort(hashes)
    hashes = hashes[order]
    first = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1])[: len(hashes)])
    counts = np.concatenate([batch.counts for batch in batches], dtype=np.int32).take(order, axis=0)
    counts = np.add.reduceat(counts, first, dtype=np.int32)
    parts = np.concatenate([batch.parts for batch in batches]).take(order[first], axis=0)
    return Sequences(hashes[first], parts, counts)


def _frequent(shards: Iterable[Sequences], minimum: int) -> Sequences:
    """Sum the shards a range of hashes at a time, so that the many rare sequences are never copied whole."""
    pieces = []
    for merged in map(_merge, chunks(shards, _SHARDS_A_MERGE)):
        cuts = merged.hash.searchsorted(np.arange(_HASH_RANGES, dtype=np.uint64) * (2**64 // _HASH_RANGES))
        pieces.append([merged.at(slice(*ends)) for ends in pairwise([*cuts, None])])
    return _merge([sums.at(sums.counts[:, 0] >= minimum) for sums in map(_merge, zip(*pieces, strict=True))])


def select_compounds(shards: Iterable[Sequences], minimum: int) -> Hashes:
    """Return the sorted hashes of the units among the sequences seen `minimum` times or more."""
    hashes, parts, counts = _frequent(shards, minimum)
    frequency, in_pattern, as_name, coordinated, plain = counts.T
    part = find(hashes, parts.ravel()).reshape(-1, 2)

    expectation = frequency / frequency[part].mean(axis=1)
    candidate = (part >= 0).all(axis=1) & (in_pattern >= minimum) & (2 * in_pattern >= frequency)
    share = frequency / frequency[part].min(axis=1)
    candidate &= (coordinated == 0) | ((expectation >= _LEAST_COORDINATED) & (share >= _LEAST_BOUND))
    glue = np.where(candidate, frequency * expectation, 0)
    cohesive = (expectation >= _LEAST_EXPECTATION) | (glue >= _LEAST_GLUE) | (share >= _LEAST_SHARE)
    name = (as_name >= minimum) & (2 * as_name >= frequency)
    candidate &= ~_titled_names(frequency, plain, as_name >= minimum, part)
    chosen: Hashes = hashes[candidate & cohesive & (name | local_maxima(glue, frequency, part))]
    return chosen


def _titled_names(frequency: Ints, plain: Ints, is_name: Bools, part: Ints) -> Bools:
    """Return which sequences are a common compound and a name, as in Prime Minister Tony Blair."""
    common = np.append((plain >= _LEAST_PLAIN * frequency) & (part[:, 0] >= 0), False)
    name = np.append(is_name & (plain == 0), False)
    # The place after the last stands for a sequence that is too rare or too short.
    without_last, without_first = (np.append(side, -1) for side in part.T)
    title, rest = without_last[without_last[:-1]], np.arange(len(part))
    for _ in range(LONGEST_COMPOUND):
        longer = without_first[without_first[rest]] >= 0
        rest = np.where(longer, without_first[rest], rest)
    titled: Bools = (plain == 0) & common[title] & name[rest]
    return titled


def local_maxima(glue: Floats, frequency: Ints, part: Ints) -> Bools:
    """Return which sequences have no less glue than their parts, and more than what they are part of.

    A longer sequence competes only if it holds at least half of the shorter one's occurrences, so
    "London stock market" does not cost the corpus its other stock markets.
    """
    around = np.zeros(len(glue))
    for side in part.T:
        competes = (side >= 0) & (2 * frequency >= frequency[side])
        np.maximum.at(around, side[competes], glue[competes])
    maximal: Bools = (glue > around) & (glue >= glue[part].max(axis=1))
    return maximal


def find_compounds(shard: Nominals, compounds: Hashes) -> list[Spans]:
    """Return the spans of these compounds, the longest first."""
    return [
        spans.where(find(compounds, spans.hashes(shard.word, shard.word_hashes)) >= 0)
        for spans in matching_spans(shard.role, shard.sentence_bounds, shard.pattern)
    ]
