"""The graph of passages and the names that they share, along which retrieval hops.

A name is a run of capitalised words, with each shorter run inside it, so that "Walsh" links to "Raoul
Walsh"; or a noun or a compound, so that text without capitals has links too. It need not be a term of the
taxonomy: the best links occur only twice. A name is kept as a hash of its terms.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntFlag
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.chains.passages import cut_passages
from kb.language.shard import Shard
from kb.language.tokens import Tag, Tokens
from kb.search.inverted_index import Collection, headings
from kb.search.terms import Terms
from kb.util.arrays import Bools, Ints, bounds_of, owners, ranges, run_sums
from kb.util.numbering import Hashes, find

PASSAGE_TOKENS = 400
"""A longer document is cut, where its topic changes, into passages of a third of this to all of it."""
_NAME_WORDS = 6
_LINKING_WORDS = 2
"""How many function words in a row a name may hold: "Bank of the West"."""
_MOST_LINKS = 200
"""A name in more passages than this leads only to those that are about it."""
_BASE = 0x9E3779B97F4A7C15


class Role(IntFlag):
    """How a passage has a name. The higher bits say that the passage is about it."""

    REPEATED = 1
    LEAD = 2
    """In the title or the first sentence."""
    WHOLE = 4
    """Not only inside a longer name."""
    COMMON = 8
    """A noun or a compound with no capital."""
    IN_TITLE = 16
    """Or, in a text with no title, within its first name."""
    OPENING = 32
    """At the start of the first name of a text with no title."""
    TITLE = 64
    """The whole title, or what it has before a comma or a bracket."""


SUBJECT = Role.TITLE | Role.OPENING


class Passages(NamedTuple):
    """The passages of some documents, with the distinct names of each."""

    numbers: Ints
    """For each passage, its document's number in the base."""
    first_sentence: Ints
    """Counted in the document."""
    bounds: Ints
    """Passage i has the mentions `bounds[i]` to `bounds[i + 1]`."""
    name: NDArray[np.uint32]
    role: Ints
    start: Ints
    """Where in the document's content a name is first mentioned."""
    length: Ints

    def without(self, numbers: Ints) -> "Passages":
        """Return the passages of all documents but these."""
        kept, sizes = ~np.isin(self.numbers, numbers), np.diff(self.bounds)
        mentions, bounds = kept.repeat(sizes), bounds_of(sizes[kept]).astype(np.int32)
        columns = self.name[mentions], self.role[mentions], self.start[mentions], self.length[mentions]
        return Passages(self.numbers[kept], self.first_sentence[kept], bounds, *columns)


class _Spans(NamedTuple):
    """Runs of words."""

    start: Ints
    end: Ints
    role: Ints


def name_keys(terms: Hashes, start: Ints, end: Ints) -> NDArray[np.uint32]:
    """Return a hash of each run of terms, from prefix sums as in Rabin and Karp's polynomial hash."""
    powers = np.full(len(terms), _BASE, np.uint64).cumprod()
    inverses = np.full(len(terms), pow(_BASE, -1, 1 << 64), np.uint64).cumprod()
    sums = np.append(np.uint64(0), (terms * powers).cumsum())
    return np.asarray((sums[end] - sums[start]) * inverses[start] * np.uint64(_BASE) >> 32, np.uint32)


def find_passages(shard: Shard, terms: Terms) -> Passages:
    """Cut a shard's documents into passages, and find their names. Each passage has its title's names too."""
    tokens, keys = shard.tokens, terms.keys[terms.spelling]
    word_bounds, text_bounds = terms.token.searchsorted(tokens.sentence_bounds), tokens.text_bounds
    sentence, text_of = owners(word_bounds), owners(text_bounds)
    is_heading = headings(np.diff(word_bounds), text_bounds)
    stem = np.unique(terms.keys, return_inverse=True)[1][terms.spelling[terms.is_content]]
    lengths = np.diff(tokens.sentence_bounds)
    cuts = cut_passages(sentence[terms.is_content], stem, lengths, text_bounds, PASSAGE_TOKENS)
    cuts = np.setdiff1d(cuts, np.flatnonzero(is_heading) + 1)
    text = text_of[cuts[:-1]]

    start, end, role = _names(tokens, terms, sentence, is_heading)
    passage, in_title = owners(cuts)[sentence[start]], is_heading[sentence[start]]
    copies = np.where(in_title, np.bincount(text)[text[passage]], 1)
    mention = np.arange(len(start)).repeat(copies)
    name, passage = name_keys(keys, start, end)[mention], ranges(passage, copies)

    pairs = passage << 32 | name
    order = np.argsort(pairs)
    firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    mention, passage, name = mention[order], passage[order[firsts]], name[order[firsts]]
    begins, stops = tokens.start[terms.token[start]], tokens.end[terms.token[end - 1]]
    # Of a name's mentions the first is shown, so its length goes with its start.
    extent = (begins.astype(np.int64) << 8 | np.minimum(stops - begins, 255))[mention]
    first, last = np.minimum.reduceat(extent, firsts), np.maximum.reduceat(extent, firsts)
    role = np.bitwise_or.reduceat(role[mention], firsts) | (last > first) * Role.REPEATED
    return Passages(
        shard.numbers[text],
        (cuts[:-1] - text_bounds[text]).astype(np.int32),
        passage.searchsorted(np.arange(len(cuts))).astype(np.int32),
        name,
        role.astype(np.uint8),
        (first >> 8).astype(np.int32),
        (first & 255).astype(np.uint8),
    )


def _names(tokens: Tokens, terms: Terms, sentence: Ints, is_heading: Bools) -> _Spans:
    """Return each mention of a name, with its role."""
    tag = tokens.tag[terms.token]
    # After punctuation, at the start of a sentence, and lastly at the end.
    is_cut = np.append((np.diff(terms.token, prepend=-2) > 1) | (np.diff(sentence, prepend=-1) > 0), True)
    has_no_case = np.array([word.upper() == word for word in terms.spellings], bool)[terms.spelling]
    is_capital = terms.is_capital | (tag == Tag.PROPN) | (tag == Tag.NOUN) & has_no_case
    is_small = ~is_capital & terms.is_content
    start, end, role = _joined(list(_capitalised_runs(is_capital, tag == Tag.NUM, terms.is_content, is_cut)))

    text_of = owners(tokens.text_bounds)
    opening, text = tokens.text_bounds[text_of], text_of[sentence[start]]
    candidates = np.flatnonzero((role > 0) & (sentence[start] == opening[sentence[start]]))
    first, last = np.full((2, len(tokens.text_bounds)), len(tag))
    np.minimum.at(first, text[candidates], start[candidates])
    opens = start == first[text]
    last[text[opens]] = end[opens]  # The longest run comes last.
    role |= (opens & ~is_heading[sentence[start]]) * Role.OPENING
    role |= ((start >= first[text]) & (end <= last[text])) * Role.IN_TITLE

    nouns = _nouns(is_small & (tag == Tag.NOUN), is_small & (tag == Tag.ADJ), is_cut)
    start, end, role = _joined([_Spans(start, end, role), *nouns, *_titles(sentence, is_heading, is_cut)])
    own = sentence[start]
    role |= is_heading[own] * Role.IN_TITLE | (own - opening[own] <= is_heading[opening[own]]) * Role.LEAD
    return _Spans(start, end, role)


def _capitalised_runs(
    is_capital: Bools, is_number: Bools, is_content: Bools, is_cut: Bools
) -> Iterator[_Spans]:
    """Yield the runs that start with a capital and end with one or a number, the shortest first."""
    is_edge = is_cut | ~(np.append(False, is_capital) & np.append(is_capital, False))
    start = np.flatnonzero(is_capital)
    gap, is_name = np.zeros(len(start), int), np.zeros(len(start), bool)
    for size in range(1, _NAME_WORDS + 1):
        last = start + size - 1
        may_end = is_capital[last] | is_number[last]
        gap, is_name = np.where(may_end, 0, gap + 1), is_name | is_capital[last] & is_content[last]
        own = start[may_end & is_name]
        yield _Spans(own, own + size, (is_edge[own] & is_edge[own + size]) * Role.WHOLE)
        goes_on = (may_end | (gap <= _LINKING_WORDS) & ~is_content[last]) & ~is_cut[last + 1]
        start, gap, is_name = start[goes_on], gap[goes_on], is_name[goes_on]


def _nouns(is_noun: Bools, is_adjective: Bools, is_cut: Bools) -> Iterator[_Spans]:
    """Yield the single nouns, and the whole runs of nouns and adjectives that have several words."""
    noun = np.flatnonzero(is_noun)
    yield _Spans(noun, noun + 1, np.full(len(noun), Role.COMMON))
    is_part = np.append(is_noun | is_adjective, False)
    continues = is_part & np.roll(is_part, 1) & ~is_cut
    start = np.flatnonzero(~continues[:-1] & continues[1:])
    end = np.flatnonzero(continues[:-1] & ~continues[1:]) + 1
    yield _Spans(start, end, np.full(len(start), Role.COMMON))


def _titles(sentence: Ints, is_heading: Bools, is_cut: Bools) -> Iterator[_Spans]:
    titled = np.intersect1d(np.flatnonzero(is_heading), sentence[is_cut[:-1]])
    start, cuts = sentence.searchsorted(titled), np.flatnonzero(is_cut)
    for end in (sentence.searchsorted(titled, "right"), cuts[cuts.searchsorted(start, "right")]):
        yield _Spans(start, end, np.full(len(start), Role.TITLE | Role.WHOLE))


def _joined(parts: Sequence[_Spans]) -> _Spans:
    return _Spans(*map(np.concatenate, zip(*parts, strict=True)))


class PassageGraph:
    """The passages of a collection's texts, in the order of the texts, and each name's mentions."""

    def __init__(self, collection: Collection, parts: Sequence[Passages], aliases: Mapping[int, int]) -> None:
        """`aliases` gives, for some names, the name that they are another form of."""
        self.collection = collection
        stored = Passages(
            *map(np.concatenate, zip(*(p._replace(bounds=np.diff(p.bounds)) for p in parts), strict=True))
        )
        document = find(collection.numbers, stored.numbers)
        text = np.where(document < 0, -1, collection.text_of_document[document])
        kept = np.argsort(text, kind="stable")[np.count_nonzero(text < 0) :]
        self.text = text[kept]
        self.siblings = np.bincount(self.text)[self.text]
        """For each passage, how many its text has."""
        self.first_sentence = collection.text_bounds[document[kept]] + stored.first_sentence[kept]
        is_last = np.diff(self.text, append=-1) != 0
        ends = np.where(is_last, collection.text_bounds[document[kept] + 1], np.roll(self.first_sentence, -1))
        self.sentences = ends - self.first_sentence
        self.passage_of_sentence = np.full(len(collection.spans), -1)
        self.passage_of_sentence[ranges(self.first_sentence, self.sentences)] = owners(
            bounds_of(self.sentences)
        )
        self.lengths = collection.sentence_starts[ends] - collection.sentence_starts[self.first_sentence]

        mentions = ranges(bounds_of(stored.bounds)[kept], stored.bounds[kept])
        self.bounds = bounds_of(stored.bounds[kept])
        """Passage i has the mentions `bounds[i]` to `bounds[i + 1]`."""
        self.role, self.start, self.length = (own[mentions] for own in stored[-3:])
        self._aliases = np.array(sorted(aliases.items()), np.uint32).reshape(-1, 2).T.copy()
        self._index_names(self._canonical(stored.name[mentions]))

    def __len__(self) -> int:
        return len(self.text)

    def extent(self, mention: int) -> tuple[int, int]:
        """Return where a mention starts and ends in its document's content."""
        return int(self.start[mention]), int(self.start[mention]) + int(self.length[mention])

    def names_of(self, keys: NDArray[np.uint32]) -> Ints:
        """Return the number of the name with each hash, or -1."""
        return find(self._keys, self._canonical(keys))

    def _index_names(self, keys: NDArray[np.uint32]) -> None:
        order = np.argsort(keys)
        is_new = np.diff(keys[order].astype(np.int64), prepend=-1) > 0
        self._keys, name = keys[order[is_new]], np.cumsum(is_new, dtype=np.int32) - 1
        self.name = np.empty_like(name)
        """For each mention, the number of its name."""
        self.name[order] = name
        self.frequency = np.bincount(name)
        """For each name, how many passages have it."""
        role = self.role[order]
        self.whole_share = np.bincount(name, role & Role.WHOLE > 0) / self.frequency
        """For each name, the share of them that have it whole."""
        is_target = (self.frequency[name] <= _MOST_LINKS) | (role >= Role.IN_TITLE)
        self.target_bounds = bounds_of(run_sums(is_target, bounds_of(self.frequency)))
        """Name i leads to the targets `target_bounds[i]` to `target_bounds[i + 1]`."""
        self.target, self.target_role = owners(self.bounds)[order[is_target]], role[is_target]

    def _canonical(self, keys: NDArray[np.uint32]) -> NDArray[np.uint32]:
        forms, names = self._aliases
        place = find(forms, keys)
        return np.where(place < 0, keys, names[place]) if len(forms) else keys
