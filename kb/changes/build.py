"""Learn a base, from new documents or from its stored ones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from kb.changes.documents import replace_documents, spool_stored
from kb.changes.examples import choose_examples, cite
from kb.changes.index import learn_index
from kb.changes.node_documents import current_documents, with_nodes
from kb.changes.records import Differences
from kb.changes.spool import Spool
from kb.changes.synonyms import attach_dictionary, relearn_senses
from kb.changes.tagging import corpus_language, tag
from kb.changes.taxonomy import differences, identify, join_taxonomy
from kb.changes.topics import assign_corpus, renew_mentions
from kb.concepts.dictionary import Dictionary
from kb.corpus.document import Document
from kb.errors import InputError
from kb.graph.decisions import learning_settings, read_review
from kb.graph.draft import Draft
from kb.graph.sense_model import DICTIONARY, SENSES
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of, stage_analyzer
from kb.graph.taxonomy_writer import stage_taxonomy
from kb.graph.user_nodes import adopt_query
from kb.language.analyzer import Analyzer
from kb.language.shard import Shard
from kb.language.user_taggers import trained_tagger
from kb.progress import Progress
from kb.relations.learn import describe_terms, learn_relations
from kb.relations.records import Relations
from kb.settings import Settings
from kb.taxonomy.encoder import Encoder
from kb.taxonomy.learn import learn_taxonomy
from kb.taxonomy.model import Taxonomy
from kb.terms.learn import learn_vocabulary
from kb.terms.vocabulary import Stream
from kb.util.workers import Workers


class Learned(NamedTuple):
    taxonomy: Taxonomy
    examples: list[list[int]]
    """For each term, a few sentences, as document number, start and end, one after another."""
    relations: Relations
    stream: Stream
    """The corpus, rewritten over its terms."""


def build(
    draft: Draft,
    documents: Iterable[Document],
    query: str | None,
    settings: Settings,
    dictionary: Dictionary | None,
    workers: Workers,
    progress: Progress,
) -> None:
    """Make these, and the user's nodes that the query finds, the base's only documents. Learn from them."""
    draft.manifest.settings = settings
    adopt_query(draft, query)
    if query is not None:
        if (found := with_nodes(draft, documents)) is None:
            raise InputError("The query finds none of your nodes. Try it first with `cypher(QUERY)`.")
        documents = found
    if dictionary:
        draft.retire(draft.manifest.all(DICTIONARY))
    shards = _run_stages(draft, replace_documents(draft, documents, progress), workers, progress)
    if dictionary:
        attach_dictionary(draft, dictionary, shards, False, workers, progress)
    if lapsed := sum(bool(each.lapsed) for each in read_review(draft.snapshot()).decisions):
        progress.note(f"Review decisions that no longer apply: {lapsed:,}. See them with `decisions()`.")


def rebuild(draft: Draft, workers: Workers, progress: Progress) -> Differences:
    """Learn again, with the stored settings, from the stored documents or the user's nodes as they are."""
    if documents := current_documents(draft, progress):
        spool = replace_documents(draft, documents, progress)
    else:
        spool = spool_stored(draft, progress)
    _run_stages(draft, spool, workers, progress)
    return differences(draft)


def _run_stages(draft: Draft, spool: Spool, workers: Workers, progress: Progress) -> Sequence[Shard]:
    """Take the documents through every stage of a build, and return them tagged."""
    if not spool.documents:
        raise InputError("Reading left no documents with any text, so there is nothing to learn from.")
    if len(spool.batches) > 1:
        workers.prepare(tag.__module__)
    settings = learning_settings(Snapshot(draft.graph, draft.manifest))
    encoder = (
        Encoder(settings.encoder) if settings.encoder else None
    )  # A bad model fails before the long work.
    analyzer = _choose_analyzer(draft, spool, progress)

    shards = tag(spool, analyzer, workers, progress)
    learned = learn(shards, analyzer.language, settings, encoder, workers, progress)
    _store(draft, analyzer, learned, shards)
    del learned  # Its stream is as large as the corpus, and indexing needs the room.
    learn_index(draft, shards, workers, progress)
    join_taxonomy(draft, progress)
    renew_mentions(draft, spool, progress)
    relearn_senses(draft, shards, workers, progress)
    return shards


def learn(
    shards: Sequence[Shard],
    language: str,
    settings: Settings,
    encoder: Encoder | None,
    workers: Workers,
    progress: Progress,
) -> Learned:
    """Learn the terms of tagged documents, and all about those terms. This touches no graph."""
    numbers = np.concatenate([shard.numbers for shard in shards])
    tokens = [shard.tokens for shard in shards]
    vocabulary, stream = learn_vocabulary(tokens, language, settings, workers, progress)
    taxonomy = learn_taxonomy(vocabulary, stream, settings, workers, progress, encoder)
    examples = choose_examples(stream, len(vocabulary.names), numbers, taxonomy.senses)
    with progress.stage("Learning is-a and definitions"):
        relations = learn_relations(
            describe_terms(tokens, vocabulary, stream, taxonomy, language, workers), stream
        )
    return Learned(taxonomy, examples, cite(relations, stream, numbers, examples), stream)


def _store(draft: Draft, analyzer: Analyzer, learned: Learned, shards: Sequence[Shard]) -> None:
    """Stage what was learned in place of what the base had. Neo4j writes it while the build goes on."""
    manifest = draft.manifest
    stage_analyzer(draft, analyzer)
    stored = identify(draft, learned.taxonomy, learned.examples)
    stage_taxonomy(draft, replace(stored, relations=learned.relations))
    draft.retire(manifest.all(SENSES))
    manifest.generation += 1
    manifest.learned_at = datetime.now(UTC).isoformat(timespec="seconds")
    manifest.added, manifest.removed = 0, []
    assign_corpus(draft, stored.taxonomy, learned.stream, shards)


def _choose_analyzer(draft: Draft, spool: Spool, progress: Progress) -> Analyzer:
    language = draft.manifest.settings.language or corpus_language(spool, progress)
    tagger = trained_tagger(language)
    if tagger is None and draft.live and language == draft.live.language:
        tagger = analyzer_of(Snapshot(draft.graph, draft.live)).tagger
    analyzer = Analyzer(language, tagger)
    if analyzer.route != "tagger":
        progress.note(
            f'There is no tagger for "{language}", so every word but its stop words may become a term. '
            f"For nouns only, train one with `kb.train_tagger(CONLLU, language={language})`."
        )
    return analyzer
