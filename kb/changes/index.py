"""Keep a base's search indexes: one over words and, with a dictionary, one over concepts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from kb.concepts.decoding import Ambiguities, choose_concepts
from kb.graph.draft import Draft
from kb.graph.search_index import (
    profiles_part,
    read_profiles,
    read_segments,
    segment_parts,
    start_index,
    write_segment,
)
from kb.language.shard import Shard
from kb.progress import Progress
from kb.queries.disambiguation import find_ambiguities
from kb.search.forward_index import ForwardIndex, index_shard, join
from kb.search.lsi import learn_profiles
from kb.search.records import Over
from kb.util.batches import batches
from kb.util.workers import Workers

SEGMENT_OCCURRENCES = 8_000_000
"""Bounds the memory that writing a segment takes."""
MERGED_OCCURRENCES = 500_000
"""Bounds the work that one addition spends on earlier ones."""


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
            for bags in _segments(_bags(draft, over, shards, workers, progress)):
                write_segment(draft, over, _with_small_segments(draft, over, bags), profiles)


def _learn(draft: Draft, over: Over, shards: Sequence[Shard], workers: Workers, progress: Progress) -> None:
    parts = list(_bags(draft, over, shards, workers, progress))
    with progress.stage(f"Learning profiles of {over}"):
        profiles = learn_profiles(parts)
        start_index(draft, over, profiles)
        for bags in _segments(parts):
            write_segment(draft, over, bags, profiles)


def _bags(
    draft: Draft, over: Over, shards: Sequence[Shard], workers: Workers, progress: Progress
) -> Iterator[ForwardIndex]:
    language = draft.manifest.language
    if over == Over.WORDS:
        parts = workers.map(partial(index_shard, language=language), shards)
    else:
        snapshot = draft.snapshot()
        tasks = ((shard, find_ambiguities(snapshot, shard.tokens)) for shard in shards)
        parts = workers.map(partial(_concept_bags, language), tasks)
    with progress.stage(f"Indexing {over}", len(shards)) as advance:
        for bags in parts:
            advance(1)
            yield bags


def _concept_bags(language: str, task: tuple[Shard, Ambiguities]) -> ForwardIndex:
    shard, ambiguities = task
    return index_shard(shard, language, choose_concepts(ambiguities))


def _segments(parts: Iterable[ForwardIndex]) -> Iterator[ForwardIndex]:
    return map(join, batches(parts, lambda bags: len(bags.term), SEGMENT_OCCURRENCES))


def _with_small_segments(draft: Draft, over: Over, bags: ForwardIndex) -> ForwardIndex:
    """Retire the newest segments while they are about as small as the bags, and return all as one.

    Sizes then at least double from each small segment to the one before, so there are few of them, and
    a document is rewritten only a few times.
    """
    size, absorbed = len(bags.term), []
    for part in reversed(segment_parts(draft.manifest, over)):
        if part.facts["size"] > min(2 * size, MERGED_OCCURRENCES - size):
            break
        absorbed.append(part)
        size += part.facts["size"]
    merged = join([*read_segments(draft.snapshot(), absorbed[::-1]), bags])
    draft.retire(absorbed)
    return merged.take(np.flatnonzero(~np.isin(merged.numbers, draft.manifest.removed)))
