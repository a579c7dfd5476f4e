"""Find a dictionary's words and multiword entries in tagged texts.

Multiword entries are matched as in a trie, in which each prefix of an entry is known by the hash of its
tokens. So all the matches in a batch of texts are extended together, one token at a time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise, repeat
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from kb.concepts.dictionary import ADJECTIVE, ADVERB, ANY_PART, NOUN, VERB
from kb.concepts.inventory import Inventory, have_capitals
from kb.concepts.lexicon import Lexicon
from kb.language.tokenizer import tokenize
from kb.language.tokens import Tokens
from kb.util.arrays import Bools, Ints, bounds_of, owners, ranges
from kb.util.numbering import Hashes, hash_words, mix, number
from kb.util.sparse import join

_MAX_TOKENS = 10
_PREFIX = np.dtype([("hash", "<u8"), ("parts", "u1"), ("capital", "?")])
"""A prefix that is no entry itself has no parts of speech. A name needs a capital in the text."""

PhraseTable = Mapping[str, list[Any]]
"""For each first token: its prefixes, packed, and the entries among them, one a line."""

PASSAGE_TOKENS = 3000
"""A longer text is cut between sentences into equal passages, each of which is read on its own."""

LOWER_CASE, CAPITAL, SENTENCE_START = range(3)


class KeyedTokens(NamedTuple):
    """Tokens, with the keys under which a dictionary may list them."""

    tokens: Tokens
    keys: list[str]
    """The distinct lemmas and forms in lower case."""
    form: Ints
    """For each token, its form's place in `keys`."""
    lemma: Ints
    capital: Bools
    """For each token, whether it has one."""


def key_tokens(tokens: Tokens) -> KeyedTokens:
    keys, key = number([*map(str.lower, tokens.forms), *tokens.lemmas])
    form, lemma = key.take(tokens.form), key[len(tokens.forms) :].take(tokens.lemma)
    return KeyedTokens(tokens, keys, form, lemma, have_capitals(tokens.forms).take(tokens.form))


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
    for level in range(1, _MAX_TOKENS):
        at = np.flatnonzero(depth == level)
        hashes[at] = mix(hashes[at - 1], hashes[at])

    whole = depth == length - 1
    kept = np.flatnonzero((depth > 0) & (length <= _MAX_TOKENS))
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


def find_phrases(keyed: KeyedTokens, table: PhraseTable) -> Phrases:
    """Return the longest entries from left to right, matching each token by its form or its lemma."""
    records = [table[key] for key in keyed.keys if key in table]
    prefixes = np.frombuffer(b"".join([record[0] for record in records]), _PREFIX)
    words = "\n".join([record[1] for record in records]).split("\n")
    hashes = hash_words(keyed.keys)
    form, lemma = hashes.take(keyed.form), hashes.take(keyed.lemma)
    first, last, prefix, inflected = _matches(keyed.tokens, form, lemma, prefixes["hash"])
    parts = _allowed_parts(keyed, first, last, prefixes[prefix], inflected)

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
    for level in range(1, _MAX_TOKENS):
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


def _allowed_parts(
    keyed: KeyedTokens, first: Ints, last: Ints, entries: NDArray[np.void], inflected: Bools
) -> Ints:
    """Return those of each entry's parts of speech that its tokens allow.

    So "a run on" holds no verb "run on", and "the street" no name "the Street".
    """
    opening, closing = (1 << keyed.tokens.tag[place].astype(np.int32) for place in (first, last))
    nominal = (closing & (NOUN | ADJECTIVE) | opening & NOUN) > 0
    allowed = opening & VERB | NOUN * nominal | (ADJECTIVE | ADVERB) * ~inflected
    parts = np.where(entries["parts"] == ANY_PART, ANY_PART, entries["parts"] & allowed)
    capitals = bounds_of(keyed.capital.view(np.uint8))
    return np.where(entries["capital"] & (capitals[last + 1] == capitals[first]), 0, parts)


@dataclass(frozen=True)
class Occurrences:
    """One row an occurrence, in text order. A multiword entry is one."""

    first: Ints
    """Its first token."""
    last: Ints
    word: Ints
    """Its row in the lexicon."""
    parts: Ints
    """The parts of speech that its tag allows."""
    case: Ints
    opens_sentence: Bools
    """Whether the occurrence before it is in another sentence."""
    opens_passage: Bools

    def __len__(self) -> int:
        return len(self.word)

    def __getitem__(self, rows: Ints | slice) -> Self:
        """Return some rows, which must be whole sentences."""
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def join(cls, pieces: Sequence[Self]) -> Self:
        return cls(
            *(np.concatenate([getattr(piece, field.name) for piece in pieces]) for field in fields(cls))
        )

    @property
    def sentence_bounds(self) -> Ints:
        return np.append(np.flatnonzero(self.opens_sentence), len(self))

    @property
    def passage_bounds(self) -> Ints:
        return np.append(np.flatnonzero(self.opens_passage), len(self))

    def batches(self, size: int) -> list[slice]:
        """Return runs of whole passages, of about `size` occurrences each."""
        starts = self.passage_bounds[:-1]
        cuts = [*starts[np.diff(starts // size, prepend=-1) > 0].tolist(), len(self)]
        return list(map(slice, cuts, cuts[1:]))


def find_occurrences(keyed: KeyedTokens, phrases: Phrases, lexicon: Lexicon) -> Occurrences:
    """Return the phrases, and outside them the nouns, verbs, adjectives and adverbs that the lexicon has."""
    tokens = keyed.tokens
    parts = (1 << tokens.tag.astype(np.int32)) & ANY_PART
    word = np.where(parts > 0, _words(keyed, parts, lexicon), -1)
    last = np.arange(len(word))
    word[ranges(phrases.first, phrases.last - phrases.first + 1)] = -1
    word[phrases.first] = [lexicon.rows[key] for key in phrases.words]
    parts[phrases.first], last[phrases.first] = phrases.parts, phrases.last
    first = np.flatnonzero(word >= 0)
    sentence = owners(tokens.sentence_bounds)[first]
    capital = keyed.capital[first]
    initial = first == tokens.sentence_bounds[sentence]
    return Occurrences(
        first.astype(np.int32),
        last[first].astype(np.int32),
        word[first],
        parts[first].astype(np.uint8),
        np.where(capital, np.where(initial, SENTENCE_START, CAPITAL), LOWER_CASE).astype(np.uint8),
        np.diff(sentence, prepend=-1) > 0,
        np.diff(_passages(tokens)[sentence], prepend=-1) > 0,
    )


def _words(keyed: KeyedTokens, parts: Ints, lexicon: Lexicon) -> Ints:
    """Return each token's word: its lemma, unless only its form is known in its part of speech."""
    row = np.fromiter(map(lexicon.rows.get, keyed.keys, repeat(-1)), np.int32)
    form, lemma = row.take(keyed.form), row.take(keyed.lemma)
    known = np.append(lexicon.parts, 0)
    by_form = (lemma < 0) | ((known[lemma] & parts == 0) & (known[form] & parts > 0))
    return np.where(by_form, form, lemma)


def _passages(tokens: Tokens) -> Ints:
    """Return, for each sentence, a number that rises with its passage."""
    bounds = tokens.token_bounds.astype(np.int64)
    text = owners(tokens.text_bounds)
    start, length = bounds[text], np.maximum(np.diff(bounds)[text], 1)
    passages: Ints = start + (tokens.sentence_bounds[:-1] - start) * -(-length // PASSAGE_TOKENS) // length
    return passages
