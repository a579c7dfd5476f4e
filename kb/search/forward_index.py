"""The forward index: the terms of each sentence. Segments are written and merged from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from kb.language.shard import Shard
from kb.search.inverted_index import Postings
from kb.search.terms import find_terms
from kb.util.arrays import Ints, bounds_of, owners, ranges, run_sums
from kb.util.numbering import Hashes, compact, mix

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array


@dataclass(frozen=True)
class ForwardIndex:
    """The terms of each sentence of some documents, in no order."""

    numbers: Ints
    """For each document, its number in the base."""
    text_bounds: Ints
    """Document i is sentences `text_bounds[i]` to `text_bounds[i + 1]`."""
    spans: Ints
    """For each sentence, its start and end in the document's content."""
    sentence_bounds: Ints
    """Sentence i is occurrences `sentence_bounds[i]` to `sentence_bounds[i + 1]`."""
    keys: Hashes
    """The distinct terms, sorted."""
    term: Ints
    """For each occurrence, its place in `keys`."""

    @classmethod
    def from_postings(
        cls, numbers: Ints, text_bounds: Ints, spans: Ints, postings: Postings
    ) -> "ForwardIndex":
        rows = _transposed(postings.sentences, postings.bounds, len(spans))
        return cls(numbers, text_bounds, spans, rows.indptr, postings.keys, rows.indices)

    def postings(self) -> Postings:
        columns = _transposed(self.term, self.sentence_bounds, len(self.keys))
        return Postings(self.keys, columns.indptr, columns.indices)

    def lengths(self) -> Ints:
        """Return each document's number of occurrences."""
        return np.diff(self.sentence_bounds[self.text_bounds])

    def fingerprints(self) -> Hashes:
        """Return a hash of each document, which two share if they have the same terms in each sentence."""
        bags = run_sums(self.keys.take(self.term), self.sentence_bounds, np.uint64).astype(np.uint64)
        place = np.arange(len(bags)) - self.text_bounds[owners(self.text_bounds)]
        return run_sums(mix(bags, place), self.text_bounds, np.uint64).astype(np.uint64)

    def counts(self) -> "csr_array":
        """Return documents × terms: how often each has each."""
        return self._counts(self.sentence_bounds[self.text_bounds])

    def sentence_counts(self) -> "csr_array":
        """Return sentences × terms: how often each has each."""
        return self._counts(self.sentence_bounds)

    def take(self, documents: Ints) -> "ForwardIndex":
        """Return the index of the documents at these places."""
        sentence_counts = np.diff(self.text_bounds)[documents]
        sentences = ranges(self.text_bounds[documents], sentence_counts)
        sizes = np.diff(self.sentence_bounds)[sentences]
        used, term = compact(self.term[ranges(self.sentence_bounds[sentences], sizes)], len(self.keys))
        text_bounds, spans = bounds_of(sentence_counts), self.spans[sentences]
        return ForwardIndex(
            self.numbers[documents], text_bounds, spans, bounds_of(sizes), self.keys[used], term
        )

    def _counts(self, bounds: Ints) -> "csr_array":
        # Transposing sorts in linear time, which brings the repeats together.
        columns = _transposed(self.term, bounds, len(self.keys), np.float32)
        columns.sum_duplicates()
        return columns.tocsr()


def index_shard(shard: Shard, language: str, concepts: Ints | None = None) -> ForwardIndex:
    """Return the index of a shard's stems, or of its concepts where `concepts` gives a token one."""
    tokens = shard.tokens
    terms = find_terms(tokens, language, concepts)
    bounds = terms.token.searchsorted(tokens.sentence_bounds).astype(np.int32)
    return ForwardIndex(
        shard.numbers, tokens.text_bounds, tokens.sentence_spans, bounds, terms.keys, terms.term
    )


def join(parts: Sequence[ForwardIndex]) -> ForwardIndex:
    """Return the documents of all the parts, one after another."""
    keys, places = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
    own = np.split(places.astype(np.int32), bounds_of([len(part.keys) for part in parts])[1:-1])
    return ForwardIndex(
        np.concatenate([part.numbers for part in parts]),
        bounds_of(np.concatenate([np.diff(part.text_bounds) for part in parts])),
        np.concatenate([part.spans for part in parts]),
        bounds_of(np.concatenate([np.diff(part.sentence_bounds) for part in parts])),
        keys,
        np.concatenate([place.take(part.term) for place, part in zip(own, parts, strict=True)]),
    )


def _transposed(items: Ints, bounds: Ints, size: int, dtype: type = np.int8) -> "csc_array":
    """Return runs × items by column, with a repeated item as repeated entries."""
    from scipy.sparse import csr_array  # A query needs none of SciPy.

    ones: Ints = np.ones(len(items), dtype)
    places = items.astype(np.int32, copy=False), bounds.astype(np.int32)
    return csr_array((ones, *places), (len(bounds) - 1, size)).tocsc()
