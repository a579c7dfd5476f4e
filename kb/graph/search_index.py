"""How a search index is stored: one part of profiles, and segments that each hold some documents.

A segment has a `catalog` blob, which readers keep in memory, and a `postings` table, whose key is the
upper bits of a term.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from kb.graph.draft import Draft
from kb.graph.manifest import Manifest, Part
from kb.graph.packed import read_blobs, read_tables, read_whole_table, write_blob, write_table
from kb.graph.snapshot import Snapshot
from kb.search.forward_index import ForwardIndex, join
from kb.search.inverted_index import NO_POSTINGS, Catalog, Collection, Occurrences, Postings
from kb.search.lsi import Profiles, document_profiles
from kb.search.records import Over
from kb.util.arrays import bounds_of

if TYPE_CHECKING:
    from kb.search.dsir import Dsir

GROUP_SHIFT = 52
"""Leaves 4,096 groups of terms, each of a few kilobytes in a full segment."""


def profiles_part(manifest: Manifest, over: Over) -> Part | None:
    """Return the part that a base has if and only if it has this index."""
    return manifest.find(f"{over}_profiles")


def segment_parts(manifest: Manifest, over: Over) -> list[Part]:
    """Return the segments, the oldest first. `facts["size"]` is a segment's number of occurrences."""
    return manifest.all(f"{over}_segment")


def read_profiles(snapshot: Snapshot, part: Part) -> Profiles:
    def load() -> Profiles:
        keys, vectors = read_blobs(snapshot, [part], "profiles")[0]
        return Profiles(keys.copy(), vectors.astype(np.float32))

    return snapshot.cached(part, "profiles", load)


def read_catalogs(snapshot: Snapshot, parts: Sequence[Part]) -> list[Catalog]:
    """Return the segments' catalogs, reading those that are not in memory in one round trip."""
    kept: dict[str, list[Catalog]] = {part.id: snapshot.cached(part, "catalog", list) for part in parts}
    new = [part for part in parts if not kept[part.id]]
    for part, arrays in zip(new, read_blobs(snapshot, new, "catalog"), strict=True):
        kept[part.id][:] = [Catalog(*arrays)]
    return [kept[part.id][0] for part in parts]


@dataclass
class _Derived:
    """What follows from all the segments and the removals, and so lasts only for one revision."""

    revision: str
    collection: Collection
    dsir: "Dsir | None" = None


class Index:
    """One index of a snapshot. Each `fetch` takes one round trip, however many segments there are."""

    def __init__(self, snapshot: Snapshot, over: Over, part: Part) -> None:
        self._snapshot = snapshot
        self._part = part
        self._segments = segment_parts(snapshot.manifest, over)
        manifest = snapshot.manifest
        kept: dict[str, _Derived] = snapshot.cached(part, "derived", dict)
        derived = kept.get("latest")
        if derived is None or derived.revision != manifest.revision:
            collection = Collection(read_catalogs(snapshot, self._segments), manifest.removed)
            derived = kept["latest"] = _Derived(manifest.revision, collection)
        self._derived = derived
        self.collection = derived.collection

    def profiles(self) -> Profiles:
        return read_profiles(self._snapshot, self._part)

    def dsir(self) -> "Dsir":
        """Return the paper's model of the collection's texts. The first call reads all the postings."""
        from kb.search.dsir import learn_dsir  # The default ranking needs none of SciPy.

        if self._derived.dsir is None:
            bags = join(read_segments(self._snapshot, self._segments))
            self._derived.dsir = learn_dsir(bags.take(self.collection.originals))
        return self._derived.dsir

    def fetch_occurrences(self, wanted: Iterable[range]) -> dict[range, Occurrences]:
        """Return the occurrences of each range of terms, which lies within one family."""
        groups = {terms: str(terms.start >> GROUP_SHIFT) for terms in wanted}
        tables = read_tables(self._snapshot, self._segments, "postings", set(groups.values()))
        return {
            terms: self.collection.occurrences(
                [Postings(*table.get(group, NO_POSTINGS)).of(terms) for table in tables]
            )
            for terms, group in groups.items()
        }


def start_index(draft: Draft, over: Over, profiles: Profiles) -> None:
    """Stage an index of no documents in the place of the old one."""
    draft.retire(segment_parts(draft.manifest, over))
    writer = draft.replace_part(f"{over}_profiles")
    write_blob(writer, "profiles", [profiles.keys, profiles.vectors.astype(np.float16)])


def write_segment(draft: Draft, over: Over, bags: ForwardIndex, profiles: Profiles) -> None:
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


def read_segments(snapshot: Snapshot, parts: Sequence[Part]) -> list[ForwardIndex]:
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
        segments.append(
            ForwardIndex.from_postings(catalog.numbers, catalog.text_bounds, catalog.spans, postings)
        )
    return segments
