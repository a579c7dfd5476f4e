"""A shard as a row of noun phrases, each with the term that heads it and the cue that follows it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kb.language.grammar import Grammar
from kb.language.tokens import Tag, Tokens
from kb.relations.cues import Cue, Cues, cue_of
from kb.util.arrays import Bools, Ints, owners, ranges
from kb.util.numbering import mix

NO_TERM = -1
_QUOTES = frozenset("\"'“”„«»‘‚`") | {"''", "``"}
_OPENERS, _CLOSERS = frozenset("(["), frozenset(")]")
_LEAD_IN = 6
"""How many tokens before a bracket are read with what it holds."""
_LONGEST_GAP = 8


class Occurrences(NamedTuple):
    """Where the terms of a shard are, in the order of the text."""

    term: Ints
    first: Ints
    """For each, its first token."""
    size: Ints


@dataclass(frozen=True)
class Phrases:
    """The phrases of the running text without its brackets, and then those of each bracket."""

    term: Ints
    """The term that heads the phrase, or `NO_TERM`."""
    token: Ints
    """That term's noun, or else the phrase's."""
    whole: Bools
    """Whether the term is all of the phrase."""
    last_two: Ints
    """The head and the term that may name it or title it, in their order: the drug aspirin."""
    sentence: Ints
    cue: Ints
    """What joins the phrase to the next."""
    gap: Ints
    """How many tokens stand before the next phrase, or before the end."""
    is_last: Bools
    after: Ints
    """The word or tag after the phrase, as a place in `Cues.words`."""
    after_tag: Ints
    before: Ints
    before_tag: Ints
    """The tag before the phrase and its article."""
    opens: Bools
    """Whether it may be the subject: it opens its sentence, or follows words such as "In medicine,"."""
    bracketed: Bools
    """Whether a bracket follows it."""


class _Words(NamedTuple):
    """The tokens in the order in which they are read, which is in pieces."""

    token: Ints
    tag: Ints
    word: Ints
    """A place in `Cues.words`: the token's own, or else its tag's."""
    occurrence: Ints
    """The occurrence of a term that the token is in, or -1, ..."""
    size: Ints
    """... and the number of tokens in that, or 0."""
    bounds: Ints
    """Piece i is words `bounds[i]` to `bounds[i + 1]`."""
    running: int
    """How many words are running text. The brackets follow."""


def find_phrases(tokens: Tokens, terms: Occurrences, cues: Cues, grammar: Grammar) -> Phrases:
    """Return the longest runs of nouns and adjectives that hold a noun. A term is never cut."""
    words = _read(tokens, terms, cues)
    token, tag, word, occurrence, size, bounds, running = words
    start, end, first_noun, last_noun = _runs(tokens, words, grammar)
    if grammar.head_last and not cues.noun_first:
        head = last_noun
        last_two = np.column_stack([np.maximum(head - np.maximum(size[head], 1), start), head])
    else:
        head, last_two = first_noun, np.column_stack([first_noun, last_noun])
    term = np.append(terms.term, NO_TERM)
    is_namer = np.array([lemma in cues.namers for lemma in tokens.lemmas], bool)[tokens.lemma[token[start]]]

    piece = bounds.searchsorted(start, "right") - 1
    opening, closing = bounds[piece], bounds[piece + 1]
    following = np.minimum(np.append(start[1:], len(token)), closing)
    is_last, gap = following == closing, following - end - 1
    after, before = np.minimum(end + 1, len(token) - 1), np.maximum(start - 1, opening)
    with_article = start - ((tag[before] == Tag.DET) & (before < start))
    led_in = cues.marks("comma", word[with_article - 1]) & np.isin(tag[opening], (Tag.ADP, Tag.ADV))
    return Phrases(
        term=term[occurrence[head]],
        token=token[head],
        whole=(size[head] > 0) & (size[head] + (is_namer & (head > start)) > end - start),
        last_two=term[occurrence[last_two]],
        sentence=tokens.sentence_bounds.searchsorted(token[start], "right") - 1,
        cue=_cues(words, end + 1, np.where(is_last, 0, gap), cues),
        gap=gap,
        is_last=is_last,
        after=np.where(gap > 0, word[after], Tag.PUNCT),
        after_tag=np.where(gap > 0, tag[after], Tag.PUNCT),
        before=np.where(before < start, word[before], Tag.PUNCT),
        before_tag=np.where(with_article > opening, tag[with_article - 1], Tag.PUNCT),
        opens=((with_article == opening) | led_in) & (start < running),
        bracketed=tokens.written_as(_OPENERS).take(token[end] + 1, mode="clip"),
    )


def _read(tokens: Tokens, terms: Occurrences, cues: Cues) -> _Words:
    places = {word: place for place, word in enumerate(cues.words)}
    listed = np.array([places.get(form.lower(), -1) for form in tokens.forms], np.int16)
    occurrence = np.full(len(tokens.tag), -1, np.int32)
    occurrence[ranges(terms.first, terms.size)] = np.arange(len(terms.term)).repeat(terms.size)
    token, bounds, running = _reading_order(tokens)
    tag, word, own = tokens.tag.take(token), listed.take(tokens.form.take(token)), occurrence.take(token)
    size = np.append(terms.size, 0).astype(np.int8).take(own)
    return _Words(token, tag, np.where(word < 0, tag, word), own, size, bounds, running)


def _runs(tokens: Tokens, words: _Words, grammar: Grammar) -> tuple[Ints, Ints, Ints, Ints]:
    """Return each phrase's first and last word, and its first and last noun."""
    tag, is_free = words.tag, words.word < len(Tag)
    is_noun = (words.size > 1) | ((tag <= Tag.PROPN) | (words.size > 0)) & is_free
    inside = is_noun | (tag == Tag.ADJ) & is_free
    if not grammar.agreement:  # Britain's largest bank, type 2 diabetes
        joins = tokens.written_as(grammar.clitics).take(words.token) | (tag == Tag.NUM)
        inside[1:-1] |= joins[1:-1] & is_noun[:-2] & inside[2:]
    continues = np.zeros(len(tag) + 1, bool)
    continues[1:-1] = inside[:-1] & inside[1:]
    continues[words.bounds] = False
    start, end = np.flatnonzero(inside & ~continues[:-1]), np.flatnonzero(inside & ~continues[1:])
    nouns_before = np.cumulative_sum(is_noun, dtype=np.int32, include_initial=True)
    has_noun = nouns_before[end + 1] > nouns_before[start]
    start, end, noun = start[has_noun], end[has_noun], np.flatnonzero(is_noun)
    first_noun, last_noun = noun[nouns_before[start]], noun[nouns_before[end + 1] - 1]
    return start, last_noun if grammar.head_last else end, first_noun, last_noun


def _reading_order(tokens: Tokens) -> tuple[Ints, Ints, int]:
    """Return the tokens to read, the bounds of the pieces, and how many are running text.

    Each sentence without its brackets is a piece, and so is each bracket with the words before it.
    """
    sentence, bounds = owners(tokens.sentence_bounds), tokens.sentence_bounds
    opener, closer = tokens.written_as(_OPENERS), tokens.written_as(_CLOSERS)
    marks = np.flatnonzero(opener | closer)
    depth = np.cumsum(np.where(opener[marks], 1, -1))
    # A bracket closes at the next mark that returns to its depth. One that its sentence never closes is text.
    by_depth = marks[np.argsort(depth + closer[marks], kind="stable")]
    first, last = by_depth[:-1], by_depth[1:]
    paired = opener[first] & closer[last] & (sentence[first] == sentence[last]) & (first < last)
    first, last = first[paired], last[paired]

    skipped = tokens.written_as(_QUOTES)
    lead = np.maximum(first - _LEAD_IN, bounds[sentence[first]])
    aside, piece = ranges(lead, last - lead), np.arange(len(lead)).repeat(last - lead)
    aside, piece = aside[~skipped[aside]], piece[~skipped[aside]]
    skipped[ranges(first, last - first + 1)] = True
    running = np.flatnonzero(~skipped)
    pieces = np.concatenate([sentence[running], len(bounds) + piece])
    return (
        np.concatenate([running, aside]),
        np.flatnonzero(np.diff(pieces, prepend=-1, append=-1)),
        len(running),
    )


def _cues(words: _Words, start: Ints, size: Ints, cues: Cues) -> Ints:
    """Return the cue of each gap. The patterns are tried once for each distinct gap."""
    first = words.word.take(start, mode="clip")
    tried = np.flatnonzero((size > 0) & (size <= _LONGEST_GAP) & ((first >= len(Tag)) | (first == Tag.ADV)))
    result = np.full(len(start), Cue.NONE, np.int8)
    start, size, hashes = start[tried], size[tried], np.zeros(len(tried), np.uint64)
    for offset in range(_LONGEST_GAP):
        longer = np.flatnonzero(size > offset)
        place = start[longer] + offset
        hashes[longer] = mix(hashes[longer], words.word[place] * len(Tag) + words.tag[place] + 1)
    _, example, distinct = np.unique(hashes, return_index=True, return_inverse=True)
    places = start[example, None] + np.arange(_LONGEST_GAP)
    rows = (column.take(places, mode="clip").tolist() for column in (words.word, words.tag))
    gaps = zip(*rows, size[example].tolist(), strict=True)
    result[tried] = np.array([cue_of(cues, tuple(w[:n]), tuple(t[:n])) for w, t, n in gaps], np.int8)[
        distinct
    ]
    return result
