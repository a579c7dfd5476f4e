"""Keep a graph of broader links free of cycles."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def without_cycles(links: Sequence[tuple[Node, Node]]) -> set[tuple[Node, Node]]:
    """Return the links but for each that would close a cycle with those before it.

    >>> sorted(without_cycles([("a", "b"), ("b", "c"), ("c", "a"), ("a", "c")]))
    [('a', 'b'), ('a', 'c'), ('b', 'c')]
    """
    above: dict[Node, list[Node]] = {}
    for narrower, broader in links:
        if narrower != broader and narrower not in ancestors(broader, above):
            above.setdefault(narrower, []).append(broader)
    return {(narrower, broader) for narrower, own in above.items() for broader in own}


def ancestors(node: Node, above: dict[Node, list[Node]]) -> set[Node]:
    found: set[Node] = set()
    waiting = list(above.get(node, ()))
    while waiting:
        if (each := waiting.pop()) not in found:
            found.add(each)
            waiting += above.get(each, ())
    return found
