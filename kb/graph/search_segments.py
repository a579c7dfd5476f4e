"""Write a search index, and read whole segments of it back. `search_index` says how it is stored."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kb.graph.draft import Draft
from kb.graph.manifest import Part
from kb.graph.packed import read_whole_table, write_blob, write_table
from kb.graph.search_index import GROUP_SHIFT, read_catalogs, segment_parts
from kb.graph.snapshot import Snapshot
from kb.search.bags import Bags
from kb.search.collection import Catalog
from kb.search.inverted_index import NO_POSTINGS, Postings
from kb.search.latent import document_profiles
from kb.search.profiles import Profiles
from kb.search.records import Over
from kb.util.arrays import bounds_of


def start_index(draft: Draft, over: Over, profiles: Profiles) -> None:
    """Stage an index of no documents in the place of the old one."""
    draft.retire(segment_parts(draft.manifest, over))
    writer = draft.replace_part(f"{over}_profiles")
    write_blob(writer, "profiles", [profiles.keys, profiles.vectors.astype(np.float16)])


def write_segment(draft: Draft, over: Over, bags: Bags, profiles: Profiles) -> None:
    writer = draft.new_part(f"{over}_segment", size=len(bags.term))
    vectors = document_profiles(profiles, bags).astype(np.float16)
    catalog = Catalog(
        bags.numbers, bags.fingerprints(), bags.lengths(), vectors, bags.text_bounds, bags.spans
    )
    write_blob(writer, "catalog", list(catalog))

    postings = bags.postings()
    groups, firsts = np.unique(postings.keys >> GROUP_SHIFT, return_index=True)
    cuts = pairwise([*firsts.tolist(), len(postings.keys)])
    table = {str(group): list(postings.part(*cut)) for group, cut in zip(groups, cuts, strict=True)}
    write_table(writer, "postings", table)


def read_segments(snapshot: Snapshot, parts: Sequence[Part]) -> list[Bags]:
    """Return all that the segments hold, with any documents that were removed since."""
    segments = []
    for part, catalog in zip(parts, read_catalogs(snapshot, parts), strict=True):
        table = read_whole_table(snapshot, part, "postings")
        groups = [NO_POSTINGS, *(Postings(*table[group]) for group in sorted(table, key=int))]
        postings = Postings(
            np.concatenate([group.keys for group in groups]),
            bounds_of(np.concatenate([np.diff(group.bounds) for group in groups])),
            np.concatenate([group.sentences for group in groups]),
        )
        segments.append(Bags.from_postings(catalog.numbers, catalog.text_bounds, catalog.spans, postings))
    return segments
