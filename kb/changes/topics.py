"""Link a base's own documents to their topics and, once `link` has been run, to their main terms."""

from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from kb.changes.aboutness import term_weights
from kb.changes.spool import Spool
from kb.corpus.document import Document
from kb.graph.draft import Draft
from kb.graph.topics import read_tree, write_about, write_mentions
from kb.graph.user_nodes import node_of
from kb.language.folding import fold
from kb.language.shard import Shard
from kb.progress import Progress
from kb.queries.texts import read_texts
from kb.queries.topics import known_terms, mix_of, word_counts
from kb.taxonomy.model import Taxonomy
from kb.taxonomy.topics import Texts, topic_centres, topic_mix
from kb.terms.vocabulary import Stream
from kb.util.arrays import Ints, bounds_of, ranges, run_sums
from kb.util.sparse import strongest

MENTIONS = "mentions"
"""A part with no nodes. Its fact `terms` says how many `MENTIONS` each document from a file gets."""


def assign_corpus(draft: Draft, taxonomy: Taxonomy, stream: Stream, shards: Sequence[Shard]) -> None:
    """Link the documents that a staged taxonomy was learned from."""
    assert taxonomy.topic_model
    assert taxonomy.evidence
    units, clusters = taxonomy.units, taxonomy.members.shape[0]
    centres = topic_centres(taxonomy.members, units.topic_vectors)
    # Accepted clusters of the last taxonomy may have been added since the passages were counted.
    weights = np.ones(clusters, np.float32)
    weights[: len(taxonomy.evidence.weights)] = taxonomy.evidence.weights
    numbers, words = map(
        np.concatenate, zip(*((s.numbers, word_counts(s.tokens)) for s in shards), strict=True)
    )
    texts = _with_repeats(stream, len(units.names), words)
    mix = topic_mix(texts, units, taxonomy.documents, centres, weights, taxonomy.topic_model)
    write_about(draft, numbers.tolist(), mix, range(clusters))


def assign_added(draft: Draft, spool: Spool, progress: Progress) -> None:
    """Link documents that were just staged to the taxonomy as it stands."""
    snapshot = draft.snapshot()
    if snapshot.learned_in_format >= 2:
        with progress.stage("Finding topics", spool.documents) as advance:
            for numbers, documents in spool.batches:
                mix = mix_of(snapshot, read_texts(snapshot, [document.content for document in documents]))
                write_about(draft, numbers, mix, read_tree(snapshot).numbers.tolist())
                advance(len(numbers))
    renew_mentions(draft, spool, progress)


def renew_mentions(draft: Draft, spool: Spool, progress: Progress) -> None:
    """Link these documents to their main terms, if `link` has been run on the base."""
    if part := draft.manifest.find(MENTIONS):
        link_terms(
            draft, (zip(*batch, strict=True) for batch in spool.batches), part.facts["terms"], progress
        )


def link_terms(
    draft: Draft, batches: Iterable[Iterable[tuple[int, Document]]], terms: int, progress: Progress
) -> tuple[list[int], int]:
    """Replace the `MENTIONS` of those documents that are from files.

    Return the numbers of the documents that have some, and how many there are.
    """
    snapshot, linked, links = draft.snapshot(), list[int](), 0
    with progress.stage("Linking documents") as advance:
        for batch in batches:
            if texts := {number: each.content for number, each in batch if node_of(each) is None}:
                reading = read_texts(snapshot, list(texts.values()))
                weights = strongest(term_weights(known_terms(reading), reading.excerpt), terms)
                draft.wait()  # Neo4j writes one batch while the next is read.
                write_mentions(draft, list(texts), weights, list(map(fold, reading.excerpt.names)))
                linked += compress(texts, np.diff(weights.indptr))
                links += weights.nnz
                advance(len(texts))
    return linked, links


def _with_repeats(stream: Stream, units: int, words: Ints) -> Texts:
    """Return the input's texts, with the repeated sentences that the stream holds only once."""
    places = np.flatnonzero(stream.word < units)
    bounds = places.searchsorted(stream.sentence_bounds)
    sizes = np.diff(bounds)[stream.input_sentences]
    term = stream.word[places][ranges(bounds[stream.input_sentences], sizes)]
    return Texts(term, bounds_of(run_sums(sizes, stream.input_bounds)), words)
