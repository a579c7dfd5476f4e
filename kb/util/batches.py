"""Group a stream into batches of a size that suits the tagger and the graph."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from kb.errors import LimitError
from kb.limits import DOCUMENT_CHARACTERS

Item = TypeVar("Item")

SHARD_CHARACTERS = 1_000_000
"""What a build tags at once."""
READING_CHARACTERS = 3_000_000
"""What a question about texts reads at once."""


def batches(items: Iterable[Item], size: Callable[[Item], int], limit: int) -> Iterator[list[Item]]:
    """Yield lists of consecutive items, each closed by the item that takes its size to the limit.

    >>> list(batches(["ab", "c", "def", "g"], len, 3))
    [['ab', 'c'], ['def'], ['g']]
    """
    batch: list[Item] = []
    total = 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """Yield lists of so many consecutive items, and then the rest.

    >>> list(chunks(range(5), 2))
    [[0, 1], [2, 3], [4]]
    """
    rest = iter(items)
    while chunk := list(islice(rest, size)):
        yield chunk


def text_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    """Yield batches of texts that Neo4j can take. One string is one text."""
    several = [texts] if isinstance(texts, str) else texts
    return batches(map(storable, several), lambda text: len(text) or 1, READING_CHARACTERS)


def storable(text: str) -> str:
    """Return the text with a "?" for each lone surrogate, which UTF-8 cannot carry. Offsets stay."""
    if len(text) > DOCUMENT_CHARACTERS:
        raise LimitError(f"A text has {len(text):,} characters, and the limit is {DOCUMENT_CHARACTERS:,}.")
    return text if text.isascii() else text.encode(errors="replace").decode()
