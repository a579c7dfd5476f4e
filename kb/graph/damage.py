"""Explain a failure that comes from nodes of a base having been deleted by hand."""

from kb.errors import ConflictError, KbError, counted
from kb.graph.connection import Graph
from kb.graph.manifest import Manifest


def raise_if_damaged(graph: Graph, manifest: Manifest | None, failure: Exception) -> None:
    """Replace an unexpected failure with a clear error if the base has fewer nodes than were written."""
    if manifest is None or isinstance(failure, KbError):
        return
    found = dict(graph.read("store/count_nodes", parts=[part.id for part in manifest.parts])[0][0])
    if missing := sum(max(part.nodes - found[part.id], 0) for part in manifest.parts):
        raise ConflictError(
            f'Something other than kb deleted {counted(missing, "node")} of "{manifest.name}". To learn from '
            "the documents that are left, run `rebuild()`, or else `restore(FILE, replace=True)` from a dump."
        ) from failure
