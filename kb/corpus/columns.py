"""Names of columns and fields, as people vary them."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

SHOWN_COLUMNS = 20
"""How many a message names, for the user to pick from."""


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """Return what the spellings of a column's name share.

    >>> column_key(" Ticket ID") == column_key("ticket_id")
    True
    """
    return re.sub(r"(?<=.)[\s_-]+", "", name.strip().lstrip("\ufeff")).casefold()


def find_columns(wanted: Iterable[str], names: Collection[str]) -> list[str]:
    """Return how `names` spell those of the wanted columns that they have. An exact match wins."""
    by_key = {column_key(name): name for name in reversed(list(names))}
    matches = (name if name in names else by_key.get(column_key(name)) for name in wanted)
    return list(dict.fromkeys(name for name in matches if name is not None))
