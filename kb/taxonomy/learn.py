"""From a corpus's units to its taxonomy."""

import numpy as np

from kb.progress import SILENT, Progress
from kb.settings import Method, Settings
from kb.taxonomy.clustering import cluster_contexts, cluster_vectors, require_room_for_pairs
from kb.taxonomy.counting import count_cooccurrences
from kb.taxonomy.encoder import EXAMPLE, Encoder
from kb.taxonomy.infosimba import WINDOW, context_vectors
from kb.taxonomy.model import Taxonomy, Units
from kb.taxonomy.termhood import termhood
from kb.taxonomy.tree import describe_tree
from kb.taxonomy.vectors import Vectors, add_encoder, learn_vectors
from kb.taxonomy.weighting import measure_usage
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.workers import SERIAL, Workers

LITTLE_TEXT = 50_000
"""Fewer words than this say little of what each term means."""


def learn_taxonomy(
    vocabulary: Vocabulary,
    stream: Stream,
    settings: Settings,
    workers: Workers = SERIAL,
    progress: Progress = SILENT,
    encoder: Encoder | None = None,
) -> Taxonomy:
    """Learn the units' similarities, their overlapping clusters, and the tree over those.

    The method picks the similarity that is clustered. Both give the units the default's vectors, with
    the encoder's blended in.
    """
    size, paper = len(vocabulary.names), settings.method == Method.PAPER
    if paper:
        require_room_for_pairs(size)

    with progress.stage("Learning similarities"):
        passages = measure_usage(stream, size, passages=True).counts
        learned = learn_vectors(vocabulary, stream, passages, workers)
    if encoder:
        with progress.stage("Encoding terms"):
            learned = add_encoder(learned, vocabulary, encoder)
    elif not paper:
        _note_gaps(learned, int(stream.text_length.sum()), progress)
    usage = measure_usage(stream, size)
    units = Units(
        names=vocabulary.names,
        forms=vocabulary.forms,
        frequency=vocabulary.frequency,
        document_frequency=usage.document_frequency,
        weight=usage.weights(),
        termhood=termhood(vocabulary.names, passages, learned.topic_vectors),
        **learned._asdict(),
    )

    with progress.stage("Clustering terms"):
        if paper:
            counts = count_cooccurrences(stream, (size, size), WINDOW, workers)
            contexts = context_vectors(counts, np.bincount(stream.word, minlength=size), units.weight)
            found = cluster_contexts(contexts, settings.linkage)
        else:
            contexts = None
            found = cluster_vectors(units.vectors, units.frequency, settings.linkage)
        tree = describe_tree(found.members, found.parent, units)
    return Taxonomy(units, len(usage.lengths), found.neighbors, found.poles, found.members, *tree, contexts)


def _note_gaps(learned: Vectors, words: int, progress: Progress) -> None:
    if words < LITTLE_TEXT:
        progress.note(f"There is little text to learn from. For better clusters, add --encoder {EXAMPLE}")
    if alone := np.count_nonzero(~learned.vectors.any(axis=1)):
        progress.note(f"Terms that occur near no other word, so that nothing is learned of them: {alone:,}.")
