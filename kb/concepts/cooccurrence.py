"""Co-occurrence graphs over the nouns, verbs and adjectives of sentences.

See Besançon et al. 2001, section 2.
"""

import numpy as np

from kb.concepts.dictionary import ADJECTIVE, ADVERB, NOUN
from kb.concepts.occurrences import Occurrences
from kb.util.arrays import Bools, Ints, owners, ranges

WINDOW = 10
"""Nodes further apart than this are not linked, so a sentence of any length costs in proportion to it."""


def cooccurrence_graph(occurrences: Occurrences, syntactic: bool) -> Ints:
    """Return the edges, one a row, as places in `occurrences`. An adverb has none.

    The plain graph links the words of a sentence. The syntactic one links the words of a group, and
    the heads of a sentence's groups.
    """
    nodes = np.flatnonzero(occurrences.parts != ADVERB)
    opens_sentence = np.diff(np.cumsum(occurrences.opens_sentence)[nodes], prepend=-1) > 0
    if not syntactic:
        return nodes[_pairs(opens_sentence)]
    opens_group, heads = _groups(occurrences[nodes], opens_sentence)
    among_heads = _pairs(opens_sentence[opens_group])
    edges: Ints = nodes[np.vstack([_pairs(opens_group), heads[among_heads]])]
    return edges


def _groups(words: Occurrences, opens_sentence: Bools) -> tuple[Bools, Ints]:
    """A group is a verb, or a run of nouns and adjectives, whose head is its last noun if it has one."""
    nominal = words.parts & (NOUN | ADJECTIVE) > 0
    opens = opens_sentence.copy()
    opens[1:] |= ~(nominal[1:] & nominal[:-1] & (words.first[1:] == words.last[:-1] + 1))
    merit = np.arange(len(words)) + len(words) * (words.parts & NOUN > 0)
    return opens, np.maximum.reduceat(merit, np.flatnonzero(opens)) % max(len(words), 1)


def _pairs(opens: Bools) -> Ints:
    """Return the pairs of places that are in one run and within the window."""
    bounds, place = np.append(np.flatnonzero(opens), len(opens)), np.arange(len(opens))
    later = np.minimum(bounds[owners(bounds) + 1] - place - 1, WINDOW)
    return np.column_stack([np.repeat(place, later), ranges(place + 1, later)])
