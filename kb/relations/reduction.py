"""Join scored links into a graph with no cycle, and no link that a path implies."""

from collections import defaultdict
from collections.abc import Iterable

from kb.relations.model import LIKELY

_Edges = defaultdict[int, dict[int, float]]


def reduce_links(links: Iterable[tuple[int, int, float]]) -> set[tuple[int, int]]:
    """Return the links to keep, of some (narrower, broader, score) that come the surest first.

    Each is taken unless it closes a cycle or is implied. It replaces the surer links that it makes redundant
    only if each path in their place, whose score is the product of its links', is likelier right than wrong.

    >>> sorted(reduce_links([(0, 2, 0.9), (0, 1, 0.9), (1, 2, 0.8), (2, 0, 0.7)]))
    [(0, 1), (1, 2)]
    >>> sorted(reduce_links([(0, 2, 0.9), (0, 1, 0.7), (1, 2, 0.6)]))
    [(0, 1), (0, 2)]
    """
    up, down = _Edges(dict), _Edges(dict)
    for narrower, broader, score in links:
        if up[narrower] or down[narrower]:
            above = _reach(up, broader)
            if narrower in above or broader in _reach(up, narrower):
                continue
            replaced = {
                (low, high): to_narrower * score * above[high]
                for low, to_narrower in _reach(down, narrower).items()
                for high in up[low].keys() & above.keys()
            }
            if min(replaced.values(), default=1) <= LIKELY:
                continue
            for low, high in replaced:
                del up[low][high], down[high][low]
        up[narrower][broader] = down[broader][narrower] = score
    return {(narrower, broader) for narrower, own in up.items() for broader in own}


def _reach(edges: _Edges, start: int) -> dict[int, float]:
    """Return the score of the best path to each term that can be reached, the start included."""
    best, pending = {start: 1.0}, [start]
    for term in pending:
        for other, score in edges[term].items():
            if best[term] * score > best.get(other, 0):
                best[other] = best[term] * score
                pending.append(other)
    return best
