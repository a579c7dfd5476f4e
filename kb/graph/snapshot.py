"""Reading a base: one unchanging state at a time."""

import time
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any, TypeVar

import neo4j

from kb.errors import FormatError, NotFoundError
from kb.graph.connection import Graph
from kb.graph.damage import raise_if_damaged
from kb.graph.manifest import FORMAT, Manifest, Part, check_format

Answer = TypeVar("Answer")
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

LEARNED_IN_FORMAT = "learned in format"
"""A fact that a migration puts on the taxonomy, and that goes with it at the next build."""

_MOST_REMEMBERED = 500_000
_COMMIT_POLLS = 200
_POLL_SECONDS = 0.01


class Snapshot:
    """One state of a base. What was read from a part is kept until that part is edited or replaced."""

    def __init__(self, graph: Graph, manifest: Manifest, earlier: "Snapshot | None" = None) -> None:
        self.graph = graph
        self.manifest = manifest
        kept = earlier._kept if earlier else {}
        versions = [(part.id, part.edits) for part in manifest.parts]
        self._kept: dict[tuple[str, int], dict[str, Any]] = {key: kept.get(key, {}) for key in versions}

    @property
    def learned_in_format(self) -> int:
        """The format of the release that learned the base. A migration does not learn anything."""
        return min(int(part.facts.get(LEARNED_IN_FORMAT, FORMAT)) for part in self.manifest.parts)

    def require_learned(self, feature: str, since: int = 2) -> None:
        """Refuse a feature, such as "topics", that only releases of format `since` or later learn."""
        if self.learned_in_format < since:
            raise FormatError(
                f'"{self.manifest.name}" was learned by an earlier release of kb, which had no {feature}, '
                "so it needs a rebuild. Run `rebuild()`, which keeps its documents and decisions."
            )

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        return self.graph.read(name, **parameters)

    def cached(self, part: Part, name: str, load: Callable[[], Value]) -> Value:
        """Return what `load` derives from a part, computing it once while the part is live."""
        kept = self._kept[part.id, part.edits]
        if name not in kept:
            kept[name] = load()
        value: Value = kept[name]
        return value

    def remembered(
        self, part: Part, name: str, keys: Collection[Key], fetch: Callable[[list[Key]], Mapping[Key, Value]]
    ) -> dict[Key, Value]:
        """Return the values of those keys that have one, fetching only the keys not asked for before."""
        memory: dict[Key, Value | None] = self.cached(part, name, dict)
        if len(memory) > _MOST_REMEMBERED:
            memory = self._kept[part.id, part.edits][name] = {}
        if missing := [key for key in keys if key not in memory]:
            fetched = fetch(missing)
            memory.update({key: fetched.get(key) for key in missing})
        return {key: value for key in keys if (value := memory[key]) is not None}


class Reader:
    """Answers questions from the live state of one base, never from a mixture of two."""

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph = graph
        self._name = name
        self._last: Snapshot | None = None

    def ask(self, question: Callable[[Snapshot], Answer]) -> Answer:
        """Put the question to the last known state, and again if that proves to have been replaced."""
        snapshot = self._last or self._latest()
        while True:
            try:
                answer = question(snapshot)
            except Exception as failure:
                # A part that is being deleted can make a question fail in any way.
                if (latest := self._latest()).manifest.revision == snapshot.manifest.revision:
                    raise_if_damaged(self.graph, snapshot.manifest, failure)
                    raise
            else:
                if (latest := self._latest()).manifest.revision == snapshot.manifest.revision:
                    return answer
            snapshot = latest

    def _latest(self) -> Snapshot:
        last = self._last
        manifest = read_manifest(self.graph, self._name, last.manifest if last else None)
        if manifest is None:
            self._last = None
            raise no_such_base(self.graph, self._name)
        if manifest.format < FORMAT:
            from kb.graph.draft import migrate_base

            migrate_base(self.graph, self._name)
            return self._latest()
        if last is None or manifest is not last.manifest:
            last = self._last = Snapshot(self.graph, manifest, last)
        return last


def read_manifest(graph: Graph, name: str, known: Manifest | None = None) -> Manifest | None:
    """Return a base's manifest, which is `known` itself if that is still current.

    A reader can see half of a commit, so this waits while an edit in place is being committed.
    """
    polls = 0
    while rows := graph.read("store/read_base", name=name, known=known.revision if known else None):
        version, encoded, committing = rows[0]
        check_format(version, f'The base "{name}"')
        if not committing:
            return known if encoded is None else Manifest.decode(encoded)
        if (polls := polls + 1) % _COMMIT_POLLS:
            time.sleep(_POLL_SECONDS)
        else:
            graph.write("store/end_commit", name=name)  # The writer may have been killed.
    return None


def base_names(graph: Graph) -> list[str]:
    return [row["name"] for row in graph.read("store/list_bases")]


def no_such_base(graph: Graph, name: str) -> NotFoundError:
    others = base_names(graph)
    choose = f"Choose one with `name=NAME` ({', '.join(others)}), or build" if others else "Build"
    return NotFoundError(f'There is no base "{name}". {choose} it with `build(SOURCE)`.')
