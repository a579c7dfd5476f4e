"""The default chainer: average link among a text's members, which are its terms in one sense each.

The texts' tables are padded to a few shapes and stacked, so a corpus costs few array operations. A table's
shape depends on its own text alone, so no text changes the rounding of another.
"""

from collections.abc import Iterator

import numpy as np

from kb.chains.linkage import link
from kb.chains.reading import UNKNOWN, Reading, rows_of
from kb.chains.relatedness import Members, relatedness
from kb.chains.senses import NO_SENSE, choose_senses
from kb.taxonomy.hierarchy import NO_NODE
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, ranges

LONGEST_CHAIN = 10
LINKED_SHARE = 0.69
"""The bar is set so that this share of a text's members have a neighbour above it, ..."""
LOWEST_BAR, HIGHEST_BAR = 0.0, 0.39
"""... but within these limits."""
NEAR_MISS = 0.15

_SPARE = 2
"""So many more members get a neighbour, which matters in a text of a few sentences."""
_BLOCK = 1_500
"""The most members that are compared with each other."""
_PASSAGES = 500
"""A text with more sentences than this is read as so many passages."""
_DIGITS = 4
"""Similarities are rounded, so that the order of a sum does not decide a tie."""
_STEP = 16
"""Tables are padded to multiples of this many members and passages."""
_STACK_CELLS = 200_000
"""A stack of about this size stays in the processor's cache."""
_PADDING = -1


def group_mentions(reading: Reading, stricter: float) -> tuple[Ints, Ints]:
    """Return each mention's chain, and its cluster or `NO_NODE`. `stricter` is added to every bar."""
    blocks = _Blocks(reading)
    chain = np.empty(len(blocks.term), int)
    for stack, width, length in _stacks(blocks.sizes, blocks.passages):
        first, sizes = blocks.starts[stack, None], blocks.sizes[stack]
        slots = np.where(np.arange(width) < sizes[:, None], first + np.arange(width), _PADDING)
        tables, term = relatedness(blocks.members(stack, slots, length)).round(_DIGITS), blocks.term[slots]
        tables[term[:, :, None] == term[:, None]] = -np.inf  # Two senses of one term do not draw each other.
        tables[slots == _PADDING] = tables.mT[slots == _PADDING] = -np.inf
        divided = blocks.sense[slots] != NO_SENSE
        chain[slots] = first + _group(tables, _bars(tables, sizes) + stricter, divided)
    return chain[blocks.member], blocks.node


class _Blocks:
    """The members of all the texts, cut into the blocks that are compared. Most texts are one block."""

    def __init__(self, reading: Reading) -> None:
        mentions, sentence_bounds = reading.mentions, reading.tokens.text_bounds
        sense = choose_senses(reading)
        self.node = np.append(reading.excerpt.senses.node, NO_NODE)[sense]
        self.member, example = _number_members(reading, self.node)
        self._by_member, self._mention_bounds = self.member.argsort(), bounds_of(np.bincount(self.member))

        text, sentences = owners(mentions.bounds), np.diff(sentence_bounds)
        passages = np.minimum(sentences, _PASSAGES)
        self._passage = (mentions.sentence - sentence_bounds[text]) * passages[text] // sentences[text]
        text, term = text[example], mentions.term[example]
        self.starts = np.flatnonzero((np.arange(len(text)) - text.searchsorted(text)) % _BLOCK == 0)
        self.sizes, self.passages = np.diff(self.starts, append=len(term)), passages[text[self.starts]]

        # Each array by member ends with an entry for the padding.
        self.term = np.append(term, _PADDING)
        self.sense = np.append(np.where(np.bincount(term)[term] > 1, sense[example], NO_SENSE), NO_SENSE)
        """A member's sense, where its term has another in the text too."""
        self._name = np.array([*mentions.terms, ""], object)[self.term]
        self._row = np.append(reading.rows[term], UNKNOWN)
        self._rarity, self._proper = np.pad([reading.rarity[term], reading.proper[term]], ((0, 0), (0, 1)))
        self._excerpt = reading.excerpt

    def members(self, stack: Ints, slots: Ints, length: int) -> Members:
        """Return some blocks, given the member in each of their slots, with room for `length` passages."""
        starts, sizes = self.starts[stack], self.sizes[stack]
        first, after = self._mention_bounds[starts], self._mention_bounds[starts + sizes]
        mention, block = self._by_member[ranges(first, after - first)], owners(bounds_of(after - first))
        occurs = np.zeros((*slots.shape, length), np.float32)
        occurs[block, self.member[mention] - starts[block], self._passage[mention]] = 1
        excerpt, rows = self._excerpt, self._row[slots]
        return Members(
            sizes=sizes,
            sentences=self.passages[stack],
            terms=self._name[slots].ravel().tolist(),
            vectors=rows_of(excerpt.vectors, rows),
            kind_vectors=rows_of(excerpt.kind_vectors, rows),
            topics=rows_of(excerpt.topic_vectors, rows),
            centres=rows_of(excerpt.centres, self.sense[slots]),
            rarity=self._rarity[slots],
            proper=self._proper[slots],
            occurs=occurs,
        )


def _number_members(reading: Reading, node: Ints) -> tuple[Ints, Ints]:
    """Return each mention's member, and a mention of each member.

    In a text, the most mentioned members come first, then neighbours in the hierarchy, so that a block holds
    those that most need each other. The order owes nothing to the text's.
    """
    mentions, hierarchy = reading.mentions, reading.excerpt.senses.hierarchy
    keys = (node + 1) * len(mentions.terms) + mentions.term
    _, member, count = np.unique(keys, return_inverse=True, return_counts=True)
    example = np.empty(len(count), int)
    example[member] = np.arange(len(member))
    place = np.append(hierarchy.ancestry.place, NO_NODE)[node[example]]
    term = mentions.term[example]
    order = np.lexsort((mentions.alphabetical[term], place, -count, owners(mentions.term_bounds)[term]))
    return np.argsort(order)[member], example[order]


def _stacks(sizes: Ints, passages: Ints) -> Iterator[tuple[Ints, int, int]]:
    """Yield the blocks of each stack, with its numbers of members and of passages."""
    widths, lengths = -(-sizes // _STEP) * _STEP, -(-passages // _STEP) * _STEP
    for width, length in set(zip(widths.tolist(), lengths.tolist(), strict=True)):
        blocks = np.flatnonzero((widths == width) & (lengths == length))
        most = _STACK_CELLS // max(width, length) ** 2 + 1
        for start in range(0, len(blocks), most):
            yield blocks[start : start + most], width, length


def _bars(tables: Floats, sizes: Ints) -> Floats:
    nearest = np.sort(tables.max(axis=2))
    rank = np.maximum(((1 - LINKED_SHARE) * sizes).astype(int) - _SPARE, 0)
    bars: Floats = nearest[np.arange(len(sizes)), rank - sizes] - 10**-_DIGITS / 2
    return bars.clip(LOWEST_BAR, HIGHEST_BAR)


def _group(tables: Floats, bars: Floats, divided: Bools) -> Ints:
    """Link the members. A sense that its sentences have set apart is not then left alone for a near miss."""
    groups = link(tables, bars, LONGEST_CHAIN)
    table, member = divided.nonzero()
    alone = (groups[table] == groups[table, member, None]).sum(axis=1) == 1
    near = alone & (tables[table, member].max(axis=1) > bars[table] - NEAR_MISS)
    for at, one in zip(table[near].tolist(), member[near].tolist(), strict=True):
        group = groups[at]
        if np.count_nonzero(group == group[one]) == 1:
            group[one] = group[tables[at, one].argmax()]
    return groups
