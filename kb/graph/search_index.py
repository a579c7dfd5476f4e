"""How a search index is stored: one part of profiles, and segments that each hold some documents.

A segment has a `catalog` blob, which readers keep in memory, and a `postings` table, whose key is the
upper bits of a term.
"""

from collections.abc import Sequence

import numpy as np

from kb.graph.manifest import Manifest, Part
from kb.graph.packed import read_blobs
from kb.graph.snapshot import Snapshot
from kb.search.collection import Catalog
from kb.search.profiles import Profiles
from kb.search.records import Over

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
