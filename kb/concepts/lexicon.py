"""What choosing a sense needs to know of some words: all of a dictionary's, or those of one text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from kb.util.arrays import Floats, Ints, bounds_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CLUE_SCALE = 255
"""The strengths of clues are bytes, and this stands for 1."""

SENSE = np.dtype(
    [
        ("concept", "<i4"),
        ("parts", "u1"),
        ("capital", "?"),  # Whether the dictionary writes the word with a capital in this sense.
        ("usage", "<f4"),  # See `kb.concepts.clues.usage`.
        ("potential", "<f4"),  # The emission potential, with the concept's own.
        ("clues", "<u2"),  # How many it has.
    ]
)


class Clues(NamedTuple):
    """The words that speak for some senses, sense after sense."""

    word: Ints
    """Its number in the dictionary."""
    strength: Ints
    dictionary_words: int


@dataclass(frozen=True)
class Lexicon:
    """Words in the order of their numbers in the dictionary, and their senses in the dictionary's order."""

    words: list[str]
    number: Ints
    weight: Floats
    """For each word, how much it tells as a clue."""
    bounds: Ints
    """The senses of word i are `bounds[i]` to `bounds[i + 1]`."""
    senses: NDArray[np.void]
    """Of type `SENSE`."""
    clues: Clues
    ids: list[str]
    concept_ids: list[str]
    """For each sense, its concept's public id."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def parts(self) -> Ints:
        """For each word, the parts of speech that it has a sense for."""
        return np.bitwise_or.reduceat(self.senses["parts"], self.bounds[:-1])

    @cached_property
    def clue_matrix(self) -> "csr_array":
        """Senses × the dictionary's words: how strongly each word speaks for the sense."""
        from scipy.sparse import csr_array  # Looking a word up needs none of SciPy.

        word, strength, columns = self.clues
        bounds = bounds_of(self.senses["clues"]).astype(np.int32)
        return csr_array((strength, word, bounds), (len(self.senses), columns))

    def records(self) -> dict[str, list[Any]]:
        """Return one record for each word, from any number of which `of` makes a lexicon."""
        senses, size = self.senses.tobytes(), SENSE.itemsize
        words, weights = self.clues.word.astype("<i4").tobytes(), self.clues.strength.astype("u1").tobytes()
        spans = pairwise(self.bounds.tolist()), pairwise(self.clue_matrix.indptr[self.bounds].tolist())
        columns = zip(self.words, self.number.tolist(), self.weight.tolist(), *spans, strict=True)
        return {
            word: [
                number,
                weight,
                senses[size * first : size * last],
                words[4 * start : 4 * end],
                weights[start:end],
                "\n".join(self.ids[first:last]),
                "\n".join(self.concept_ids[first:last]),
            ]
            for word, number, weight, (first, last), (start, end) in columns
        }

    @classmethod
    def of(cls, records: Mapping[str, list[Any]], dictionary_words: int) -> Self:
        words = sorted(records)
        columns = zip(*map(records.__getitem__, words), strict=True) if words else [()] * 7
        number, weight, packed, clues, weights, ids, concept_ids = columns
        return cls(
            words,
            np.array(number, np.int32),
            np.array(weight, np.float32),
            bounds_of(list(map(len, packed))) // SENSE.itemsize,
            np.frombuffer(b"".join(packed), SENSE),
            Clues(
                np.frombuffer(b"".join(clues), "<i4"),
                np.frombuffer(b"".join(weights), "u1"),
                dictionary_words,
            ),
            "\n".join(ids).splitlines(),
            "\n".join(concept_ids).splitlines(),
        )
