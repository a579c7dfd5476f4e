"""A search index as a query reads it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kb.graph.manifest import Part
from kb.graph.packed import read_tables
from kb.graph.search_index import GROUP_SHIFT, read_catalogs, read_profiles, segment_parts
from kb.graph.snapshot import Snapshot
from kb.search.collection import Collection, Occurrences
from kb.search.inverted_index import NO_POSTINGS, Postings
from kb.search.profiles import Profiles
from kb.search.records import Over

if TYPE_CHECKING:
    from kb.search.dsir import Dsir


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
        from kb.graph.search_segments import read_segments  # The default ranking needs none of SciPy.
        from kb.search.bags import join
        from kb.search.dsir import learn_dsir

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
