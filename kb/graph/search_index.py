"""How a search index is stored: one part of profiles, and segments that each hold some documents.

A segment has a `catalog` blob, which readers keep in memory, and a `postings` table, whose key is the
upper bits of a term. Over words it also has a `passages` blob, and the index has a lexicon. An index of
format 1 has neither, and no function words, and all the words of a sentence share one position.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from kb.graph.draft import Draft
from kb.graph.manifest import Manifest, Part
from kb.graph.packed import read_blobs, read_tables, read_whole_table, write_blob, write_table
from kb.graph.snapshot import Snapshot
from kb.graph.taxonomy_reader import TAXONOMY
from kb.search.forward_index import ForwardIndex, join
from kb.search.inverted_index import (
    NO_POSTINGS,
    Catalog,
    Collection,
    Matches,
    Pattern,
    Postings,
    find_pattern,
)
from kb.search.lexicon import Lexicon, merge
from kb.search.lsi import Profiles, document_profiles
from kb.search.passages import Passages
from kb.search.query import Variants
from kb.search.records import Over
from kb.util.arrays import Ints, bounds_of

if TYPE_CHECKING:
    from kb.search.dsir import Dsir

Value = TypeVar("Value")

LEXICON = "lexicon"
_GROUP_SHIFT = 52
"""Leaves 4,096 groups of terms, each of a few kilobytes in a full segment."""


def profiles_part(manifest: Manifest, over: Over) -> Part | None:
    """Return the part that a base has if and only if it has this index."""
    return manifest.find(f"{over}_profiles")


def segment_parts(manifest: Manifest, over: Over) -> list[Part]:
    """Return the segments, the oldest first. `facts["size"]` is a segment's number of occurrences."""
    return manifest.all(f"{over}_segment")


def segments_with(snapshot: Snapshot, over: Over, numbers: Ints) -> list[Part]:
    """Return the segments that hold any of these documents."""
    parts = segment_parts(snapshot.manifest, over)
    catalogs = _catalogs(snapshot, parts)
    return [part for part, own in zip(parts, catalogs, strict=True) if np.isin(own.numbers, numbers).any()]


def has_positions(segment: Part) -> bool:
    return "positions" in segment.facts


class Index:
    """One index of a snapshot. Each read takes one round trip, however many segments there are."""

    def __init__(self, snapshot: Snapshot, over: Over, part: Part) -> None:
        self._snapshot = snapshot
        self._part = part
        self._segments = segment_parts(snapshot.manifest, over)
        self.collection = self.derived(
            "collection", lambda: Collection(_catalogs(snapshot, self._segments), snapshot.manifest.removed)
        )

    def derived(self, name: str, derive: Callable[[], Value]) -> Value:
        """Return what follows from all the segments and the removals, deriving it once for each revision."""
        kept: dict[str, tuple[str, Value]] = self._snapshot.cached(self._part, "derived", dict)
        revision, entry = self._snapshot.manifest.revision, kept.get(name)
        if entry is None or entry[0] != revision:
            entry = kept[name] = revision, derive()
        return entry[1]

    def profiles(self) -> Profiles:
        return read_profiles(self._snapshot, self._part)

    def lexicon(self) -> Lexicon | None:
        parts = self._snapshot.manifest.all(LEXICON)
        return self.derived(LEXICON, lambda: read_lexicon(self._snapshot, parts)) if parts else None

    def passages(self) -> list[Passages]:
        return read_passages(self._snapshot, self._segments)

    def dsir(self) -> "Dsir":
        """Return the paper's model of the collection's texts. The first call reads all the postings."""
        from kb.search.dsir import learn_dsir  # The default ranking needs none of SciPy.

        def learn() -> "Dsir":
            return learn_dsir(
                join(read_segments(self._snapshot, self._segments)).take(self.collection.originals)
            )

        return self.derived("dsir", learn)

    def match(self, patterns: Iterable[Pattern]) -> Matches:
        """Find the occurrences of patterns."""
        wanted = dict.fromkeys(patterns)
        positions = self._positions(
            {t for pattern in wanted for phrase in pattern for slot in phrase for t in slot}
        )
        findable = {pattern: pattern for pattern in wanted}
        if not all(map(has_positions, self._segments)):
            findable = {
                pattern: tuple(phrase for phrase in pattern if len(phrase) == 1) for pattern in wanted
            }
        return Matches(self.collection, {key: find_pattern(own, positions) for key, own in findable.items()})

    def _positions(self, terms: Iterable[int]) -> dict[int, Ints]:
        groups = {term: str(term >> _GROUP_SHIFT) for term in terms}
        tables = read_tables(self._snapshot, self._segments, "postings", set(groups.values()))
        found = [
            {
                term: Postings(*table.get(group, NO_POSTINGS)).of(term) + start
                for term, group in groups.items()
            }
            for table, start in zip(tables, self.collection.segment_starts, strict=True)
        ]
        return found[0] if len(found) == 1 else {t: np.concatenate([own[t] for own in found]) for t in groups}


def read_variants(snapshot: Snapshot) -> Variants:
    """Return the forms of the live taxonomy's terms, with what reviewers have merged."""
    part = snapshot.manifest.part(TAXONOMY)
    return snapshot.cached(
        part,
        "variants",
        lambda: Variants(sorted(snapshot.read("taxonomy/read_variants", part=part.id)[0][0])),
    )


def read_profiles(snapshot: Snapshot, part: Part) -> Profiles:
    def load() -> Profiles:
        keys, vectors = read_blobs(snapshot, [part], "profiles")[0]
        return Profiles(keys.copy(), vectors.astype(np.float32))

    return snapshot.cached(part, "profiles", load)


def read_lexicon(snapshot: Snapshot, parts: Sequence[Part]) -> Lexicon:
    lexicons = [Lexicon(*blob) for blob in _kept_blobs(snapshot, parts, LEXICON)]
    return lexicons[0] if len(lexicons) == 1 else merge(lexicons)


def read_passages(snapshot: Snapshot, parts: Sequence[Part]) -> list[Passages]:
    return [Passages(*arrays) for blob in _kept_blobs(snapshot, parts, "passages") for arrays in blob]


def read_segments(snapshot: Snapshot, parts: Sequence[Part]) -> list[ForwardIndex]:
    """Return all that the segments hold. One of format 1 still has the documents that were removed."""
    segments = []
    for part, catalog in zip(parts, _catalogs(snapshot, parts), strict=True):
        table = read_whole_table(snapshot, part, "postings")
        groups = [NO_POSTINGS, *(Postings(*table[group]) for group in sorted(table, key=int))]
        postings = Postings(
            np.concatenate([group.keys for group in groups]),
            bounds_of(np.concatenate([np.diff(group.bounds) for group in groups])),
            np.concatenate([group.positions for group in groups]),
        )
        segments.append(ForwardIndex.from_postings(catalog, postings))
    return segments


def start_index(draft: Draft, over: Over, profiles: Profiles) -> None:
    """Stage an index of no documents in the place of the old one."""
    draft.retire(segment_parts(draft.manifest, over))
    writer = draft.replace_part(f"{over}_profiles")
    write_blob(writer, "profiles", [profiles.keys, profiles.vectors.astype(np.float16)])


def write_lexicon(draft: Draft, lexicon: Lexicon, replaced: Sequence[Part]) -> None:
    draft.retire(replaced)
    write_blob(draft.new_part(LEXICON), LEXICON, list(lexicon))


def write_segment(
    draft: Draft,
    over: Over,
    documents: ForwardIndex,
    passages: Sequence[Passages],
    profiles: Profiles,
    replaced: Part | None = None,
) -> None:
    """Stage a segment as the newest, or in another's place, so that documents stay in order."""
    writer = draft.new_part(f"{over}_segment", size=len(documents.term), positions=True)
    if replaced:
        parts = draft.manifest.parts
        parts.remove(writer.part)
        parts[parts.index(replaced)] = writer.part
    catalog, postings = documents.invert(document_profiles(profiles, documents).astype(np.float16))
    write_blob(writer, "catalog", list(catalog))
    write_blob(writer, "passages", [list(own) for own in passages])
    groups, firsts = np.unique(postings.keys >> _GROUP_SHIFT, return_index=True)
    cuts = pairwise([*firsts.tolist(), len(postings.keys)])
    table = {str(group): list(postings.part(*cut)) for group, cut in zip(groups, cuts, strict=True)}
    write_table(writer, "postings", table)


def _catalogs(snapshot: Snapshot, parts: Sequence[Part]) -> list[Catalog]:
    return [
        Catalog(*arrays) if has_positions(part) else Catalog._make([*arrays, np.arange(len(arrays[-1]) + 1)])
        for part, arrays in zip(parts, _kept_blobs(snapshot, parts, "catalog"), strict=True)
    ]


def _kept_blobs(snapshot: Snapshot, parts: Sequence[Part], name: str) -> list[Any]:
    """Return each part's blob, reading those that are not in memory in one round trip."""
    kept: dict[str, list[Any]] = {part.id: snapshot.cached(part, name, list) for part in parts}
    new = [part for part in parts if not kept[part.id]]
    for part, blob in zip(new, read_blobs(snapshot, new, name), strict=True):
        kept[part.id][:] = [blob]
    return [kept[part.id][0] for part in parts]
