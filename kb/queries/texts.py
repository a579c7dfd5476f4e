"""Read texts through a base: tag them, find its units in them, and fetch what it knows of those."""

from collections.abc import Sequence

import numpy as np

from kb.chains.reading import UNKNOWN, Reading
from kb.graph.decisions import reading_settings
from kb.graph.digest import read_digest
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.graph.taxonomy_reader import StoredUnit, find_units, read_excerpt
from kb.language.grammar import grammar_of
from kb.terms.matching import find_mentions
from kb.terms.patterns import without_codes


def read_texts(snapshot: Snapshot, texts: Sequence[str], sentence_per_line: bool = False) -> Reading:
    """Return a reading of the texts, in a few round trips however many and long they are."""
    language, settings = snapshot.manifest.language, reading_settings(snapshot)
    tokens = analyzer_of(snapshot).analyze(texts, sentence_per_line)
    digest = read_digest(snapshot)
    by_name: dict[str, StoredUnit] = {}

    def look_up(keys: set[str]) -> dict[str, str]:
        found = find_units(snapshot, digest.likely(keys))
        by_name.update({unit.name: unit for unit in found.values()})
        return {key: unit.name for key, unit in found.items()}

    # Figure references and sequences may be terms of a base that was learned in format 1.
    words = tokens if snapshot.learned_in_format < 2 else without_codes(tokens, grammar_of(language))
    mentions = find_mentions(
        words, language, look_up, settings, digest.long_forms, lambda name: by_name[name].homographs
    )
    names = sorted(by_name.keys() & mentions.terms)
    excerpt = read_excerpt(snapshot, [by_name[name] for name in names])
    row = {name: number for number, name in enumerate(names)}
    rows = np.array([row.get(term, UNKNOWN) for term in mentions.terms], int)
    return Reading(texts, language, tokens, mentions, excerpt, rows, settings.stop_terms)
