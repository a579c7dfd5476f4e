"""A corpus as the changes to a base see it."""

from dataclasses import dataclass

from kb.language.tokens import Tokens
from kb.util.arrays import Ints


@dataclass(frozen=True)
class Shard:
    """The tagged contents of some stored documents."""

    numbers: Ints
    """For each text, its document's number in the base. Numbers rise, and have gaps after removals."""
    tokens: Tokens
