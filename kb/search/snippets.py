"""Why a text is a hit: the terms that it has, and a snippet of the sentence that shows them best."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from kb.search.inb2 import Found, alone, term_weight
from kb.search.inverted_index import Collection
from kb.search.query import Word
from kb.search.records import Highlight
from kb.search.terms import family
from kb.util.arrays import Ints

_OPENING_SHARE = 0.6
"""The first sentence is often the title, which a hit shows anyway."""


class Explainer:
    """Explains the hits of one query, by its own terms or, where a text has none, by related ones."""

    def __init__(
        self, collection: Collection, found: Found, names: Mapping[int, str], related: Iterable[int]
    ) -> None:
        self._collection = collection
        self._found = found
        self._names = names
        self._own = self._weighed(map(alone, names))
        self._related = self._weighed([*map(family, names), *map(alone, related)])

    def matched(self, text: int) -> list[str]:
        """Return the names of the query's terms that the text has."""
        names = (name for term, name in self._names.items() if len(self._places(alone(term), text)))
        return list(dict.fromkeys(names))

    def best_sentence(self, text: int) -> int:
        """Return the place in the text of the first sentence with the greatest weight of terms."""
        weights = np.zeros(len(self._collection.sentences(text)))
        for clues in (self._own, self._related):
            for terms, weight in clues.items():
                weights[self._places(terms, text)] += weight
            if weights.any():
                break
        weights[0] *= _OPENING_SHARE
        return int(weights.argmax())

    def highlights(self, words: Sequence[Word]) -> list[Highlight]:
        """Return those words of a sentence that explain its hit."""
        own = [word for word in words if word.term in self._names]
        shown = own or [word for word in words if any(word.term in terms for terms in self._related)]
        return list({w.start: Highlight(w.start, w.end, self._names.get(w.term)) for w in shown}.values())

    def _weighed(self, wanted: Iterable[range]) -> dict[range, float]:
        return {terms: term_weight(self._found[terms], len(self._collection)) for terms in wanted}

    def _places(self, terms: range, text: int) -> Ints:
        """Return the places in the text of the sentences that have one of the terms."""
        sentences, having = self._collection.sentences(text), self._found[terms].sentence
        start, end = having.searchsorted([sentences.start, sentences.stop])
        return having[start:end] - sentences.start


SNIPPET_CHARACTERS = 240
_LEAD_CHARACTERS = 60
"""How much of a cut sentence is kept before its first highlight."""
_SPACES = re.compile(r"\s+")


def make_snippet(sentence: str, marks: Sequence[Highlight]) -> tuple[str, list[Highlight]]:
    """Return a sentence on one line, cut around its highlights if it is long, with their new offsets.

    >>> make_snippet("Oil\\n  prices", [Highlight(6, 12, "price")])
    ('Oil prices', [Highlight(start=4, end=10, term='price')])
    """
    start, end = _window(sentence, marks)
    before, after = "…" * (start > 0), "…" * (end < len(sentence))

    def up_to(offset: int) -> str:
        return before + _SPACES.sub(" ", sentence[start:offset])

    moved = [
        Highlight(len(up_to(mark.start)), len(up_to(min(mark.end, end))), mark.term)
        for mark in marks
        if start <= mark.start < end
    ]
    return up_to(end) + after, moved


def _window(sentence: str, marks: Sequence[Highlight]) -> tuple[int, int]:
    """Return the span that shows the most terms, cut at spaces where there are any."""

    def shown(start: int) -> int:
        return len(
            {mark.term for mark in marks if start <= mark.start and mark.end <= start + SNIPPET_CHARACTERS}
        )

    latest = max(len(sentence) - SNIPPET_CHARACTERS, 0)
    start = max([0, *(min(max(mark.start - _LEAD_CHARACTERS, 0), latest) for mark in marks)], key=shown)
    end = min(start + SNIPPET_CHARACTERS, len(sentence))
    spaces = list(_SPACES.finditer(sentence, max(start - 1, 0), end + 1))
    if spaces and start > 0 and spaces[0].end() < start + _LEAD_CHARACTERS:
        start = spaces[0].end()
    if spaces and end < len(sentence) and spaces[-1].start() > end - _LEAD_CHARACTERS:
        end = spaces[-1].start()
    return start, end
