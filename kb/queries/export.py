"""A base's taxonomy, as the content of a file."""

from kb.export.graphml import to_graphml
from kb.export.options import ExportFormat, ExportOptions
from kb.export.rules import choose_rules
from kb.export.sheet import to_sheet
from kb.export.skos import to_skos
from kb.export.solr import to_solr
from kb.graph.decisions import read_review
from kb.graph.documents import fetch_passages
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_loader import load_taxonomy
from kb.review.stored import StoredTaxonomy
from kb.util.batches import chunks

_EXAMPLES_A_FETCH = 2_000


def export(snapshot: Snapshot, options: ExportOptions) -> bytes:
    manifest, stored = snapshot.manifest, load_taxonomy(snapshot)
    decisions = read_review(snapshot).decisions
    match options.format:
        case ExportFormat.SKOS:
            return to_skos(stored, manifest.name, manifest.language, options.base_uri, options.accepted)
        case ExportFormat.GRAPHML:
            return to_graphml(stored)
        case ExportFormat.SOLR:
            return to_solr(choose_rules(stored.taxonomy.units, manifest.language)[: options.max_rules])
        case ExportFormat.CSV:
            return to_sheet(stored, decisions, _examples(snapshot, stored))


def _examples(snapshot: Snapshot, stored: StoredTaxonomy) -> dict[int, str]:
    """Return, for each unit, its first example sentence in a document that is still there."""
    removed = set(snapshot.manifest.removed)
    spans: dict[int, list[int]] = {}
    for unit, numbers in enumerate(stored.examples):
        for span in chunks(numbers, 3):
            if span[0] not in removed:
                spans.setdefault(unit, span)
    passages = [
        passage
        for batch in chunks(spans.values(), _EXAMPLES_A_FETCH)
        for *_, passage in fetch_passages(snapshot, batch)
    ]
    return dict(zip(spans, passages, strict=True))
