"""Short names for chains and segments."""

from collections.abc import Iterable

_CHANCE_LETTERS = 3
"""A word this short is often inside another by chance, in the scripts that have case."""


def label(terms: Iterable[str], size: int = 2) -> str:
    """Join the first terms that do not repeat one another.

    >>> label(["Blair", "Tony Blair", "election", "vote"])
    'Blair, election'
    >>> label(["party", "art"]), label(["oil", "oil price", "Iraq", "Iraqi"], 3)
    ('party, art', 'oil, Iraq')
    """
    chosen: dict[str, str] = {}
    for term in terms:
        key = term.lower()
        if not any(_within(key, other) or _within(other, key) for other in chosen):
            chosen[key] = term
            if len(chosen) == size:
                break
    return ", ".join(chosen.values())


def _within(part: str, whole: str) -> bool:
    return part in whole and (len(part) > _CHANCE_LETTERS or not part.islower() or part in whole.split())
