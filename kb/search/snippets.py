"""Why a text is a hit: the terms that it has, and a snippet of the sentence that shows them best."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kb.search.inverted_index import Matches, Phrase
from kb.search.query import Clause, Word
from kb.search.records import Highlight
from kb.search.terms import as_function_word, family
from kb.util.arrays import Ints

_OPENING_SHARE = 0.6
"""The first sentence is often the title, which a hit shows anyway."""


class Explainer:
    """Explains some hits of one query by some clauses."""

    def __init__(self, matches: Matches, clauses: Sequence[Clause], texts: Ints) -> None:
        self._collection = collection = matches.collection
        self._clauses = clauses
        places, counts = matches.places(clause.pattern for clause in clauses), matches.in_sentences
        rarity = np.log(2 + len(collection.spans) / (1 + counts.bounds[places + 1] - counts.bounds[places]))
        self._rarity = rarity.tolist()
        entries, clause = counts.entries(places)
        sentence = counts.unit[entries]
        text = collection.text_of_sentence[sentence]
        shown = np.isin(text, texts)
        self._found: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for own, *found in np.column_stack([text[shown], clause[shown], sentence[shown]]).tolist():
            self._found[own].append((found[0], found[1]))
        self._phrases: dict[int, list[tuple[Phrase, str]]] = defaultdict(list)
        for each in clauses:
            for phrase in each.pattern:
                for term in phrase[0]:
                    self._phrases[term].append((phrase, each.label))

    def matched(self, text: int) -> list[str]:
        """Return the labels of the clauses that a text has."""
        labels = (self._clauses[clause].label for clause, _ in self._found[text])
        return list(dict.fromkeys(filter(None, labels)))

    def best_sentence(self, text: int) -> int:
        """Return the first of a text's sentences with the greatest weight of clauses."""
        opening = int(self._collection.text_bounds[self._collection.originals[text]])
        weights: dict[int, float] = defaultdict(float)
        for clause, sentence in self._found[text]:
            weights[sentence] += self._rarity[clause] * (_OPENING_SHARE if sentence == opening else 1)
        return max(sorted(weights), key=weights.__getitem__, default=opening)

    def highlights(self, words: Sequence[Word]) -> list[Highlight]:
        """Return the places in a sentence's words that match, of overlapping ones the first and longest."""
        terms = [word.term if word.is_content else as_function_word(word.term) for word in words]
        marks: list[Highlight] = []
        for place, term in enumerate(terms):
            found = [
                (len(phrase), label)
                for phrase, label in self._phrases.get(term) or self._phrases.get(family(term), [])
                if place + len(phrase) <= len(terms)
                and all(terms[place + step] in slot for step, slot in enumerate(phrase) if step)
            ]
            if found and not (marks and marks[-1].end > words[place].start):
                size, label = max(found, key=lambda each: each[0])
                marks.append(Highlight(words[place].start, words[place + size - 1].end, label or None))
        return marks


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
