"""Keep a base's search indexes: one over words and, with a dictionary, one over concepts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from kb.concepts.decoding import Ambiguities, choose_concepts
from kb.graph.documents import fetch_in_order
from kb.graph.draft import Draft
from kb.graph.search_index import (
    LEXICON,
    has_positions,
    profiles_part,
    read_lexicon,
    read_passages,
    read_profiles,
    read_segments,
    segment_parts,
    segments_with,
    start_index,
    write_lexicon,
    write_segment,
)
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.language.shard import Shard
from kb.progress import Progress
from kb.queries.disambiguation import find_ambiguities
from kb.search.forward_index import ForwardIndex, index_shard, join
from kb.search.lexicon import Lexicon, count_words, merge
from kb.search.lsi import learn_profiles
from kb.search.passages import Passages, find_passages
from kb.search.records import Over
from kb.search.terms import find_terms
from kb.util.batches import SHARD_CHARACTERS, batches
from kb.util.workers import Workers

SEGMENT_OCCURRENCES = 4_000_000
"""Bounds the memory that writing a segment takes, and the work of removing a document."""
MERGED_OCCURRENCES = 500_000
"""Bounds the work that one addition spends on earlier ones."""


class _Indexed(NamedTuple):
    """What some documents add to an index. Over concepts they add no passages and no words."""

    documents: ForwardIndex
    passages: list[Passages]
    words: list[Lexicon]


def learn_index(draft: Draft, shards: Sequence[Shard], workers: Workers, progress: Progress) -> None:
    """Replace the index over words with one of these documents."""
    _learn(draft, Over.WORDS, shards, workers, progress)


def learn_concept_index(draft: Draft, shards: Sequence[Shard], workers: Workers, progress: Progress) -> None:
    """Replace the index over concepts with one of these documents, read with the draft's dictionary."""
    _learn(draft, Over.CONCEPTS, shards, workers, progress)


def extend_index(draft: Draft, shards: Sequence[Shard], workers: Workers, progress: Progress) -> None:
    """Add documents to each index that the base has. Their terms keep the profiles that were learned."""
    for over in Over:
        if part := profiles_part(draft.manifest, over):
            profiles = read_profiles(draft.snapshot(), part)
            for segment in _segments(_index(draft, over, shards, workers, progress)):
                write_segment(draft, over, *_with_small_segments(draft, over, segment), profiles)
                if segment.words and (lexicons := draft.manifest.all(LEXICON)):
                    added = lexicons[1:]  # The first is the build's, which is large.
                    earlier = [read_lexicon(draft.snapshot(), added)] if added else []
                    write_lexicon(draft, merge(earlier + segment.words), added)


def shrink_index(draft: Draft, numbers: Collection[int]) -> None:
    """Take documents that are still stored out of each index.

    Their segments are written anew, because a text could be read back from the positions of its words.
    """
    if not numbers:
        return
    snapshot, gone = draft.snapshot(), np.array(list(numbers))
    _forget_words(draft, snapshot, numbers)
    for over in Over:
        if part := profiles_part(draft.manifest, over):
            for segment in filter(has_positions, segments_with(snapshot, over, gone)):
                [documents] = read_segments(snapshot, [segment])
                documents = documents.take(np.flatnonzero(~np.isin(documents.numbers, gone)))
                passages = [own.without(gone) for own in read_passages(snapshot, [segment])]
                write_segment(draft, over, documents, passages, read_profiles(snapshot, part), segment)


def _forget_words(draft: Draft, snapshot: Snapshot, numbers: Iterable[int]) -> None:
    if parts := snapshot.manifest.all(LEXICON):
        analyzer = analyzer_of(snapshot)
        texts = batches(
            (each.content for _, each in fetch_in_order(snapshot, numbers)), len, SHARD_CHARACTERS
        )
        taken = [count_words(find_terms(analyzer.analyze(some), analyzer.language)) for some in texts]
        write_lexicon(draft, merge([read_lexicon(snapshot, parts)], taken), parts)


def _learn(draft: Draft, over: Over, shards: Sequence[Shard], workers: Workers, progress: Progress) -> None:
    parts = list(_index(draft, over, shards, workers, progress))
    with progress.stage(f"Learning profiles of {over}"):
        profiles = learn_profiles([part.documents for part in parts])
        start_index(draft, over, profiles)
        for segment in _segments(parts):
            write_segment(draft, over, segment.documents, segment.passages, profiles)
        if words := [own for part in parts for own in part.words]:
            write_lexicon(draft, merge(words), draft.manifest.all(LEXICON))


def _index(
    draft: Draft, over: Over, shards: Sequence[Shard], workers: Workers, progress: Progress
) -> Iterator[_Indexed]:
    language = draft.manifest.language
    if over == Over.WORDS:
        parts = workers.map(partial(_index_words, language), shards)
    else:
        snapshot = draft.snapshot()
        tasks = ((shard, find_ambiguities(snapshot, shard.tokens)) for shard in shards)
        parts = workers.map(partial(_index_concepts, language), tasks)
    with progress.stage(f"Indexing {over}", len(shards)) as advance:
        for part in parts:
            advance(1)
            yield part


def _index_words(language: str, shard: Shard) -> _Indexed:
    terms = find_terms(shard.tokens, language)
    return _Indexed(index_shard(shard, terms), [find_passages(shard, terms)], [count_words(terms)])


def _index_concepts(language: str, task: tuple[Shard, Ambiguities]) -> _Indexed:
    shard, ambiguities = task
    terms = find_terms(shard.tokens, language, choose_concepts(ambiguities))
    return _Indexed(index_shard(shard, terms).content(), [], [])


def _segments(parts: Iterable[_Indexed]) -> Iterator[_Indexed]:
    for some in batches(parts, lambda part: len(part.documents.term), SEGMENT_OCCURRENCES):
        yield _Indexed(
            join([part.documents for part in some]),
            [own for part in some for own in part.passages],
            [own for part in some for own in part.words],
        )


def _with_small_segments(draft: Draft, over: Over, new: _Indexed) -> tuple[ForwardIndex, list[Passages]]:
    """Retire the newest segments while they are about as small as the new one, and return all as one.

    Sizes then at least double from each small segment to the one before, so there are few of them, and
    a document is rewritten only a few times.
    """
    size, absorbed = len(new.documents.term), []
    for part in reversed(segment_parts(draft.manifest, over)):
        if not has_positions(part) or part.facts["size"] > min(2 * size, MERGED_OCCURRENCES - size):
            break
        absorbed.append(part)
        size += part.facts["size"]
    snapshot = draft.snapshot()
    merged = join([*read_segments(snapshot, absorbed[::-1]), new.documents])
    passages = read_passages(snapshot, absorbed[::-1]) + new.passages
    draft.retire(absorbed)
    return merged, passages
