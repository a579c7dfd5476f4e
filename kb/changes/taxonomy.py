"""Store a newly learned taxonomy in place of the one before it, whose ids, decisions and links it takes."""

from dataclasses import replace

from kb.changes.links import renew_links
from kb.changes.records import Cluster, Differences
from kb.changes.synonyms import link_senses
from kb.changes.thesaurus import join_thesaurus
from kb.graph.decisions import read_review
from kb.graph.draft import Draft
from kb.graph.edits import replay
from kb.graph.saved_chains import relink_chains
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_loader import load_listing
from kb.graph.topics import read_described
from kb.graph.user_nodes import carry_over
from kb.progress import Progress
from kb.review.carry_over import keep_clusters
from kb.review.records import Review, Verb
from kb.review.stable_ids import (
    Listing,
    continuations,
    continued_ids,
    continued_term_ids,
    fresh_ids,
    listing_of,
)
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.model import Taxonomy

_WITH_A_SECOND_TERM = {("term", verb) for verb in (Verb.MERGE, Verb.BROADER, Verb.NOT_BROADER)}


def identify(draft: Draft, taxonomy: Taxonomy, examples: list[list[int]]) -> StoredTaxonomy:
    """Give a learned taxonomy the accepted clusters and the ids of the live one."""
    generation = draft.manifest.generation
    if draft.live is None:
        return StoredTaxonomy(taxonomy, fresh_ids(taxonomy, generation), taxonomy.units.names, examples)
    before, decisions = (
        load_listing(Snapshot(draft.graph, draft.live), as_learned=True),
        _standing(draft).decisions,
    )
    accepted = {each.id for each in decisions if each.decision == Verb.ACCEPT}
    taxonomy, kept = keep_clusters([entry for entry in before.outline if entry.id in accepted], taxonomy)
    decided = [each.id for each in decisions if each.kind == "term"]
    decided += [each.value for each in decisions if (each.kind, each.decision) in _WITH_A_SECOND_TERM]
    term_ids = continued_term_ids([*decided, *before.terms], taxonomy.units)
    new = StoredTaxonomy(taxonomy, fresh_ids(taxonomy, generation), term_ids, examples)
    # The topics under the root choose first, so that none loses its id to one of its own subtopics. The last
    # step reaches the topics that only a cut by `count` shows.
    described, after = read_described(Snapshot(draft.graph, draft.live)), listing_of(new)
    continued = {new.ids[node]: id_ for node, id_ in kept.items()}
    continued |= _by_key_terms(described, new, _under_root(before) | _under_root(after))
    continued = continued_ids(before, after, continued)
    continued |= _by_key_terms(described, new, {*described, *new.ids} - {*continued, *continued.values()})
    return replace(new, ids=[continued.get(id_, id_) for id_ in new.ids])


def _by_key_terms(old: dict[str, list[str]], new: StoredTaxonomy, among: set[str]) -> dict[str, str]:
    """Return the old id for each new topic whose key terms continue an old one's. Only `among` take part."""
    before = {id_: set(terms) for id_, terms in old.items() if id_ in among}
    after = {
        new.ids[node]: {new.term_ids[unit] for unit in units}
        for node, units in new.taxonomy.key_terms.items()
        if new.ids[node] in among and node >= new.taxonomy.members.shape[0]
    }
    old_ids, new_ids = list(before), list(after)
    pairs = continuations(list(before.values()), list(after.values()))
    return {new_ids[successor]: old_ids[forerunner] for forerunner, successor in pairs.items()}


def _under_root(listing: Listing) -> set[str]:
    roots = {entry.id for entry in listing.outline if entry.parent is None}
    return {entry.id for entry in listing.outline if entry.parent in roots}


def join_taxonomy(draft: Draft, progress: Progress) -> None:
    """Apply the standing decisions to the staged taxonomy, and give it the relationships of the live one."""
    with progress.stage("Storing the graph"):
        draft.wait()
        review = _standing(draft)
        join_thesaurus(draft, review)
        replay(draft, review)
        relink_chains(draft)
        link_senses(draft)
    join_user_nodes(draft, progress)


def join_user_nodes(draft: Draft, progress: Progress) -> None:
    """Give a staged taxonomy the user's own relationships with the live one, and new links to her nodes."""
    if lost := carry_over(draft):
        progress.note(f"Your own relationships with terms or clusters that are gone went too: {lost:,}.")
    renew_links(draft, progress)


def _standing(draft: Draft) -> Review:
    return read_review(Snapshot(draft.graph, draft.live)) if draft.live else Review()


def differences(draft: Draft) -> Differences:
    """Compare the draft's taxonomy with the live one, both as a person sees them."""
    assert draft.live
    staged = draft.snapshot()
    before, after = load_listing(Snapshot(draft.graph, draft.live)), load_listing(staged)
    new_clusters = _clusters_only_in(after, before)
    return Differences(
        new_terms=_terms_only_in(after, before),
        gone_terms=_terms_only_in(before, after),
        new_clusters=new_clusters,
        gone_clusters=_clusters_only_in(before, after),
        kept_clusters=sum(bool(entry.members) for entry in after.outline) - len(new_clusters),
        lapsed=[each for each in read_review(staged).decisions if each.lapsed],
    )


def _terms_only_in(one: Listing, other: Listing) -> list[str]:
    shared = set(other.terms.values())
    return [term for term in one.terms.values() if term not in shared]


def _clusters_only_in(one: Listing, other: Listing) -> list[Cluster]:
    shared = {entry.id for entry in other.outline}
    return [Cluster(e.id, e.label, list(e.members)) for e in one.outline if e.members and e.id not in shared]
