"""The stored sentences that a result cites."""

from collections.abc import Sequence

from kb.corpus.document import span_in_text
from kb.graph.documents import fetch_passages
from kb.graph.snapshot import Snapshot
from kb.queries.records import Example
from kb.util.batches import chunks


def fetch_examples(snapshot: Snapshot, groups: Sequence[Sequence[int]]) -> list[list[Example]]:
    """Return each group's sentences, less those of removed documents, in one round trip.

    A group is a document's number, a start and an end, for one sentence after another.
    """
    removed = set(snapshot.manifest.removed)
    wanted = [
        (group, span) for group, own in enumerate(groups) for span in chunks(own, 3) if span[0] not in removed
    ]
    examples: list[list[Example]] = [[] for _ in groups]
    passages = fetch_passages(snapshot, [span for _, span in wanted])
    for (group, (_, start, end)), (id_, title, source, text) in zip(wanted, passages, strict=True):
        examples[group].append(Example(id_, source, " ".join(text.split()), *span_in_text(title, start, end)))
    return examples
