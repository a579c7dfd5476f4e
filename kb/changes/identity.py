"""Give a newly learned taxonomy the ids, the accepted clusters and the decisions of the one before it."""

from dataclasses import replace

from kb.changes.records import Cluster, Differences
from kb.graph.decisions import read_review
from kb.graph.draft import Draft
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_loader import load_listing
from kb.graph.unreviewed import load_unreviewed
from kb.review.carry_over import follow_names, keep_clusters
from kb.review.records import Review, Verb
from kb.review.stable_ids import Listing, continued_ids, fresh_ids, listing_of
from kb.review.stored import StoredTaxonomy
from kb.taxonomy.model import Taxonomy


def inherit(draft: Draft, taxonomy: Taxonomy, examples: list[list[int]]) -> tuple[StoredTaxonomy, Review]:
    """Return the new taxonomy, not yet reviewed, and the review that applies to it."""
    generation = draft.manifest.generation
    if draft.live is None:
        return StoredTaxonomy(taxonomy, fresh_ids(taxonomy, generation), examples), Review()
    live = Snapshot(draft.graph, draft.live)
    review = read_review(live)
    kept: dict[int, str] = {}
    if review.decisions:
        old = load_unreviewed(live)
        accepted = {each.id for each in review.decisions if each.decision == Verb.ACCEPT}
        taxonomy, kept = keep_clusters(old, accepted, taxonomy)
        review = follow_names(review, old.taxonomy.units, taxonomy.units)
        before = listing_of(old)
    else:
        before = load_listing(live)
    new = StoredTaxonomy(taxonomy, fresh_ids(taxonomy, generation), examples)
    continued = continued_ids(before, listing_of(new), {new.ids[node]: id_ for node, id_ in kept.items()})
    return replace(new, ids=[continued.get(id_, id_) for id_ in new.ids]), review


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
    shared = set(other.terms)
    return [term for term in one.terms if term not in shared]


def _clusters_only_in(one: Listing, other: Listing) -> list[Cluster]:
    shared = {entry.id for entry in other.outline}
    return [Cluster(e.id, e.label, e.members) for e in one.outline if e.members and e.id not in shared]
