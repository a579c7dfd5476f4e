"""A base's taxonomy as the content of a file, and what a reviewer should look at first."""

from collections.abc import Iterable
from typing import TypeVar

from kb.export.graphml import to_graphml
from kb.export.options import ExportFormat, ExportOptions
from kb.export.rules import choose_rules
from kb.export.sheet import to_sheet
from kb.export.skos import to_skos
from kb.export.solr import to_solr
from kb.graph.decisions import read_review
from kb.graph.documents import fetch_passages
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_loader import load_definitions, load_is_a, load_taxonomy
from kb.graph.thesaurus import read_concepts, read_triples
from kb.review.proposals import Contents, Quotation, propose
from kb.review.records import Proposal
from kb.util.batches import chunks

Key = TypeVar("Key")

_SENTENCES_A_FETCH = 2_000


def export(snapshot: Snapshot, options: ExportOptions) -> bytes:
    manifest = snapshot.manifest
    match options.format:
        case ExportFormat.SKOS:
            imported = read_triples(snapshot)
            return to_skos(_contents(snapshot), imported, manifest.name, options.base_uri, options.accepted)
        case ExportFormat.GRAPHML:
            return to_graphml(load_taxonomy(snapshot))
        case ExportFormat.SOLR:
            rules = choose_rules(load_taxonomy(snapshot).taxonomy.units, manifest.language)
            return to_solr(rules[: options.max_rules])
        case ExportFormat.CSV:
            contents = _contents(snapshot)
            examples = _first_sentences(snapshot, enumerate(contents.stored.examples))
            return to_sheet(contents, {unit: each.text for unit, each in examples.items()})


def proposals(snapshot: Snapshot, top: int | None) -> list[Proposal]:
    return propose(_contents(snapshot))[:top]


def _contents(snapshot: Snapshot) -> Contents:
    return Contents(
        load_taxonomy(snapshot),
        snapshot.manifest.language,
        read_review(snapshot).decisions,
        load_is_a(snapshot),
        read_concepts(snapshot),
        _first_sentences(snapshot, load_definitions(snapshot).items()),
    )


def _first_sentences(snapshot: Snapshot, spans: Iterable[tuple[Key, list[int]]]) -> dict[Key, Quotation]:
    """Return the first of each key's sentences that is in a document that is still there."""
    removed = set(snapshot.manifest.removed)
    first: dict[Key, list[int]] = {}
    for key, numbers in spans:
        for span in chunks(numbers, 3):
            if span[0] not in removed:
                first.setdefault(key, span)
    sentences = [
        Quotation(" ".join(text.split()), document)
        for batch in chunks(first.values(), _SENTENCES_A_FETCH)
        for document, *_, text in fetch_passages(snapshot, batch)
    ]
    return dict(zip(first, sentences, strict=True))
