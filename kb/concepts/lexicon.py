"""What disambiguation needs to know of some words: all of a dictionary's, or those of one text."""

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

    from kb.concepts.inventory import Inventory

SIGNATURE_SCALE = 255
"""The weights in a signature are bytes, and this stands for 1."""

SENSE = np.dtype(
    [
        ("concept", "<i4"),
        ("parts", "u1"),
        ("capital", "?"),  # Whether the dictionary writes the word with a capital in this sense.
        ("usage", "<f4"),  # See `kb.concepts.lesk.usage`.
        ("potential", "<f4"),  # The emission potential, with the concept's own.
        ("signature_size", "<u2"),
    ]
)


class Signatures(NamedTuple):
    """The signatures of some senses, one after another. See `kb.concepts.lesk`."""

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
    """For each word, its idf over the concepts."""
    bounds: Ints
    """The senses of word i are `bounds[i]` to `bounds[i + 1]`."""
    senses: NDArray[np.void]
    """Of type `SENSE`."""
    signatures: Signatures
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
    def signature_matrix(self) -> "csr_array":
        """Senses × the dictionary's words: each word's weight in the sense's signature."""
        from scipy.sparse import csr_array  # Looking a word up needs none of SciPy.

        word, strength, columns = self.signatures
        bounds = bounds_of(self.senses["signature_size"]).astype(np.int32)
        return csr_array((strength, word, bounds), (len(self.senses), columns))

    def records(self) -> dict[str, list[Any]]:
        """Return one record for each word, from any number of which `of` makes a lexicon."""
        senses, size = self.senses.tobytes(), SENSE.itemsize
        words, weights = (
            self.signatures.word.astype("<i4").tobytes(),
            self.signatures.strength.astype("u1").tobytes(),
        )
        spans = pairwise(self.bounds.tolist()), pairwise(self.signature_matrix.indptr[self.bounds].tolist())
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
        number, weight, packed, signatures, weights, ids, concept_ids = columns
        return cls(
            words,
            np.array(number, np.int32),
            np.array(weight, np.float32),
            bounds_of(list(map(len, packed))) // SENSE.itemsize,
            np.frombuffer(b"".join(packed), SENSE),
            Signatures(
                np.frombuffer(b"".join(signatures), "<i4"),
                np.frombuffer(b"".join(weights), "u1"),
                dictionary_words,
            ),
            "\n".join(ids).splitlines(),
            "\n".join(concept_ids).splitlines(),
        )


def make_lexicon(inventory: "Inventory") -> Lexicon:
    """Return the whole dictionary's lexicon, as yet without signatures and potentials."""
    senses, words = np.zeros(len(inventory.ids), SENSE), len(inventory.words)
    senses["concept"], senses["parts"] = inventory.concept, inventory.parts
    senses["capital"] = inventory.capital
    return Lexicon(
        inventory.words,
        np.arange(words),
        np.zeros(words, np.float32),
        inventory.bounds,
        senses,
        Signatures(np.zeros(0, np.int32), np.zeros(0, np.uint8), words),
        inventory.ids,
        [inventory.concept_ids[concept] for concept in inventory.concept.tolist()],
    )
