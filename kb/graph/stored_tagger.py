"""A tagger that the user trained travels with the base, so that every machine reads texts alike."""

from kb.graph.draft import Draft
from kb.graph.packed import read_blob, write_blob
from kb.graph.snapshot import Snapshot
from kb.language.analyzer import Analyzer

TAGGER = "tagger"


def analyzer_of(snapshot: Snapshot) -> Analyzer:
    """Return the analyzer that the base was built with."""
    part = snapshot.manifest.find(TAGGER)
    return Analyzer(snapshot.manifest.language, read_blob(snapshot, part, TAGGER) if part else None)


def stage_analyzer(draft: Draft, analyzer: Analyzer) -> None:
    draft.manifest.language = analyzer.language
    draft.retire(draft.manifest.all(TAGGER))
    if analyzer.tagger:
        write_blob(draft.new_part(TAGGER), TAGGER, analyzer.tagger)
