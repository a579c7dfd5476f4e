"""From spooled documents to tagged shards."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from kb.changes.spool import Batch, DiskList, Spool, spool_documents
from kb.errors import InputError
from kb.graph.documents import stored_documents
from kb.graph.draft import Draft
from kb.graph.stored_tagger import analyzer_of
from kb.language.analyzer import Analyzer
from kb.language.detect import detect_language
from kb.language.shard import Shard
from kb.progress import Progress
from kb.util.workers import Workers

_MINORITIES_NAMED = 4


class _Shards(DiskList[Shard]):
    """Shards whose arrays wait on disk. Their words stay in memory, where each spelling stands once."""

    def __init__(self) -> None:
        super().__init__()
        self._spellings: dict[str, str] = {}
        self._words: list[list[list[str]]] = []

    def append(self, shard: Shard) -> None:
        tokens, shared = shard.tokens, self._spellings.setdefault
        self._words.append([list(map(shared, words, words)) for words in (tokens.forms, tokens.lemmas)])
        super().append(Shard(shard.numbers, replace(tokens, forms=[], lemmas=[])))

    def __getitem__(self, place: int) -> Shard:  # type: ignore[override]
        shard, (forms, lemmas) = super().__getitem__(place), self._words[place]
        return Shard(shard.numbers, replace(shard.tokens, forms=forms, lemmas=lemmas))


def corpus_language(spool: Spool, progress: Progress) -> str:
    """Return the language of most documents, and say what was done with the rest."""
    with progress.stage("Detecting the language"):
        sample = spool.sample
        ranked = sorted(detect_language(sample).items(), key=lambda item: (-item[1], item[0]))
    if not ranked:
        raise InputError(
            f"Reading found no words in {len(sample):,} documents. Give documents that hold text."
        )
    language = ranked[0][0]
    if others := ranked[1:]:
        counts = ", ".join(f"{count} in {code}" for code, count in others[:_MINORITIES_NAMED])
        progress.note(
            f'Of {len(sample):,} documents looked at, most are in "{language}" and some seem not to be '
            f'({counts}). All are read as "{language}"; `language=XX` names another.'
        )
    return language


def tag(spool: Spool, analyzer: Analyzer, workers: Workers, progress: Progress) -> Sequence[Shard]:
    shards = _Shards()
    with progress.stage("Tagging", spool.documents) as advance:
        for shard in workers.map(partial(_tag_batch, analyzer), spool.batches):
            shards.append(shard)
            advance(len(shard.numbers))
    return shards


def tag_stored(draft: Draft, workers: Workers, progress: Progress) -> Sequence[Shard]:
    """Tag all of a base's documents again, as its build did."""
    snapshot = draft.snapshot()
    spool = spool_documents(stored_documents(snapshot), progress)
    return tag(spool, analyzer_of(snapshot), workers, progress)


def _tag_batch(analyzer: Analyzer, batch: Batch) -> Shard:
    return Shard(np.array(batch.numbers), analyzer.analyze([each.content for each in batch.documents]))
