"""A compound is a kind of its head: a protein kinase is a kinase, and an Auenwald is a Wald."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from kb.language.folding import fold
from kb.language.grammar import UNSPACED, Grammar, grammar_of
from kb.relations.cues import cues_of
from kb.terms.vocabulary import Stream, Vocabulary
from kb.util.arrays import Bools, Ints

_SHORTEST_HEAD, _SHORTEST_MODIFIER = 4, 3
"""Of a compound that is written as one word. Scripts without spaces have no such limit."""
_LONGEST_JOINT = 2
"""The letters that may join a modifier to its head: Bund-es-land."""
_LONGEST_INDEX = 2
"""A last word as short as this is no head: vitamin C, type II."""


class Heads(NamedTuple):
    """One row for each compound whose head is a term."""

    compound: Ints
    head: Ints
    closed: Bools
    """Whether the head is the end of a word."""
    linked: Bools
    """Whether the compound holds a preposition."""
    modifier_is_word: Bools
    modifier_is_term: Bools


class _Split(NamedTuple):
    head: str
    modifier: str
    closed: bool
    linked: bool


def find_heads(vocabulary: Vocabulary, stream: Stream, language: str) -> Heads:
    """Return each compound's longest head that is a term. A name has none: Laura Ashley is no Ashley.

    Nothing is found in a language whose word order is not known.
    """
    grammar, cues = grammar_of(language), cues_of(language)
    noun_first = bool(cues and (cues.noun_first or not grammar.head_last))
    names = [fold(name) for name in vocabulary.names]
    common = np.flatnonzero(~vocabulary.is_name).tolist() if noun_first or grammar.head_last else []
    # A word's end is matched to names alone, as "lymphoma" does not end in the acronym HOMA.
    named = {names[term]: term for term in common if not vocabulary.names[term].isupper()}
    spelled = {fold(form.text): term for term in common for form in vocabulary.forms[term]} | named
    words = {*names, *vocabulary.contexts}
    adjectives = _adjectives(vocabulary, stream, spelled) if noun_first else set()

    rows = []
    for term in common:
        text = _spelled_out(vocabulary, term) or names[term]
        for head, modifier, closed, linked in (
            _from_the_start(text, adjectives, grammar) if noun_first else _from_the_end(text, grammar)
        ):
            if (found := (named if closed else spelled).get(head, term)) != term:
                stems = {modifier[: len(modifier) - joint] for joint in range(_LONGEST_JOINT + 1)}
                rows.append((term, found, closed, linked, not words.isdisjoint(stems), modifier in spelled))
                break
    table = np.array(rows, np.int64).reshape(-1, len(Heads._fields)).T
    return Heads(table[0], table[1], *table[2:].astype(bool))


def _spelled_out(vocabulary: Vocabulary, term: int) -> str | None:
    """Return the long form of a term that is named by its acronym."""
    name = vocabulary.names[term]
    if " " in name or name[1:].islower():
        return None
    return next((fold(form.text) for form in vocabulary.forms[term] if " " in form.text), None)


def _adjectives(vocabulary: Vocabulary, stream: Stream, term_of: dict[str, int]) -> set[str]:
    """Return the words that are more often something else than a term: the "jeune" of "jeune fille"."""
    terms = len(vocabulary.names)
    frequency = np.bincount(stream.word, minlength=terms + len(vocabulary.contexts)).tolist()
    return {
        word
        for word, count in zip(vocabulary.contexts, frequency[terms:], strict=True)
        if word not in term_of or count > frequency[term_of[word]]
    }


def _from_the_start(text: str, adjectives: Container[str], grammar: Grammar) -> Iterator[_Split]:
    """Yield the runs of words that hold the first noun, the longest first."""
    words = text.replace("'", "' ").split()
    linked = not grammar.links.isdisjoint(words[1:])
    before_links = next((place for place, word in enumerate(words) if word in grammar.links), len(words))
    noun = next((place for place, word in enumerate(words[:before_links]) if word not in adjectives), 0)
    for start in range(noun + 1):
        for end in range(len(words) - (start == 0), noun, -1):
            yield _Split(grammar.respace(" ".join(words[start:end])), "", False, linked)
    if grammar.head_last:  # Russian adjectives agree with their noun, so the corpus may not list this form.
        yield from (_Split(" ".join(words[start:]), "", False, linked) for start in range(1, before_links))


def _from_the_end(text: str, grammar: Grammar) -> Iterator[_Split]:
    """Yield the ends of what stands before any preposition, the longest first: words, and then letters."""
    words = text.split()
    end = next((place for place, word in enumerate(words) if place and word in grammar.links), len(words))
    linked = end < len(words)
    if end > 1 and not linked and len(words[-1]) <= _LONGEST_INDEX:
        end -= 1
    for start in range(end == len(words), end):
        yield _Split(" ".join(words[start:end]), "", False, linked)
    last = words[end - 1]
    if grammar.closed_compounds and "-" in last:
        yield _Split(last.rpartition("-")[2], "", False, linked)
    if grammar.language in UNSPACED:
        cuts = range(1, len(last))
    elif grammar.closed_compounds or len(words) == 1:
        cuts = range(_SHORTEST_MODIFIER, len(last) - _SHORTEST_HEAD + 1)
    else:
        return
    yield from (_Split(last[cut:], last[:cut], True, linked) for cut in cuts if last[cut - 1] != "-")
