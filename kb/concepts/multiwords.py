"""Find a dictionary's multiword entries in tagged texts.

Every prefix of an entry is known by the hash of its tokens, so that all the places in a batch of texts
are extended together, one token at a time.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.concepts.dictionary import ADJECTIVE, ADVERB, ANY_PART, NOUN, VERB
from kb.concepts.inventory import Inventory
from kb.concepts.keys import Keyed
from kb.language.tokenizer import tokenize
from kb.language.tokens import Tokens
from kb.util.arrays import Bools, Ints, bounds_of, owners
from kb.util.numbering import Hashes, hash_words, mix
from kb.util.sparse import join

_MOST_TOKENS = 10
_PREFIX = np.dtype([("hash", "<u8"), ("parts", "u1"), ("capital", "?")])
"""A prefix that is no entry itself has no parts of speech. A name needs a capital in the text."""

PhraseTable = Mapping[str, list[Any]]
"""For each first token: its prefixes, packed, and the entries among them, one a line."""


class Phrases(NamedTuple):
    """Entries in some texts, in order and without overlap."""

    first: Ints
    last: Ints
    """For each, its last token."""
    words: list[str]
    parts: Ints
    """For each, the parts of speech that it can be here."""


def phrase_table(inventory: Inventory, language: str) -> PhraseTable:
    """Index the entries that are several tokens, cut as texts are cut."""
    starts = inventory.bounds[:-1]
    parts = np.bitwise_or.reduceat(inventory.parts, starts)
    names = np.logical_and.reduceat(inventory.capital, starts)
    # A script without case may also be one without spaces.
    rows = np.flatnonzero([not (word.isalpha() and word.islower()) for word in inventory.words])
    cut = tokenize([inventory.words[row] for row in rows.tolist()], language)
    bounds = np.searchsorted(cut.start, cut.text_starts)
    text, hashes = owners(bounds), hash_words(cut.forms)[cut.form]
    depth, length = np.arange(len(text)) - bounds[text], np.diff(bounds)[text]
    for level in range(1, _MOST_TOKENS):
        at = np.flatnonzero(depth == level)
        hashes[at] = mix(hashes[at - 1], hashes[at])

    whole = depth == length - 1
    kept = np.flatnonzero((depth > 0) & (length <= _MOST_TOKENS))
    kept = kept[np.argsort(~whole[kept], kind="stable")]
    kept = kept[np.unique(hashes[kept], return_index=True)[1]]
    opener = cut.form[bounds[text[kept]]]
    kept, opener = kept[np.argsort(opener, kind="stable")], np.sort(opener)
    row, prefixes = rows[text[kept]], np.zeros(len(kept), _PREFIX)
    prefixes["hash"], prefixes["parts"], prefixes["capital"] = (
        hashes[kept],
        parts[row] * whole[kept],
        names[row],
    )
    words = [inventory.words[r] if entry else "" for r, entry in zip(row.tolist(), whole[kept], strict=True)]
    runs = pairwise(bounds_of(np.bincount(opener)).tolist())
    return {
        form: [prefixes[start:end].tobytes(), "\n".join(words[start:end])]
        for form, (start, end) in zip(cut.forms, runs, strict=False)
        if start < end
    }


def find_phrases(keyed: Keyed, table: PhraseTable) -> Phrases:
    """Return the longest entries from left to right, matching each token by its form or its lemma."""
    records = [table[key] for key in keyed.keys if key in table]
    prefixes = np.frombuffer(b"".join([record[0] for record in records]), _PREFIX)
    words = "\n".join([record[1] for record in records]).split("\n")
    hashes = hash_words(keyed.keys)
    form, lemma = hashes.take(keyed.form), hashes.take(keyed.lemma)
    first, last, prefix, inflected = _matches(keyed.tokens, form, lemma, prefixes["hash"])
    parts = _fitting(keyed, first, last, prefixes[prefix], inflected)

    chosen: list[int] = []
    order, free = np.lexsort((inflected, -last, first)), 0
    order = order[parts[order] > 0]
    for match, start, end in zip(order.tolist(), first[order].tolist(), last[order].tolist(), strict=True):
        if start >= free:
            chosen.append(match)
            free = end + 1
    return Phrases(first[chosen], last[chosen], [words[p] for p in prefix[chosen].tolist()], parts[chosen])


def _matches(tokens: Tokens, form: Hashes, lemma: Hashes, known: Hashes) -> tuple[Ints, Ints, Ints, Bools]:
    """Return each match's first and last token, its place in `known`, and whether it opens with a lemma."""
    order, opens_sentence = np.argsort(known), np.zeros(len(form) + 1, bool)
    known = known[order]
    opens_sentence[tokens.sentence_bounds] = True

    def spellings(places: Ints) -> tuple[Ints, Hashes]:
        """Return each place once with its form, and again with its lemma where that differs."""
        again = np.flatnonzero(form[places] != lemma[places])
        return np.append(np.arange(len(places)), again), np.append(form[places], lemma[places[again]])

    first, hashes = spellings(np.arange(len(form)))
    inflected, found = np.arange(len(first)) >= len(form), []
    for level in range(1, _MOST_TOKENS):
        inside = np.flatnonzero(~opens_sentence[first + level])
        source, following = spellings(first[inside] + level)
        hashes = mix(hashes[inside[source]], following)
        matched, place = join(hashes, known)
        survivors = inside[source[matched]]
        first, inflected, hashes = first[survivors], inflected[survivors], hashes[matched]
        found.append((first, first + level, order[place], inflected))
        if not len(first):
            break
    first, last, prefix, inflected = map(np.concatenate, zip(*found, strict=True))
    return first, last, prefix, inflected


def _fitting(keyed: Keyed, first: Ints, last: Ints, entries: NDArray[np.void], inflected: Bools) -> Ints:
    """Return those of each entry's parts of speech that its tokens allow.

    So "a run on" holds no verb "run on", and "the street" no name "the Street".
    """
    opening, closing = (1 << keyed.tokens.tag[place].astype(np.int32) for place in (first, last))
    nominal = (closing & (NOUN | ADJECTIVE) | opening & NOUN) > 0
    allowed = opening & VERB | NOUN * nominal | (ADJECTIVE | ADVERB) * ~inflected
    parts = np.where(entries["parts"] == ANY_PART, ANY_PART, entries["parts"] & allowed)
    capitals = bounds_of(keyed.capital.view(np.uint8))
    return np.where(entries["capital"] & (capitals[last + 1] == capitals[first]), 0, parts)
