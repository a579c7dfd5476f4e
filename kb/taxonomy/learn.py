"""From a corpus's units to its taxonomy."""

import numpy as np
import psutil
from scipy.sparse import csr_array

from kb.errors import LimitError
from kb.progress import SILENT, Progress
from kb.settings import Linkage, Method, Settings
from kb.taxonomy import poboc, sparse_poboc
from kb.taxonomy.cooccurrence import count_cooccurrences
from kb.taxonomy.encoder import EXAMPLE, Encoder
from kb.taxonomy.infosimba import WINDOW, context_vectors, infosimba_matrix
from kb.taxonomy.linkage import average_link, complete_link, least_similarities, ward_link
from kb.taxonomy.model import ContextVectors, Taxonomy, TopicEvidence, Units
from kb.taxonomy.neighbors import NEIGHBORS, nearest, nearest_vectors
from kb.taxonomy.sense_induction import induce_senses, with_sense_clusters
from kb.taxonomy.senses import context_terms
from kb.taxonomy.termhood import termhood
from kb.taxonomy.tfidf import measure_usage
from kb.taxonomy.topics import learn_topics, texts_of
from kb.taxonomy.tree import describe_tree
from kb.taxonomy.vectors import Vectors, add_encoder, learn_vectors
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.arrays import Ints
from kb.util.workers import SERIAL, Workers

LITTLE_TEXT = 50_000
"""Fewer words than this say little of what each term means."""
MEMBERS_WEIGHT = 0.1
"""In the tree, the weight of a cluster's members against that of its passages."""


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
        _require_memory(4 * size**2, f"`method=paper` on {size:,} terms")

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
        termhood=termhood(vocabulary, passages, learned.topic_vectors),
        is_name=vocabulary.is_name,
        homographs=vocabulary.homographs,
        **learned._asdict(),
    )

    with progress.stage("Clustering terms"):
        contexts = near = senses = parent = None
        if paper:
            counts = count_cooccurrences(stream, (size, size), WINDOW, workers)
            contexts = context_vectors(counts, np.bincount(stream.word, minlength=size), units.weight)
            neighbors, poles, members, parent = _paper_clusters(contexts, settings.linkage)
        else:
            neighbors = nearest_vectors(units.vectors, NEIGHBORS)
            poles, members = sparse_poboc.cluster(units.vectors, neighbors, units.frequency)
            terms = context_terms(units.vectors, units.document_frequency, len(usage.lengths))
            senses = induce_senses(vocabulary, stream, terms)
            members = with_sense_clusters(senses, members, units.vectors)
            near = sparse_poboc.near_clusters(members, units.vectors, units.frequency)
    with progress.stage("Learning topics"):
        topic_model, evidence = learn_topics(texts_of(stream, size), units, len(usage.lengths), members)
        if parent is None:
            parent = _link_clusters(members, units, evidence, settings.linkage)
        tree = describe_tree(members, parent, units, evidence, by_size=paper)
    return Taxonomy(
        units=units,
        documents=len(usage.lengths),
        neighbors=neighbors,
        poles=poles,
        members=members,
        contexts=contexts,
        near=near,
        senses=senses,
        topic_model=topic_model,
        evidence=evidence,
        **tree._asdict(),
    )


def _link_clusters(members: csr_array, units: Units, evidence: TopicEvidence, linkage: Linkage) -> Ints:
    """Merge the clusters by their passages, and a little by their members, which decide among near ones."""
    centres = sparse_poboc.cluster_centres(members, units.vectors, units.frequency)
    points = np.hstack([evidence.directions, MEMBERS_WEIGHT * centres])
    if linkage == Linkage.AVERAGE:
        # With the square root, a subject that fills half the corpus does not take half of the topics.
        return ward_link(points, np.sqrt(evidence.mass))
    _require_memory(16 * len(points) ** 2, f"`linkage=complete` on {len(points):,} clusters")
    return complete_link(points @ points.T)


def _paper_clusters(
    contexts: ContextVectors, linkage: Linkage
) -> tuple[csr_array, csr_array, csr_array, Ints]:
    """Return the neighbours, poles, members and each node's parent, from InfoSimBA over all pairs."""
    matrix = infosimba_matrix(contexts)
    neighbors = nearest(lambda block: matrix[block].copy(), len(matrix), NEIGHBORS)
    poles = poboc.find_poles(matrix)
    clusters = poles.shape[0]
    _require_memory(clusters * (9 * len(matrix) + 24 * clusters), f"`method=paper` on {clusters:,} clusters")
    members = poboc.assign(matrix, poles)
    used = np.diff(members.indptr) > 0
    poles, members = poles[used], members[used]
    np.fill_diagonal(matrix, 1)
    if linkage == Linkage.AVERAGE:
        parent = average_link(members, matrix)
    else:
        parent = complete_link(least_similarities(members, matrix))
    return neighbors, poles, members, parent


def _require_memory(size: int, work: str) -> None:
    needed, free = size * 1.25, psutil.virtual_memory().available
    if needed > free:
        raise LimitError(
            f"{work} compares all pairs, and needs {needed / 1e9:,.1f} GB of memory; {free / 1e9:,.1f} GB "
            "is free. Leave that option out, or give fewer documents."
        )


def _note_gaps(learned: Vectors, words: int, progress: Progress) -> None:
    if words < LITTLE_TEXT:
        progress.note(f"There is little text to learn from. For better clusters, add `encoder={EXAMPLE}`")
    if alone := np.count_nonzero(~learned.vectors.any(axis=1)):
        progress.note(f"Terms that occur near no other word, so that nothing is learned of them: {alone:,}.")
