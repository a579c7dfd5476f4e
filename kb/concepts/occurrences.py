"""The words of some texts that the dictionary has."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import repeat
from typing import Self

import numpy as np

from kb.concepts.dictionary import ANY_PART
from kb.concepts.keys import Keyed
from kb.concepts.lexicon import Lexicon
from kb.concepts.multiwords import Phrases
from kb.language.tokens import Tokens
from kb.util.arrays import Bools, Ints, owners, ranges

PASSAGE_TOKENS = 3000
"""A longer text is cut between sentences into equal passages, each of which is read on its own."""

LOWER_CASE, CAPITAL, SENTENCE_START = range(3)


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


def find_occurrences(keyed: Keyed, phrases: Phrases, lexicon: Lexicon) -> Occurrences:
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


def _words(keyed: Keyed, parts: Ints, lexicon: Lexicon) -> Ints:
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
