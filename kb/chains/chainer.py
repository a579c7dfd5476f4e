"""The default lexical chainer: average-link clustering of a text's terms, each in one sense.

1. Each mention gets a sense. A term in one sense is a *member*.
2. Every two members get a relatedness, from their meanings, their spelling and their sentences.
3. Average link merges the members into chains, down to a threshold that is set for each text.
"""

from typing import NamedTuple

import numpy as np

from kb.chains.reading import UNKNOWN, Reading, rows_of
from kb.chains.records import Assignment
from kb.taxonomy.hierarchy import NO_NODE
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, pairs_within, unit_rows
from kb.util.numbering import mix

SENSE_SWITCH = 0.4
"""How much better another sense must fit a sentence for the mention to leave the sense of the whole text."""

MEANING, KIND, SPELLING = 0.45, 0.45, 1.0
"""The weights of the distributional similarity, of being one kind of thing, and of shared 4-grams."""
CHANCE_SPELLING = 0.15
"""Unrelated words often share this much, such as an ending."""
NAMES, MIXED = 0.13, -0.11
"""Added for two proper names, and for a name with a common noun."""
SENSE = 0.2
"""A term's vectors blur its senses, so where a text uses several, each draws the terms near its cluster."""
HUBNESS = 0.14
"""Terms that are near many others lose this much of that nearness, or they would gather everything."""
SAME_THREAD, THREAD_PENALTY = 0.5, 0.8
"""Two members whose threads are less alike than the first lose the second times the shortfall."""
FEW_SENTENCES = 6
"""In a text this short the threads are mostly chance, and the penalty is halved."""
FIRST_STEP = 0.3
"""The weight of a walk's first step. In a pair of sentences, the second only leads back."""

LONGEST_CHAIN = 10
LINKED_SHARE, EXTRA_LINKED = 0.69, 2
"""The threshold is set so that this share of the members, and so many more, have a neighbour above it, ..."""
LOWEST_THRESHOLD, HIGHEST_THRESHOLD = 0.0, 0.39
"""... but within these limits."""
NEAR_MISS = 0.15

_BLOCK = 1_500
"""The most members that are compared with each other. Most texts are one block."""
_PASSAGES = 500
"""A text with more sentences than this is read as so many passages."""
_DIGITS = 4
"""Relatedness is rounded, so that the order of a sum does not decide a tie."""
_GRAM = 4


class Members(NamedTuple):
    """Terms in one sense each, one a row."""

    term: Ints
    row: Ints
    """The term's row in the excerpt, or `UNKNOWN`."""
    sense: Ints
    """The sense where the term has another in the text too, or else `UNKNOWN`."""
    rarity: Floats
    proper: Floats


def chain_mentions(reading: Reading, stricter: float = 0) -> Assignment:
    """Put each mention in one chain. `stricter` is added to every text's threshold."""
    mentions, sentence_bounds = reading.mentions, reading.tokens.text_bounds
    sense = choose_senses(reading)
    node = np.append(reading.excerpt.clusters.node, NO_NODE)[sense]
    member, example = _number_members(reading, node)
    term = mentions.term[example]
    own_sense = np.where(np.bincount(term)[term] > 1, sense[example], UNKNOWN)
    members = Members(term, reading.rows[term], own_sense, reading.rarity[term], reading.proper[term])

    text, sentences = owners(mentions.bounds), np.diff(sentence_bounds)
    passages = np.minimum(sentences, _PASSAGES)
    passage = (mentions.sentence - sentence_bounds[text]) * passages[text] // sentences[text]
    by_member, mention_bounds = member.argsort(), bounds_of(np.bincount(member))

    text = text[example]
    opens_block = (np.arange(len(text)) - text.searchsorted(text)) % _BLOCK == 0
    starts = np.flatnonzero(opens_block).tolist()
    one, other, cosine = spelled_alike([mentions.terms[at] for at in term.tolist()], opens_block.cumsum())
    chain = np.empty(len(term), int)
    for start, end in zip(starts, [*starts[1:], len(term)], strict=True):
        block = Members._make(column[start:end] for column in members)
        own = by_member[mention_bounds[start] : mention_bounds[end]]
        occurs = np.zeros((end - start, passages[text[start]]), np.float32)
        occurs[member[own] - start, passage[own]] = 1
        spelling, pairs = np.zeros((end - start,) * 2, np.float32), slice(*one.searchsorted([start, end]))
        spelling[one[pairs] - start, other[pairs] - start] = np.maximum(cosine[pairs] - CHANCE_SPELLING, 0)
        table = relatedness(reading, block, spelling, occurs).round(_DIGITS)
        table[block.term[:, None] == block.term] = -np.inf  # Two senses of one term do not draw each other.
        chain[start:end] = start + _cluster(table, stricter, block.sense != UNKNOWN)
    return Assignment(np.arange(len(member)), chain[member], node)


def choose_senses(reading: Reading) -> Ints:
    """Return each mention's sense, as its place among the excerpt's, or `UNKNOWN`.

    A sense's fit is the cosine of its cluster's centre and the summed `topics` of the sentence's other terms.
    A term takes the sense that fits its mentions best, and keeps it but where another fits far better.
    """
    term, (first, count) = reading.mentions.term, reading.cluster_ranges
    sense = first[term]
    if len(ambiguous := np.flatnonzero(count[term] > 1)):
        own, sentence = term[ambiguous], reading.mentions.sentence[ambiguous]
        context = unit_rows(reading.sentence_topics[sentence] - reading.topics[own])
        # A term with fewer senses than the others repeats its last, which then wins no tie.
        options = first[own] + np.minimum(np.arange(count.max())[:, None], count[own] - 1)
        fit = np.array([np.vecdot(reading.excerpt.centres[option], context) for option in options])
        usual, places = np.argmax([np.bincount(own, row) for row in fit], axis=0), np.arange(len(own))
        fit[usual[own], places] += SENSE_SWITCH
        sense[ambiguous] = options[fit.argmax(axis=0), places]
    return np.where(count[term] > 0, sense, UNKNOWN)


def _number_members(reading: Reading, node: Ints) -> tuple[Ints, Ints]:
    """Return each mention's member, and a mention of each member.

    In a text, the most mentioned members come first, then neighbours in the hierarchy, so that a block holds
    those that most need each other. The order owes nothing to the text's.
    """
    mentions, hierarchy = reading.mentions, reading.excerpt.clusters.hierarchy
    keys = (node + 1) * len(mentions.terms) + mentions.term
    _, example, member, count = np.unique_all(keys)
    place = np.append(hierarchy.ancestry.place, NO_NODE)[node[example]]
    term = mentions.term[example]
    order = np.lexsort((mentions.alphabetical[term], place, -count, owners(mentions.term_bounds)[term]))
    return np.argsort(order)[member], example[order]


def relatedness(reading: Reading, members: Members, spelling: Floats, occurs: Floats) -> Floats:
    """Return members × members: how well two would sit in one chain. `occurs` is members × sentences.

    They must be alike in meaning, and belong to one thread of the text. Sharing a sentence is no reason to
    chain two terms, so the threads only lower the result.
    """
    excerpt, proper = reading.excerpt, members.proper
    meanings, kinds = rows_of(excerpt.vectors, members.row), rows_of(excerpt.kind_vectors, members.row)
    topics = rows_of(excerpt.topic_vectors, members.row)
    table: Floats = MEANING * (meanings @ meanings.T) + KIND * (kinds @ kinds.T)
    near = np.maximum(table, 0)
    half = SPELLING * spelling + (NAMES / 2 - MIXED) * np.outer(proper, proper)
    half += (MIXED * proper - HUBNESS * np.sqrt(np.vecdot(near, near) / len(near)))[:, None]
    half += SENSE * rows_of(excerpt.centres, members.sense) @ topics.T
    table += half + half.T
    threads, sentences = _threads(occurs, topics, members.rarity), occurs.shape[1]
    penalty = THREAD_PENALTY * sentences / (sentences + FEW_SENTENCES)
    table += penalty * np.minimum(threads @ threads.T - SAME_THREAD, 0)
    return table


def _threads(occurs: Floats, topics: Floats, rarity: Floats) -> Floats:
    """Return, for each member, where a random walk of two steps from its sentences ends, centred.

    A step goes to another sentence, in proportion to the topics and the repeated terms that the two share.
    """
    weights = occurs.T * rarity
    about, repeats = unit_rows(weights @ topics), unit_rows(weights * (occurs.sum(axis=1) > 1))
    cosines = np.maximum(about @ about.T, 0)
    steps = cosines * cosines * cosines + repeats @ repeats.T
    np.fill_diagonal(steps, 0)
    steps += 1e-6
    steps /= steps.sum(axis=1, keepdims=True)
    reach = steps @ steps + FIRST_STEP * steps
    return unit_rows(occurs @ unit_rows(reach - reach.mean(axis=0)))


def spelled_alike(terms: list[str], group: Ints) -> tuple[Ints, Ints, Floats]:
    """Return the pairs i < j of one group that share a character 4-gram, with the cosines of their sets.

    A word's edges count as characters.

    >>> first, second, cosine = spelled_alike(["Russia", "oil", "Russian"], np.zeros(3, int))
    >>> first.tolist(), second.tolist(), cosine.round(2).tolist()  # 4 / √(5 × 6)
    ([0], [2], [0.73])
    """
    joined = " " + " \n ".join(terms).lower() + " \n"
    characters = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    ended = np.cumulative_sum(characters == ord("\n"), include_initial=True)
    starts = np.flatnonzero(ended[:-_GRAM] == ended[_GRAM:])
    owner = ended[starts]
    grams = group.astype(np.uint64)[owner]
    for offset in range(_GRAM):
        grams = mix(grams, characters[starts + offset])
    postings = np.unique_counts(np.unique_inverse(grams).inverse_indices * len(terms) + owner).values
    gram, holder = np.divmod(postings, len(terms))
    one, other = pairs_within(gram)
    pair, shared = np.unique_counts(holder[one] * len(terms) + holder[other])
    first, second = np.divmod(pair, len(terms))
    sizes = np.bincount(owner)
    return first, second, shared / np.sqrt(sizes[first] * sizes[second])


def _cluster(table: Floats, stricter: float, split: Bools) -> Ints:
    """Link the members. One of a term's several senses is not left alone for a near miss of the threshold."""
    nearest = table.max(axis=1)
    unlinked = max(int((1 - LINKED_SHARE) * len(table)) - EXTRA_LINKED, 0)
    threshold = np.sort(nearest)[unlinked] - 10**-_DIGITS / 2
    threshold = min(max(threshold, LOWEST_THRESHOLD), HIGHEST_THRESHOLD) + stricter
    chain = average_link(table, threshold, LONGEST_CHAIN)
    for member in np.flatnonzero(split & (nearest > threshold - NEAR_MISS)).tolist():
        if np.count_nonzero(chain == chain[member]) == 1:
            chain[member] = chain[table[member].argmax()]
    return chain


def average_link(similarity: Floats, threshold: float, limit: int) -> Ints:
    """Cluster by average link (UPGMA), and return for each item the first item of its cluster.

    The two clusters with the highest mean similarity merge, while that is above the threshold and they hold
    at most `limit` items together. Each round merges all reciprocal nearest neighbours. SciPy's linkage has
    no such limit, and importing it takes longer than chaining a hundred articles.
    """
    table, items = similarity.copy(), np.arange(len(similarity))
    np.fill_diagonal(table, -np.inf)
    size, cluster = np.ones(len(table), table.dtype), items
    while True:
        partner = table.argmax(axis=1)
        kept = items[(partner[partner] == items) & (items < partner) & (table[items, partner] > threshold)]
        if not len(kept):
            return cluster
        gone = partner[kept]
        share = size[kept] / (size[kept] + size[gone])
        size[kept] += size[gone]
        means = table[kept].T * share + table[gone].T * (1 - share)
        among = means[kept].T * share + means[gone].T * (1 - share)
        means[kept] = np.minimum(among, among.T)  # They differ by rounding alone.
        means[size[:, None] + size[kept] > limit] = -np.inf
        table[:, kept], table[kept] = means, means.T
        table[gone] = table[:, gone] = -np.inf
        merged_into = items.copy()
        merged_into[gone] = kept
        cluster = merged_into[cluster]
