"""What every writer needs first: the indexes, the base to itself, and no leftovers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from neo4j.exceptions import Neo4jError

from kb.errors import ConflictError, UnavailableError
from kb.graph.connection import Graph
from kb.graph.statements import statements_in
from kb.progress import SILENT, Progress

# Long enough for a small change to finish, or for the server to notice that a writer was killed.
_WAIT_SECONDS = 5.0
_GLANCE_SECONDS = 0.5
_SCHEMA_ATTEMPTS = 5
_EDGES_A_STATEMENT = 200_000
"""Neo4j holds all the relationships that a statement finds in memory before it deletes the first."""
_LABELS = ("CorpusDocument", "NominalUnit", "TermForm", "Pole", "Cluster", "HierarchyNode")
_DICTIONARY_LABELS = ("Sense", "Concept")
_PROPERTIES = ("id", "name", "key", "number", "title", "source")


def ensure_schema(graph: Graph) -> None:
    """Create the indexes that are missing. Each is named after its statement."""
    for attempt in range(1, _SCHEMA_ATTEMPTS + 1):
        online = graph.read("store/list_indexes")[0][0]
        missing = [name for name in statements_in("schema") if name not in online]
        if not missing:
            return
        try:
            with graph.transaction() as transaction:
                for name in missing:
                    transaction.run(f"schema/{name}")
                transaction.commit()
            graph.write("store/await_indexes", names=missing)
            return
        except UnavailableError:
            # Two first writers can deadlock over the same index.
            if attempt == _SCHEMA_ATTEMPTS:
                raise


def refuse_constraints(graph: Graph, dictionary: bool) -> None:
    """Stop before long work if a uniqueness constraint of the user's would refuse the nodes that it makes.

    A change writes new nodes beside the old, so their ids and names repeat.
    """
    labels = [*_LABELS, *(_DICTIONARY_LABELS if dictionary else ())]
    for name, label, properties in graph.read(
        "store/list_constraints", labels=labels, properties=_PROPERTIES
    ):
        raise ConflictError(
            f'Your constraint "{name}" makes {", ".join(properties)} unique among :{label} nodes, and ours '
            "repeat it. Move it to a label that only your nodes have, or use another database."
        )


@contextmanager
def writer_lock(graph: Graph, name: str, wait: float = _WAIT_SECONDS) -> Iterator[None]:
    """Be a base's only writer.

    The lock is an open transaction, so the server frees it when its process dies. A waiting
    transaction can only be bounded by a timeout, which would also end the holding one: hence two.
    """
    try:
        with graph.transaction(timeout=wait) as probe:
            probe.run("store/lock", name=name)
    except UnavailableError as error:
        if isinstance(error.__cause__, Neo4jError) and "Transaction" in (error.__cause__.code or ""):
            raise ConflictError(
                f'Another command is changing "{name}". Run this one again when that has finished.'
            ) from error
        raise
    held = ExitStack()
    try:
        held.enter_context(graph.transaction()).run("store/lock", name=name)
        yield
    finally:
        with suppress(UnavailableError):
            held.close()


def sweep(graph: Graph, name: str, progress: Progress = SILENT) -> None:
    """Delete a base's unpublished and retired parts, in bounded transactions. Needs its lock."""
    leftovers = graph.write("store/condemn_leftovers", base=name)
    if not leftovers:
        return
    with progress.stage("Clearing old data", len(leftovers)) as advance:
        for part, numbers in leftovers:
            if numbers is None:
                _delete_part(graph, part)
            else:
                graph.write("documents/delete", part=part, numbers=numbers)
            advance(1)
    graph.write("store/forget_leftovers", base=name)


def sweep_others(graph: Graph, name: str, progress: Progress) -> None:
    """Clear what killed commands left of other bases, which may never be written to again."""
    for (other,) in graph.read("store/list_leftovers", name=name):
        with suppress(ConflictError), writer_lock(graph, other, _GLANCE_SECONDS):
            sweep(graph, other, progress)


def _delete_part(graph: Graph, part: str) -> None:
    for step in ("store/delete_outgoing", "store/delete_incoming"):
        while graph.write(step, part=part, most=_EDGES_A_STATEMENT)[0][0] == _EDGES_A_STATEMENT:
            pass
    graph.write("store/delete_nodes", part=part)
