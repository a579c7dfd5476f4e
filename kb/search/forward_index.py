"""The forward index: the terms of each sentence. Segments are written and merged from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from kb.language.shard import Shard
from kb.search.inverted_index import Catalog, Postings
from kb.search.terms import MEMBER, Terms, as_function_word
from kb.util.arrays import Bools, Floats, Ints, bounds_of, owners, ranges, run_sums
from kb.util.numbering import Hashes, compact, mix

if TYPE_CHECKING:
    from scipy.sparse import csc_array, csr_array


@dataclass(frozen=True)
class ForwardIndex:
    """The terms of each sentence of some documents, in order, with the function words."""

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
    def from_postings(cls, catalog: Catalog, postings: Postings) -> "ForwardIndex":
        starts = catalog.sentence_starts
        rows = _transposed(postings.positions, postings.bounds, int(starts[-1]))
        bounds = rows.indptr[starts]
        return cls(catalog.numbers, catalog.text_bounds, catalog.spans, bounds, postings.keys, rows.indices)

    def invert(self, profiles: Floats) -> tuple[Catalog, Postings]:
        """Return the documents as a segment of the inverted index."""
        bounds = self.sentence_bounds
        positions = np.arange(len(self.term), dtype=np.int32) + owners(bounds)
        columns = _transposed(self.term, bounds, len(self.keys), positions)
        starts = (bounds + np.arange(len(bounds))).astype(np.int32)
        catalog = Catalog(
            self.numbers, self.fingerprints(), self.lengths(), profiles, self.text_bounds, self.spans, starts
        )
        return catalog, Postings(self.keys, columns.indptr, columns.data)

    def lengths(self) -> Ints:
        """Return each document's number of content words."""
        return run_sums(self._is_content(), self.sentence_bounds[self.text_bounds])

    def fingerprints(self) -> Hashes:
        """Return a hash of each document, which two share if they have the same sentences of terms."""
        sentences = _sequence_hashes(self.keys.take(self.term), self.sentence_bounds)
        return _sequence_hashes(sentences, self.text_bounds)

    def content(self) -> "ForwardIndex":
        """Return the index without its function words."""
        kept = self._is_content()
        used, term = compact(self.term[kept], len(self.keys))
        bounds = bounds_of(run_sums(kept, self.sentence_bounds))
        return replace(self, sentence_bounds=bounds, keys=self.keys[used], term=term)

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

    def _is_content(self) -> Bools:
        is_content: Bools = (self.keys & MEMBER > 0).take(self.term)
        return is_content

    def _counts(self, bounds: Ints) -> "csr_array":
        # Transposing sorts in linear time, which brings the repeats together.
        columns = _transposed(self.term, bounds, len(self.keys), np.ones(len(self.term), np.float32))
        columns.sum_duplicates()
        return columns.tocsr()


def index_shard(shard: Shard, terms: Terms) -> ForwardIndex:
    """Return the index of a shard's terms."""
    tokens, count = shard.tokens, len(terms.keys)
    used, word = compact(np.where(terms.is_content, terms.spelling, terms.spelling + count), 2 * count)
    keys, term = np.unique(np.append(terms.keys, as_function_word(terms.keys))[used], return_inverse=True)
    bounds = terms.token.searchsorted(tokens.sentence_bounds).astype(np.int32)
    spans = tokens.sentence_spans
    return ForwardIndex(shard.numbers, tokens.text_bounds, spans, bounds, keys, term.astype(np.int32)[word])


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


def _sequence_hashes(items: Hashes, bounds: Ints) -> Hashes:
    """Return a hash of each run of items, which depends on their order."""
    place = np.arange(len(items)) - np.repeat(bounds[:-1], np.diff(bounds))
    return run_sums(mix(items, place), bounds, np.uint64).astype(np.uint64)


def _transposed(items: Ints, bounds: Ints, size: int, values: Ints | Floats | None = None) -> "csc_array":
    """Return runs × items by column, with a repeated item as repeated entries."""
    from scipy.sparse import csr_array  # A query needs none of SciPy.

    data = np.ones(len(items), np.int8) if values is None else values
    places = items.astype(np.int32, copy=False), bounds.astype(np.int32)
    return csr_array((data, *places), (len(bounds) - 1, size)).tocsc()
