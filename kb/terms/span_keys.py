"""What the spans of a batch of texts say, as strings that can be looked up."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kb.language.grammar import Grammar
from kb.language.tokens import Tag, Tokens
from kb.terms.spans import Phrasebook, Spans
from kb.terms.term_lists import split_terms
from kb.util.arrays import Bools, Ints
from kb.util.numbering import Hashes, hash_words, mix, number


class Phrases(NamedTuple):
    """The distinct phrases of some spans."""

    written: list[str]
    folded: list[str]
    lemmas: list[str]
    """Folded, with the head noun as its lemma unless an adjective would have to change with it."""
    proper: Bools
    """For each phrase, whether its head is a proper noun."""
    last_form: Ints
    """For each phrase, the form of its last word."""
    phrase: Ints
    """For each span, its phrase."""


class PhraseReader:
    """Reads the spans of one batch."""

    def __init__(self, tokens: Tokens, grammar: Grammar) -> None:
        self._tokens = tokens
        self._grammar = grammar
        self._forms = np.array(tokens.forms, object)
        self._lemmas = np.array(tokens.lemmas, object)

    def read(self, spans: Spans) -> Phrases:
        """Return the phrases of the spans, of which there is at least one."""
        tokens, grammar = self._tokens, self._grammar
        token = spans.start + np.arange(spans.size)[:, None]
        head = spans.size - 1 if grammar.head_last else 0
        agrees = (tokens.tag[token] == Tag.ADJ).any(axis=0) & grammar.agreement
        key = tokens.lemma[token[head]].astype(np.uint64) * np.uint64(4) + agrees * np.uint64(2)
        key += tokens.tag[token[head]] == Tag.PROPN
        for column in tokens.form[token]:
            key = mix(key, column)
        _, first, phrase = np.unique(key, return_index=True, return_inverse=True)

        token = token[:, first]
        words = self._forms[tokens.form[token]]
        written = grammar.respace("\n".join(map(" ".join, zip(*words.tolist(), strict=True))))
        words[head] = np.where(agrees[first], words[head], self._lemmas[tokens.lemma[token[head]]])
        lemmas = grammar.respace("\n".join(map(" ".join, zip(*words.tolist(), strict=True))))
        return Phrases(
            written.split("\n"),
            written.lower().split("\n"),
            lemmas.lower().split("\n"),
            tokens.tag[token[head]] == Tag.PROPN,
            tokens.form[token[-1]],
            phrase,
        )


def term_spans(tokens: Tokens, terms: tuple[str, ...], language: str) -> list[Spans]:
    """Return the spans of some terms in any inflection and with any tags, the longest first."""
    if not terms:
        return []
    places, hashes, phrasebook = _phrasebook(terms, language)
    by_form = np.array([places.get(form.lower(), 0) for form in tokens.forms], np.int32)[tokens.form]
    by_lemma = np.array([places.get(lemma, 0) for lemma in tokens.lemmas], np.int32)[tokens.lemma]
    found = phrasebook.find(np.where(by_form, by_form, by_lemma), hashes, tokens.sentence_bounds)
    return [spans for spans, _ in found]


@lru_cache(maxsize=32)
def _phrasebook(terms: tuple[str, ...], language: str) -> tuple[dict[str, int], Hashes, Phrasebook]:
    """Return the place of each of the terms' words, with 0 for any other, their hashes, and the terms."""
    phrases = split_terms(terms, language).values()
    words, _ = number(["", *(word for phrase in phrases for word in phrase)])
    places, hashes = {word: place for place, word in enumerate(words)}, hash_words(words)
    return places, hashes, Phrasebook([hashes[[places[word] for word in phrase]] for phrase in phrases])
