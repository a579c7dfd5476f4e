"""Word sense induction by context-group discrimination (Schütze 1998), with a test for the number of senses.

1. Sample a term's mentions, one from each document, so that no one author's habit can be a sense.
2. Cut them into many small groups, by spherical k-means on their context vectors.
3. Merge the groups until every two that are left differ both in topic and in collocates.

Topic alone would split any widely used word. But "government" keeps its collocates (plan, minister) in every
topic, while the two "court"s share none. Terms are worked on in batches, as arrays of terms × mentions.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, dok_array

from kb.taxonomy.senses import CONCENTRATION, DIMENSIONS, EXAMPLES, Senses, Words, windows
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, unit_rows
from kb.util.sparse import pattern, row_items, tally, totals

MIN_DOCUMENTS, MIN_SHARE = 5, 0.07
"""A sense needs so many documents, and this share of the term's."""
MIN_SAMPLE, MAX_SAMPLE = 16, 400
"""A term in fewer documents than the first has one sense."""

_MAX_GROUPS = 8
_ITERATIONS = 6
_OVERLAP_PRIOR = 1.5
"""Added to both sides of the overlap's ratio, so that groups with few collocates count as overlapping."""
_MIN_BLOCKS, _MIN_BLOCK_WORDS = 200, 500
"""A text counts as several documents if it has more than 1/200 of the corpus, and more than 500 words."""
_MENTIONS_PER_BATCH = 20_000
_LABEL_TERMS = 3


class SplitTest(NamedTuple):
    """When two groups of mentions are two senses. `scripts/tune_senses.py` scores other values."""

    max_cosine: float = -0.1
    """Of their mean context vectors, corrected for the noise of a small group. Unrelated ones have 0."""
    cosine_per_dependence: float = 6
    """The limit rises by this times the unit's `_Batch.dependence`."""
    max_overlap: float = 0.38
    """The collocates that two mentions share across the groups, over those shared within a group."""
    min_coherence: float = 0.15
    """The mean cosine of two contexts within each. Below it a group is a leftover, and no sense."""


SPLIT_TEST = SplitTest()


@dataclass(frozen=True)
class InducedSenses(Senses):
    """The senses of all units. A unit's only sense has no collocates and no examples."""

    collocates: list[list[int]]
    """For each sense, the units that tell it from the others best. They make its label."""
    examples: list[list[int]]
    """For each sense, its most typical sentences in the stream."""


class _Sense(NamedTuple):
    share: float
    vector: Floats
    collocates: list[int]
    examples: list[int]


@dataclass(frozen=True)
class _Batch:
    """The sampled mentions of some units. A unit with fewer than the others is padded at the end."""

    units: Ints
    repeats: Floats
    """Units × mentions: how many mentions of its document each stands for, or 0 for padding."""
    sentence: Ints
    contexts: Floats
    """Units × mentions × dimensions, of length 1."""
    collocates: csr_array
    """All mentions × pairs of a unit and a word: the word's weight in the window × its PPMI with the unit."""
    collocate_word: Ints
    dependence: Floats
    """For each unit, the mean share of a context word's occurrences that are beside that unit.

    Such words learned their vectors from the unit itself, which makes even its unrelated senses look alike.
    """

    @cached_property
    def real(self) -> Bools:
        return self.repeats > 0

    def only(self, rows: Ints) -> "_Batch":
        mentions = np.arange(self.repeats.size).reshape(self.repeats.shape)[rows].ravel()
        own = self.units[rows], self.repeats[rows], self.sentence[rows], self.contexts[rows]
        return _Batch(*own, self.collocates[mentions], self.collocate_word, self.dependence[rows])


def induce_senses(
    vocabulary: Vocabulary, stream: Stream, terms: Floats, test: SplitTest = SPLIT_TEST
) -> InducedSenses:
    """Return the senses of every unit. `terms` is from `context_terms`. A compound has one sense."""
    readable = is_readable(stream)
    found = [[_Sense(1.0, np.zeros(terms.shape[1], np.float32), [], [])]] * len(terms)
    for batch in _batches(stream, terms, np.array([" " not in name for name in vocabulary.names])):
        group = _merge(batch, _kmeans(batch, _seeds(batch), prior=False), test)
        if len(rows := _split_units(group)):
            split = batch.only(rows)
            group = _merge(split, _kmeans(split, group[rows], prior=True), test)
            for row in _split_units(group).tolist():
                found[split.units[row]] = _describe(split, row, group[row], len(terms), readable)
    share, vectors, collocates, examples = zip(*(sense for own in found for sense in own), strict=True)
    bounds = bounds_of([len(own) for own in found])
    return InducedSenses(bounds, np.array(share), np.array(vectors), list(collocates), list(examples))


def words_of(stream: Stream) -> Words:
    sentence = owners(stream.sentence_bounds)
    return Words(stream.word, stream.position, sentence, owners(stream.text_bounds)[sentence])


def is_readable(stream: Stream) -> Bools:
    """Tell which sentences have a good length for an example."""
    length = np.diff(stream.sentence_spans).ravel()
    return (length >= 50) & (length <= 240)


def _batches(stream: Stream, terms: Floats, eligible: Bools) -> Iterator[_Batch]:
    """Yield the units that have documents enough for two senses, those with similar numbers together."""
    words = words_of(stream)
    frequency = np.bincount(words.word, minlength=len(terms))
    vectors = np.pad(terms, ((0, len(frequency) - len(terms)), (0, 0)))
    mentions, repeats, bounds = _sample(words, stream.text_length, frequency, eligible)
    sizes = np.minimum(np.diff(bounds), MAX_SAMPLE)
    units = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= MIN_SAMPLE)]
    while len(units):
        width = sizes[units[0]]
        some, units = np.split(units, [_MENTIONS_PER_BATCH // width])
        real = np.arange(width) < sizes[some, None]
        place = bounds[some, None] + np.arange(width) * real
        word, weight = windows(words, mentions[place].ravel())
        weight *= real.reshape(-1, 1)
        rows = np.arange(len(word) + 1, dtype=np.int32) * word.shape[1]
        counts = csr_array((weight.ravel(), word.ravel(), rows), (len(word), len(frequency)))
        counts.eliminate_zeros()
        contexts = unit_rows(counts @ vectors).reshape(len(some), width, -1)
        collocates = _collocates(counts.tocsc(), frequency, frequency[some] / real.sum(axis=1))
        real &= contexts.any(axis=2)
        yield _Batch(some, repeats[place] * real, words.sentence[mentions[place]], contexts, *collocates)


def _sample(words: Words, text_length: Ints, frequency: Ints, eligible: Bools) -> tuple[Ints, Ints, Ints]:
    """Return a random mention of each unit in each document, how many it stands for, and the units' bounds.

    A very frequent unit's mentions are thinned first. Each unit's come in random order.
    """
    random = np.random.default_rng(0)
    chance = np.zeros(len(frequency), np.float32)
    chance[: len(eligible)] = eligible * 4 * MAX_SAMPLE / np.maximum(frequency[: len(eligible)], 1)
    chance[frequency < MIN_SAMPLE] = 0
    mentions = random.permutation(np.flatnonzero(random.random(len(words.word), "f4") < chance[words.word]))
    block_words = max(int(text_length.sum()) // _MIN_BLOCKS, _MIN_BLOCK_WORDS)
    first_block = bounds_of(text_length // block_words + 1)
    block = first_block[words.text[mentions]] + words.position[mentions] // block_words
    _, first, repeats = np.unique(
        words.word[mentions] * first_block[-1] + block, return_index=True, return_counts=True
    )
    unit = words.word[mentions[first]]
    order = np.argsort(unit + random.random(len(unit)))
    return mentions[first[order]], repeats[order], bounds_of(np.bincount(unit, minlength=len(eligible)))


def _collocates(counts: csc_array, frequency: Ints, scale: Floats) -> tuple[csr_array, Ints, Floats]:
    """Return the last three fields of a `_Batch`, given the weights of its windows as mentions × words.

    Each sampled mention of unit i stands for `scale[i]` mentions.
    """
    width = counts.shape[0] // len(scale)
    counts.sum_duplicates()
    mention, word, unit = counts.indices, owners(counts.indptr), counts.indices // width
    starts = np.flatnonzero((np.diff(word, prepend=-1) != 0) | (np.diff(unit, prepend=-1) != 0))
    bounds = np.append(starts, counts.nnz).astype(np.int32)
    together, unit, word = np.add.reduceat(counts.data, starts), unit[starts], word[starts]
    total = np.maximum(totals(unit, together, len(scale)), 1e-9)
    beside = np.minimum((np.diff(bounds) - 1) * scale[unit] / frequency[word], 1)
    ppmi = np.log(np.maximum(together / total[unit] * frequency.sum() / frequency[word], 1))
    values = counts.data * ppmi.repeat(np.diff(bounds))
    values /= np.sqrt(totals(mention, values**2) + 1e-12)[mention]
    matrix = csc_array((values.astype(np.float32), mention, bounds), (counts.shape[0], len(starts)))
    return matrix.tocsr(), word, totals(unit, together * beside, len(scale)) / total


def _split_units(group: Bools) -> Ints:
    return np.flatnonzero(group.any(axis=1).sum(axis=1) > 1)


def _seeds(batch: _Batch) -> Bools:
    """Start about √n groups, each from one mention. Return units × mentions × groups, true for members.

    As in k-means++, a mention is drawn in proportion to its squared distance from the seeds so far.
    """
    wanted, units = np.minimum(np.sqrt(batch.real.sum(axis=1)), _MAX_GROUPS), np.arange(len(batch.units))
    seeds, distance = np.zeros((*batch.real.shape, _MAX_GROUPS), bool), 2.0 * batch.real
    random = np.random.default_rng(0)
    for group in range(_MAX_GROUPS):
        drawn = (distance / random.exponential(size=distance.shape)).argmax(axis=1)
        seeds[units, drawn, group] = group <= np.maximum(wanted - 1, 0)
        distance = np.minimum(distance, 1 - (batch.contexts @ batch.contexts[units, drawn, :, None])[..., 0])
    return seeds


def _kmeans(batch: _Batch, group: Bools, prior: bool) -> Bools:
    """Improve the groups by spherical k-means. With `prior`, a large group wins the doubtful mentions."""
    for _ in range(_ITERATIONS):
        members = group.astype(np.float32)
        size, centres = members.sum(axis=1, keepdims=True), unit_rows(members.mT @ batch.contexts)
        odds = np.where(size > 0, prior * np.log(np.maximum(size, 1)) / CONCENTRATION, -np.inf)
        best = (batch.contexts @ centres.mT + odds).argmax(axis=2)
        group = (best[..., None] == np.arange(group.shape[2])) & batch.real[..., None]
    return group


def _merge(batch: _Batch, group: Bools, test: SplitTest) -> Bools:
    """Merge groups that are one sense, those with the most similar contexts first."""
    units, _, groups = group.shape
    members = group.astype(np.float32)
    size, sums = members.sum(axis=1), members.mT @ batch.contexts
    mention, own = np.divmod(np.flatnonzero(group), groups)
    by_group = tally(mention // group.shape[1] * groups + own, mention, (units * groups, group[..., 0].size))
    bags = by_group @ batch.collocates
    shared, overlaps = (bags @ bags.T).tocoo(), np.zeros((units, groups, groups), np.float32)
    overlaps[*np.divmod(shared.row, groups), shared.col % groups] = shared.data
    # The dot products of all pairs of different mentions, summed for each two groups. Merging adds them.
    products = np.stack([sums @ sums.mT, overlaps]) - size[..., None] * np.eye(groups, dtype=np.float32)

    for _ in range(groups - 1):
        cosine, same = _compare(products, size, batch.dependence, test)
        unit = np.flatnonzero(same.any(axis=(1, 2)))
        best = np.where(same, cosine, -np.inf).reshape(units, -1)[unit].argmax(axis=1)
        merged = np.tile(np.eye(groups, dtype=np.float32), (len(unit), 1, 1))
        merged[np.arange(len(unit)), best % groups] = np.eye(groups)[best // groups]
        products[:, unit] = merged.mT @ products[:, unit] @ merged
        size[unit], members[unit] = (size[unit, None] @ merged)[:, 0], members[unit] @ merged
    return members > 0


def _compare(products: Floats, size: Floats, dependence: Floats, test: SplitTest) -> tuple[Floats, Bools]:
    """Return units × groups × groups: the corrected cosine, and above the diagonal whether two must merge."""
    crossed = size[:, None] * size[..., None]
    pairs = np.maximum(crossed - size[..., None] * np.eye(size.shape[1]), 1)
    means = products / pairs
    coherence, shared_within = np.maximum(means.diagonal(axis1=2, axis2=3), 0)
    length = np.sqrt(np.maximum(coherence, test.min_coherence))
    cosine = means[0] / length[:, None] / length[..., None]
    weighted = shared_within * size
    expected = (
        pairs * (weighted[:, None] + weighted[..., None]) / np.maximum(size[:, None] + size[..., None], 1)
    )
    overlap = (products[1] + _OVERLAP_PRIOR) / (expected + _OVERLAP_PRIOR)
    weak = size < np.maximum(MIN_DOCUMENTS, MIN_SHARE * size.sum(axis=1, keepdims=True))
    weak |= coherence < test.min_coherence
    max_cosine = test.max_cosine + test.cosine_per_dependence * dependence[:, None, None]
    same = (cosine > max_cosine) | (overlap > test.max_overlap) | weak[:, None] | weak[..., None]
    return cosine, same & (np.triu(crossed, 1) > 0)


def _describe(batch: _Batch, row: int, group: Bools, units: int, readable: Bools) -> list[_Sense]:
    """Return one unit's senses, the commonest first."""
    members, sentence = group[:, group.any(axis=0)].T, batch.sentence[row]
    shares = members @ batch.repeats[row] / batch.repeats[row].sum()
    centres = unit_rows(members @ batch.contexts[row])
    fit = centres @ batch.contexts[row].T
    margin = fit - np.sort(fit, axis=0)[-2]

    collocates = batch.collocates[row * len(group) : (row + 1) * len(group)]
    columns, column = np.unique_inverse(collocates.indices)
    word = batch.collocate_word[columns]
    weights = members @ csr_array((np.sqrt(collocates.data), column, collocates.indptr)) * (word < units)
    # A telling collocate is strong in one sense, and most of its strength is there.
    telling = weights**2 / np.maximum(weights.sum(axis=0), 1e-9)
    senses = []
    for sense in np.argsort(-shares, kind="stable").tolist():
        best = np.argsort(-telling[sense], kind="stable")[:_LABEL_TERMS]
        label = word[best[telling[sense, best] > 0]].tolist()
        typical = np.lexsort((margin[sense], readable[sentence], members[sense]))[::-1]
        senses.append(_Sense(shares[sense], centres[sense], label, sentence[typical[:EXAMPLES]].tolist()))
    return senses


def cluster_senses(senses: Senses, members: csr_array, vectors: Floats) -> dict[tuple[int, int], int]:
    """Return, by cluster and unit, the sense of each membership of a unit that has several senses.

    A cluster goes to the sense whose contexts are most like the cluster's other members.
    """
    return {
        (cluster, unit): int(fit[cluster].argmax())
        for unit, clusters, fit in _fits(senses, members, vectors)
        for cluster in clusters.tolist()
    }


def with_sense_clusters(senses: Senses, members: csr_array, vectors: Floats) -> csr_array:
    """Return `members` with one more membership for each sense that none of its unit's clusters goes to.

    The unit joins the cluster that suits that sense best, with their cosine as its membership.
    """
    added = dok_array(members.shape, dtype=members.dtype)
    for unit, clusters, fit in _fits(senses, members, vectors):
        winner = fit.argmax(axis=1)
        for sense in np.setdiff1d(np.arange(fit.shape[1]), winner[clusters]).tolist():
            suits = np.maximum(fit[:, sense], 0) * (winner == sense)
            added[suits.argmax(), unit] += suits.max()
    grown: csr_array = members + added.tocsr()
    return grown


def _fits(senses: Senses, members: csr_array, vectors: Floats) -> Iterator[tuple[int, Ints, Floats]]:
    """Yield each unit with several senses, its clusters, and the cosines of all clusters × its senses."""
    vectors = unit_rows(vectors[:, :DIMENSIONS])
    sums, clusters_of = pattern(members) @ vectors, members.T.tocsr()
    centres = unit_rows(sums)
    for unit, rows in senses.ambiguous():
        own, clusters = senses.vectors[rows], row_items(clusters_of, unit)
        fit = centres @ own.T
        fit[clusters] = unit_rows(sums[clusters] - vectors[unit]) @ own.T
        yield unit, clusters, fit
