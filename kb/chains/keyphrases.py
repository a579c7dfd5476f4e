"""Keyphrases: the noun phrases of a text, ranked by their shape, their use, and their terms' chains.

The weights are log odds, fitted to indexers' choices for English abstracts and Portuguese news.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kb.chains.reading import Reading, rows_of
from kb.chains.records import DIGITS, Assignment, Keyphrase
from kb.language.folding import normalize
from kb.language.grammar import grammar_of
from kb.language.tokens import Tag, Tokens
from kb.terms.patterns import NO_APPOSITION, Role, group_pattern, matching_spans, roles_of
from kb.terms.spans import Spans, claim
from kb.terms.term_lists import split_terms
from kb.util.arrays import Bools, Floats, Ints, ranges, unit_rows
from kb.util.numbering import number

WHOLE, LINKED, EXTRA_WORD = 1.4, -0.8, -0.5
"""For a whole noun group, for a preposition, and for each token past the third."""
ONE_WORD, ONE_NAME, ONE_RARE, ONE_AMONG_COMPOUNDS = -1.35, 0.75, 1.4, -3.4
"""A single word seldom serves, unless it is a name or rare, and least where most noun groups are longer."""
RARITY, TERMHOOD, CENTRALITY, CHAIN = 0.7, 0.9, 0.3, 0.1
LATENESS, REPETITION = -0.45, 0.8
_OPENING = 200
"""About an abstract's tokens. Past them position says no more, and in a longer text repetition says more."""
_STEM = 6
_DUPLICATE = 0.75
"""A phrase only repeats a better one that makes up this share of its words."""


class Candidates(NamedTuple):
    """The noun phrases of a text, one row for each occurrence, in text order. They may overlap."""

    first: Ints
    """Its first token."""
    size: Ints
    whole: Bools
    """Whether it is a noun with all its modifiers, rather than a part of that or two such groups."""
    linked: Bools
    """Whether a preposition stands in it."""
    canonical: Ints
    """The occurrence that it counts as: itself, or for a unit the first of that unit in any form."""


def find_keyphrases(reading: Reading, assignment: Assignment, top: int) -> list[Keyphrase]:
    """Return the phrases that say what the text is about, the best first, each scored from 0 to 1."""
    if not reading.mentions.terms:
        return []
    tokens, candidates = reading.tokens, find_candidates(reading)
    stem = tokens.stems(_STEM).tolist()
    places = zip(
        candidates.first[candidates.canonical].tolist(),
        candidates.size[candidates.canonical].tolist(),
        strict=True,
    )
    keys, key = number([tuple(stem[first : first + size]) for first, size in places])
    odds = _log_odds(reading, candidates, key, assignment)

    stops = set(map(tuple, split_terms(reading.stop_terms, reading.language).values()))
    chosen: list[set[int]] = []
    keyphrases: list[Keyphrase] = []
    for best in np.argsort(-odds, kind="stable").tolist():
        words, firsts, sizes = set(keys[best]), candidates.first[key == best], candidates.size[key == best]
        first, size = firsts[0], sizes[0]
        named = tokens.tag[first + size - 1] == Tag.PROPN
        if any(_repeats(words, other, named) for other in chosen) or _stopped(tokens, first, size, stops):
            continue
        chosen.append(words)
        score = round(float(np.exp(odds[best] - odds.max())), DIGITS)
        keyphrases.append(Keyphrase(_spelling(reading, firsts, sizes), score))
        if len(keyphrases) == top:
            break
    return keyphrases


def find_candidates(reading: Reading) -> Candidates:
    """Return the text's units, its longest noun groups, and the pairs of groups that a preposition joins.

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
    canonical = np.arange(len(kept))
    canonical[unit_row] = unit_row[np.unique(term, return_index=True)[1]][term]
    first, last = first[kept], last[kept]
    prepositions = np.cumulative_sum(role == Role.LINK, include_initial=True)
    return Candidates(
        first, last - first, kept < len(start), prepositions[last] > prepositions[first], canonical
    )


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


def _repeats(words: set[int], better: set[int], named: bool) -> bool:
    """Return whether a phrase is part of a better one, nearly the same, or a longer form of a name."""
    return words <= better or (better < words and (named or len(better) >= _DUPLICATE * len(words)))


def _stopped(tokens: Tokens, first: int, size: int, stops: set[tuple[str, ...]]) -> bool:
    forms = tuple(tokens.forms[form].lower() for form in tokens.form[first : first + size])
    return forms in stops or tuple(tokens.lemmas[at] for at in tokens.lemma[first : first + size]) in stops


def _log_odds(reading: Reading, candidates: Candidates, key: Ints, assignment: Assignment) -> Floats:
    """Score each distinct phrase, given which of them each occurrence is."""
    tokens = reading.tokens
    _, earliest, count = np.unique(key, return_index=True, return_counts=True)
    first, size = candidates.first[earliest], candidates.size[earliest]
    odds: Floats = WHOLE * (np.bincount(key, candidates.whole) > 0) + LINKED * candidates.linked[earliest]
    odds += EXTRA_WORD * np.maximum(size - 3, 0)
    odds += LATENESS * np.log1p(np.minimum(first, _OPENING) / 10)

    rare, weight = _phrase_means(reading, first, size, _term_weights(reading, assignment)).T
    odds += REPETITION * np.log1p(len(tokens.tag) / _OPENING) * np.log1p((count - 1) * rare**2)
    compounds = (np.count_nonzero(candidates.size[candidates.whole] > 1) + 2) / (candidates.whole.sum() + 5)
    single = ONE_WORD + ONE_NAME * (tokens.tag[first] == Tag.PROPN) + ONE_RARE * rare
    odds += weight + (size == 1) * (single + ONE_AMONG_COMPOUNDS * compounds)
    return odds


def _term_weights(reading: Reading, assignment: Assignment) -> Floats:
    """Return two columns: each term's rarity, and what it adds to a phrase."""
    term, rare, vectors = reading.mentions.term, reading.rarity, reading.topics
    own = vectors * np.bincount(term)[:, None]
    centrality = np.vecdot(unit_rows(vectors), unit_rows(own.sum(axis=0) - own))
    linked = term[assignment.mention]
    strength = np.zeros(len(rare))
    np.maximum.at(strength, linked, np.bincount(assignment.chain, rare[linked])[assignment.chain])
    weight = RARITY * rare + TERMHOOD * rows_of(reading.excerpt.termhood, reading.rows)
    return np.column_stack([rare, weight + CENTRALITY * centrality + CHAIN * np.log1p(strength)])


def _phrase_means(reading: Reading, first: Ints, size: Ints, rows: Floats) -> Floats:
    """Average the terms' rows over those tokens of each phrase that are in a mention."""
    starts, sizes = reading.mentions.first, reading.mentions.size
    by_token = np.zeros((len(reading.tokens.tag), rows.shape[1] + 1))
    by_token[ranges(starts, sizes)] = np.insert(rows, 0, 1, axis=1)[np.repeat(reading.mentions.term, sizes)]
    running = np.cumulative_sum(by_token, axis=0, include_initial=True)
    sums = running[first + size] - running[first]
    means: Floats = sums[:, 1:] / np.maximum(sums[:, :1], 1)
    return means


def _spelling(reading: Reading, firsts: Ints, sizes: Ints) -> str:
    """Return the phrase as it is most often written, with the fewest capitals among equals."""
    starts, ends = reading.tokens.start[firsts].tolist(), reading.tokens.end[firsts + sizes - 1].tolist()
    counts = Counter(normalize(reading.text[start:end]) for start, end in zip(starts, ends, strict=True))
    return min(counts, key=lambda text: (-counts[text], sum(map(str.isupper, text))))
