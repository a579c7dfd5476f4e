"""The noun phrases of a text: the candidates for its keyphrases."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kb.chains.reading import Reading
from kb.language.grammar import grammar_of
from kb.language.tokens import Tokens
from kb.terms.patterns import NO_APPOSITION, Role, group_pattern, matching_spans, roles_of
from kb.terms.spans import Spans, claim
from kb.util.arrays import Bools, Ints, ranges


class Phrases(NamedTuple):
    """One row for each occurrence, in text order. They may overlap."""

    first: Ints
    """Its first token."""
    size: Ints
    whole: Bools
    """Whether it is a noun with all its modifiers, rather than a part of that or two such groups."""
    linked: Bools
    """Whether a preposition stands in it."""
    model: Ints
    """The occurrence that it counts as: itself, or for a unit the first of that unit in any form."""


def find_phrases(reading: Reading) -> Phrases:
    """Return the text's units, its longest noun groups, and the pairs of groups that a preposition links.

    A noun that is in no mention, such as a stop term, is in no group. A name after a noun starts its own.
    """
    tokens, grammar = reading.tokens, grammar_of(reading.language)
    role = roles_of(_alone(tokens), grammar)
    unit_first, unit_size = reading.mentions.first, reading.mentions.size
    stopped = role <= Role.PROPER
    stopped[ranges(unit_first, unit_size)] = False
    role[stopped] = Role.NONE
    pattern = (NO_APPOSITION if grammar.head_last else "") + group_pattern(grammar)
    taken = np.zeros(len(role), bool)
    size_at = np.zeros(len(role) + 1, np.int64)
    nouns = Spans(np.flatnonzero(role <= Role.PROPER), 1)
    for spans in [*matching_spans(role, tokens.sentence_bounds, pattern), nouns]:
        size_at[spans.start[claim(spans, taken)]] = spans.size
    start = np.flatnonzero(size_at)
    end = start + size_at[start]

    sentence = np.searchsorted(tokens.sentence_bounds, start, "right")
    pairs = (start[1:] == end[:-1] + 1) & (role[end[:-1]] == Role.LINK) & (sentence[1:] == sentence[:-1])
    first = np.concatenate([start, start[:-1][pairs], unit_first])
    last = np.concatenate([end, end[1:][pairs], unit_first + unit_size])
    _, kept, row = np.unique(first * len(size_at) + last, return_index=True, return_inverse=True)
    term, unit_row = reading.mentions.term, row[-len(unit_first) :]
    model = np.arange(len(kept))
    model[unit_row] = unit_row[np.unique(term, return_index=True)[1]][term]
    first, last = first[kept], last[kept]
    links = np.cumulative_sum(role == Role.LINK, include_initial=True)
    return Phrases(first, last - first, kept < len(start), links[last] > links[first], model)


def _alone(tokens: Tokens) -> Tokens:
    """Drop the forms and lemmas of the other texts of the batch, which would cost more than this text's."""
    forms, form = np.unique(tokens.form, return_inverse=True)
    lemmas, lemma = np.unique(tokens.lemma, return_inverse=True)
    return replace(
        tokens,
        forms=[tokens.forms[place] for place in forms.tolist()],
        lemmas=[tokens.lemmas[place] for place in lemmas.tolist()],
        form=form,
        lemma=lemma,
    )
