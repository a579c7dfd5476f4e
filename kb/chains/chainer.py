"""The default lexical chainer: average-link clustering of a text's terms, each in one sense.

1. Each mention gets a sense. A term in one sense is a *member*, and two members of one term never join.
2. Every two members get a relatedness, a weighted sum of how alike their meanings, spellings and threads of
   sentences are. `scripts/fit_chains.py` fits the weights.
3. Average link merges the members into chains, down to a threshold that is set for each text.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kb.chains.reading import UNKNOWN, Reading, rows_of
from kb.chains.records import Assignment
from kb.chains.weights import load_weights
from kb.taxonomy.hierarchy import NO_NODE
from kb.taxonomy.senses import Senses
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, pairs_within, unit_rows
from kb.util.numbering import mix

SENSE_SWITCH = 0.4
"""How much better another cluster must fit a sentence for a mention to leave its term's usual cluster."""
ONE_TOPIC, TWO_TOPICS = 0.25, 0.15
"""A noun is split if its contexts' mean cosine is above the first within halves, below the second across."""

CHANCE_SPELLING = 0.15
"""Unrelated words often share this much, such as an ending."""
SAME_THREAD = 0.5
"""Threads that are this alike, or more, are no reason to keep two members apart."""
FEW_SENTENCES = 6
"""In a text this short the threads are mostly chance, and count half."""
FIRST_STEP = 0.3
"""The weight of a walk's first step. In a pair of sentences, the second only leads back."""

LONGEST_CHAIN = 10
LINKED_SHARE, EXTRA_LINKED = 0.65, 2
"""The threshold is set so that this share of the members, and so many more, have a neighbour above it, ..."""
LOWEST_THRESHOLD, HIGHEST_THRESHOLD = 0.0, 0.3
"""... but within these limits."""
NEAR_MISS = 0.2
"""A repeated term that is left alone joins its nearest chain if it misses the threshold by less than this."""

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
    """Its row in the excerpt's senses where the term has several, or else `UNKNOWN`."""
    rarity: Floats
    proper: Floats


class Block(NamedTuple):
    """Members of one text that are compared with each other."""

    mentions: Ints
    member: Ints
    """For each of those mentions, its member, counted from 0."""
    term: Ints
    features: dict[str, Floats]
    """Each is a symmetric table, members × members."""


def chain_mentions(reading: Reading, stricter: float = 0) -> Assignment:
    """Put each mention in one chain. `stricter` is added to every text's threshold."""
    weights, (sense, node) = load_weights("chains"), choose_senses(reading)
    chain, members_before = np.empty(len(sense), int), 0
    for block in blocks(reading, sense, node):
        table = np.sum([weights[name] * values for name, values in block.features.items()], axis=0)
        table[block.term[:, None] == block.term] = -np.inf
        chains = _cluster(table.round(_DIGITS), stricter, np.bincount(block.member) > 1)
        chain[block.mentions] = members_before + chains[block.member]
        members_before += len(table)
    return Assignment(np.arange(len(chain)), chain, node)


def choose_senses(reading: Reading) -> tuple[Ints, Ints]:
    """Return each mention's place among its term's senses, or `UNKNOWN`, and its cluster, or `NO_NODE`.

    Of its sense's clusters, a term takes the one whose centre is nearest to the other terms of its sentences.
    Where the base has no induced senses, each cluster is a sense: a mention then leaves its term's cluster
    for one that fits its own sentence far better.
    """
    excerpt, term, sense = reading.excerpt, reading.mentions.term, reading.senses
    induced = rows_of(np.diff(excerpt.senses.bounds), reading.rows)[term] > 0
    first, count = (each[term] for each in reading.cluster_ranges)
    choice = np.zeros(len(term), int)
    if len(own := np.flatnonzero(count > 1)):
        context = _contexts(reading, own)
        # A term with fewer clusters than the others repeats its last, which then wins no tie.
        options = first[own] + np.minimum(np.arange(count.max())[:, None], count[own] - 1)
        fit = np.array([np.vecdot(excerpt.centres[option], context) for option in options])
        fit[induced[own] & (excerpt.cluster_sense[options] != sense[own])] = -np.inf
        member = term[own] * (sense.max() + 1) + sense[own]
        usual = np.argmax([np.bincount(member, row) for row in fit], axis=0)[member]
        switches = ~induced[own] & (fit.max(axis=0) > fit[usual, np.arange(len(own))] + SENSE_SWITCH)
        choice[own] = np.where(switches, fit.argmax(axis=0), usual)
    place = np.where(count > 0, first + choice, UNKNOWN)
    place[induced & (np.append(excerpt.cluster_sense, UNKNOWN)[place] != sense)] = UNKNOWN
    sense = np.where(induced, sense, np.where(count > 0, choice, UNKNOWN))
    return sense, np.append(excerpt.clusters.node, NO_NODE)[place]


def blocks(reading: Reading, sense: Ints, node: Ints) -> Iterator[Block]:
    """Describe the pairs of members of each text, given each mention's sense and cluster."""
    mentions, sentence_bounds = reading.mentions, reading.tokens.text_bounds
    member, example = _number_members(reading, _split_uses(reading, sense), node)
    term = mentions.term[example]
    row, senses = reading.rows[term], reading.excerpt.senses
    ambiguous = rows_of(np.diff(senses.bounds), row) > 1
    own_sense = np.where(ambiguous, senses.bounds[row] + sense[example], UNKNOWN)
    members, leanings = (
        Members(term, row, own_sense, reading.rarity[term], reading.proper[term]),
        _leanings(senses),
    )

    text, sentences = owners(mentions.bounds), np.diff(sentence_bounds)
    passages = np.minimum(sentences, _PASSAGES)
    passage = (mentions.sentence - sentence_bounds[text]) * passages[text] // sentences[text]
    by_member, mention_bounds = member.argsort(), bounds_of(np.bincount(member))

    text = text[example]
    opens_block = (np.arange(len(text)) - text.searchsorted(text)) % _BLOCK == 0
    starts = np.flatnonzero(opens_block).tolist()
    one, other, cosine = spelled_alike([mentions.terms[at] for at in term.tolist()], opens_block.cumsum())
    for start, end in zip(starts, [*starts[1:], len(term)], strict=True):
        block = Members._make(column[start:end] for column in members)
        own = by_member[mention_bounds[start] : mention_bounds[end]]
        occurs = np.zeros((end - start, passages[text[start]]), np.float32)
        occurs[member[own] - start, passage[own]] = 1
        spelling, pairs = np.zeros((end - start,) * 2, np.float32), slice(*one.searchsorted([start, end]))
        spelling[one[pairs] - start, other[pairs] - start] = np.maximum(cosine[pairs] - CHANCE_SPELLING, 0)
        features = _features(reading, block, leanings, spelling + spelling.T, occurs)
        yield Block(own, member[own] - start, block.term, features)


def _split_uses(reading: Reading, sense: Ints) -> Ints:
    """Number the uses of each term: its senses, and the halves of one that the text uses on two topics.

    This catches a meaning that the base's corpus lacks. The halves gather around two far-apart mentions.
    """
    term = reading.mentions.term
    use = 2 * ((sense + 1) * len(reading.rows) + term)
    _, _, group, count = np.unique_all(use)
    own = np.flatnonzero((count[group] >= 4) & (reading.proper[term] == 0))
    if not len(own):
        return use
    own = own[use[own].argsort(kind="stable")]
    contexts, (_, starts, group, count) = _contexts(reading, own), np.unique_all(use[own])

    def least_like(vectors: Floats) -> Floats:
        return contexts[np.lexsort((np.vecdot(contexts, vectors[group]), group))[starts]]

    outlier = least_like(np.add.reduceat(contexts, starts))
    second = np.vecdot(contexts, (outlier - least_like(outlier))[group]) > 0
    sums = np.array([np.add.reduceat(contexts * half[:, None], starts) for half in (second, ~second)])
    sizes = np.array([np.bincount(group, half) for half in (second, ~second)])
    within = (np.vecdot(sums, sums) - sizes) / np.maximum(sizes * (sizes - 1), 1)
    across = np.vecdot(sums[0], sums[1]) / np.maximum(sizes.prod(axis=0), 1)
    use[own] += second & ((within.min(axis=0) > ONE_TOPIC) & (across < TWO_TOPICS))[group]
    return use


def _contexts(reading: Reading, mentions: Ints) -> Floats:
    """Return the direction of the topics of the other terms in each mention's sentence."""
    sentence, term = reading.mentions.sentence[mentions], reading.mentions.term[mentions]
    return unit_rows(reading.sentence_topics[sentence] - reading.topics[term])


def _number_members(reading: Reading, use: Ints, node: Ints) -> tuple[Ints, Ints]:
    """Return each mention's member, and a mention of each member.

    In a text, the most mentioned members come first, then neighbours in the hierarchy, so that a block holds
    those that most need each other. The order owes nothing to the text's.
    """
    mentions, hierarchy = reading.mentions, reading.excerpt.clusters.hierarchy
    _, example, member, count = np.unique_all(use)
    place = np.append(hierarchy.ancestry.place, NO_NODE)[node[example]]
    term = mentions.term[example]
    order = np.lexsort((mentions.alphabetical[term], place, -count, owners(mentions.term_bounds)[term]))
    return np.argsort(order)[member], example[order]


def _leanings(senses: Senses) -> Floats:
    """Return how each sense's mean context differs from its term's. The term's vectors blur its senses."""
    leanings = senses.vectors.copy()
    for _, own in senses.ambiguous():
        leanings[own] -= senses.share[own] @ senses.vectors[own]
    return leanings


def _features(
    reading: Reading, members: Members, leanings: Floats, spelling: Floats, occurs: Floats
) -> dict[str, Floats]:
    """Compare every two members. `occurs` is members × sentences.

    Sharing a sentence is no reason to chain two terms, so their threads can only count against it.
    """
    excerpt, names, sentences = reading.excerpt, members.proper, occurs.shape[1]
    meanings, kinds = rows_of(excerpt.vectors, members.row), rows_of(excerpt.kind_vectors, members.row)
    meanings[:, : leanings.shape[1]] += rows_of(leanings, members.sense)
    meanings, topics = unit_rows(meanings), rows_of(excerpt.topic_vectors, members.row)
    meaning, kind, threads = meanings @ meanings.T, kinds @ kinds.T, _threads(occurs, topics, members.rarity)
    near = np.maximum(meaning + kind, 0)
    hubness = np.sqrt(np.vecdot(near, near) / len(near))
    return {
        "meaning": meaning,
        "kind": kind,
        "spelling": spelling,
        "two names": np.outer(names, names),
        "name and noun": np.abs(names[:, None] - names),
        "hubness": hubness[:, None] + hubness,
        "threads apart": np.maximum(SAME_THREAD - threads @ threads.T, 0)
        * (sentences / (sentences + FEW_SENTENCES)),
    }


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


def _cluster(table: Floats, stricter: float, repeated: Bools) -> Ints:
    """Return each member's chain, as one of the members."""
    nearest = table.max(axis=1)
    unlinked = max(int((1 - LINKED_SHARE) * len(table)) - EXTRA_LINKED, 0)
    threshold = np.sort(nearest)[unlinked] - 10**-_DIGITS / 2
    threshold = min(max(threshold, LOWEST_THRESHOLD), HIGHEST_THRESHOLD) + stricter
    chain = average_link(table, threshold, LONGEST_CHAIN)
    alone, lowered = np.bincount(chain)[chain] == 1, max(threshold - NEAR_MISS, LOWEST_THRESHOLD + stricter)
    for member in np.flatnonzero(alone & repeated & (nearest > lowered)).tolist():
        means = np.bincount(chain, table[member])[chain] / np.bincount(chain)[chain]
        if np.count_nonzero(chain == chain[member]) == 1 and means.max() > lowered:
            chain[member] = chain[means.argmax()]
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
