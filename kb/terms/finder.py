"""Turn the spans of a batch of texts into mentions."""

from collections.abc import Callable, Sequence

import numpy as np

from kb.language.grammar import grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokens import Tokens
from kb.terms.mentions import Mentions
from kb.terms.naming import cased_like
from kb.terms.span_keys import PhraseReader, Phrases
from kb.terms.spans import Spans, claim
from kb.util.arrays import owners
from kb.util.numbering import number


class Finder:
    """Gives out the tokens of a batch to mentions, first come first served."""

    def __init__(self, tokens: Tokens, language: str) -> None:
        self._tokens = tokens
        self._grammar = grammar_of(language)
        self._reader = PhraseReader(tokens, self._grammar)
        self._taken = np.zeros(len(tokens.form), bool)
        self._size = np.zeros(len(tokens.form), np.int32)
        self._name = np.empty(len(tokens.form), object)

    def read(self, groups: Sequence[Spans]) -> list[tuple[Spans, Phrases]]:
        """Return the spans that are still free, with what they say."""
        free = (group.where(~self._taken[group.start]) for group in groups)
        return [(spans, self._reader.read(spans)) for spans in free if len(spans.start)]

    def take(
        self, groups: Sequence[tuple[Spans, Phrases]], namer: Callable[[Phrases], Sequence[str | None]]
    ) -> None:
        """Make mentions of the free spans that `namer` has a name for."""
        for spans, phrases in groups:
            names = np.array(namer(phrases), object)
            named = np.flatnonzero(names.astype(bool)[phrases.phrase] & ~self._taken[spans.start])
            chosen = named[claim(spans.where(named), self._taken)]
            self._name[spans.start[chosen]] = names[phrases.phrase[chosen]]
            self._size[spans.start[chosen]] = spans.size

    def own_names(self, phrases: Phrases) -> list[str]:
        """Return a name as it is written, and any other phrase as its lemma with its own capitals."""
        listed = dictionary_of(self._grammar.language).lemma
        names = []
        for written, lemma, is_name in zip(
            phrases.written, phrases.lemmas, phrases.proper.tolist(), strict=True
        ):
            if is_name and " " in written:
                names.append(written)
            elif written.islower() or not (
                is_name or self._grammar.capital_nouns or _has_own_capitals(written, listed)
            ):
                names.append(lemma)
            else:
                names.append(cased_like(lemma, written))
        return names

    def mentions(self) -> Mentions:
        """Return the mentions. In a text, names that differ only in case are one term."""
        tokens, first = self._tokens, np.flatnonzero(self._size)
        size, bounds = self._size[first], first.searchsorted(tokens.token_bounds)
        names, name = number(self._name[first].tolist())
        key = number(list(map(str.lower, names)))[1].take(name) + owners(bounds) * np.int64(len(names))
        _, earliest, term = np.unique(key, return_index=True, return_inverse=True)
        order = earliest.argsort()
        return Mentions(
            terms=self._name[first[earliest[order]]].tolist(),
            term=order.argsort().take(term),
            first=first,
            size=size,
            sentence=owners(tokens.sentence_bounds).take(first),
            spans=np.column_stack([tokens.start[first], tokens.end[first + size - 1]]),
            bounds=bounds,
            term_bounds=earliest[order].searchsorted(bounds),
        )


def _has_own_capitals(written: str, listed: Callable[[str], str | None]) -> bool:
    """Return whether a common noun has capitals that do not come from its place: DNA, iPod, "vitamin C"."""
    if written.isupper():
        return not all(map(listed, written.lower().split()))
    return not written[1:].islower()
