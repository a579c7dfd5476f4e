"""Take a user's thesaurus as the backbone of a base, and join it to each taxonomy that is learned."""

from pathlib import Path

from kb.graph.draft import Draft
from kb.graph.taxonomy_loader import load_is_a, load_taxonomy
from kb.graph.taxonomy_reader import TAXONOMY
from kb.graph.thesaurus import link_concepts, read_concepts, stage_thesaurus, thesaurus_keep_terms
from kb.progress import Progress
from kb.review.broader import without_cycles
from kb.review.records import Imported, Review, Verb
from kb.review.thesaurus import in_text, match_concepts, read_thesaurus


def import_thesaurus(draft: Draft, path: str | Path, progress: Progress) -> None:
    """Stage the thesaurus in place of any earlier one. The base must then be learned again."""
    snapshot, language = draft.snapshot(), draft.manifest.language
    with progress.stage("Reading the thesaurus"):
        thesaurus = read_thesaurus(path, language)
        missing = match_concepts(thesaurus.concepts, load_taxonomy(snapshot).taxonomy.units, language).missing
        labels = {in_text(label) for concept in thesaurus.concepts for label in concept.labels}
        stage_thesaurus(
            draft, thesaurus, sorted({*missing, *labels.intersection(thesaurus_keep_terms(snapshot))})
        )


def describe_import(draft: Draft) -> Imported:
    snapshot = draft.snapshot()
    concepts, units = read_concepts(snapshot), load_taxonomy(snapshot).taxonomy.units
    matches = match_concepts(concepts, units, draft.manifest.language)
    found = sum(bool(units.frequency[own].any()) for own in matches.units)
    return Imported(len(concepts), found, len(concepts) - found, len(units.names) - len(matches.concept))


def join_thesaurus(draft: Draft, review: Review) -> None:
    """Link a staged taxonomy to the thesaurus, and make learned is-a links yield to a person's."""
    snapshot = draft.snapshot()
    decided = [(each.id, each.value) for each in review.decisions if each.decision == Verb.BROADER]
    given = []
    if concepts := read_concepts(snapshot):
        stored = load_taxonomy(snapshot)
        matches = match_concepts(concepts, stored.taxonomy.units, draft.manifest.language)
        terms = [
            [stored.term_ids[unit] for unit in units if matches.concept[unit] == number]
            for number, units in enumerate(matches.units)
        ]
        pairs = list(zip(concepts, terms, strict=True))
        link_concepts(draft, [(id_, each.uri, rank) for each, own in pairs for rank, id_ in enumerate(own)])
        given = [
            (id_, terms[up][0]) for each, own in pairs for id_ in own for up in each.broader if terms[up]
        ]
    if decided or given:
        learned = [(link.narrower, link.broader) for link in load_is_a(snapshot)]
        kept = without_cycles([*decided, *given, *learned])
        rows = {link: False for link in learned if link not in kept} | {
            link: True for link in given if link in kept
        }
        part = draft.manifest.part(TAXONOMY)
        changes = [[*link, is_given] for link, is_given in rows.items()]
        part.edges += draft.write("review/replace_is_a", part=part.id, rows=changes)[0][0]
