"""Keyphrases: the noun phrases of a text, ranked by logistic regression on their shape, use and terms.

Technical prose is indexed by compounds, and news by names and single nouns. So there are two sets of weights,
and each text gets a blend of the two by how technical it is. `scripts/fit_keyphrases.py` fits them.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kb.chains.genre import technicality
from kb.chains.reading import Reading, rows_of
from kb.chains.records import DIGITS, Keyphrase
from kb.chains.weights import blend, load_weights
from kb.language.folding import normalize
from kb.language.grammar import grammar_of
from kb.language.tokens import Tag, Tokens
from kb.terms.patterns import NO_APPOSITION, Role, group_pattern, matching_spans, roles_of
from kb.terms.spans import Spans, claim
from kb.terms.term_lists import split_terms
from kb.util.arrays import Bools, Floats, Ints, owners, ranges, unit_rows
from kb.util.numbering import number

_LINKED_NAME = "[PC]*Pod?[PC]*P"
"""Friends of the Earth."""
_OPENING = 200
"""About an abstract's tokens. Past them, position says no more."""
_STORY = 600
"""About a news story's tokens. Few of the training texts are longer."""
_REPETITION = 1.0
"""Past that length, repeating a rare phrase counts for more and more. This weight is not fitted."""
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
    """Whether a preposition stands in it, and it is no name."""
    name: Bools
    term: Ints
    """The term that it is a mention of, or -1."""


class Phrases(NamedTuple):
    """The distinct candidates of a text."""

    candidates: Candidates
    phrase: Ints
    """For each candidate, the phrase that it counts as."""
    stems: list[tuple[int, ...]]
    earliest: Ints
    """For each phrase, its first candidate."""


def find_keyphrases(reading: Reading, top: int) -> list[Keyphrase]:
    """Return the phrases that say what the text is about, the best first, each scored from 0 to 1."""
    if not reading.mentions.terms:
        return []
    phrases = find_phrases(reading)
    weight = blend(load_weights("keyphrases"), technicality(reading.tokens)[0])
    described = features(reading, phrases)
    odds = np.sum([weight[name] * values for name, values in described.items()], axis=0)
    excess = np.log(max(len(reading.tokens.tag) / _STORY, 1))
    odds += _REPETITION * excess * described["frequency"] * described["rarity"]

    stops = set(map(tuple, split_terms(reading.stop_terms, reading.language).values()))
    chosen: list[set[int]] = []
    keyphrases: list[Keyphrase] = []
    for best in np.argsort(-odds, kind="stable").tolist():
        words, found, at = set(phrases.stems[best]), phrases.candidates, phrases.earliest[best]
        repeated = any(_repeats(words, other, found.name[at]) for other in chosen)
        if repeated or _stopped(reading.tokens, found.first[at], found.size[at], stops):
            continue
        chosen.append(words)
        score = round(float(np.exp(odds[best] - odds.max())), DIGITS)
        keyphrases.append(Keyphrase(spelling(reading, phrases, best), score))
        if len(keyphrases) == top:
            break
    return keyphrases


def find_phrases(reading: Reading) -> Phrases:
    """Group the candidates by their stems. A unit counts once in all its forms.

    One word of a name counts as the whole name that came before it: Lopez as Maria Lopez.
    """
    found, stem = find_candidates(reading), reading.tokens.stems(_STEM).tolist()
    of_term: dict[int, tuple[int, ...]] = {}
    full_name: dict[tuple[int, ...], tuple[int, ...]] = {}
    keys = []
    for first, size, whole, _, name, term in zip(*(column.tolist() for column in found), strict=True):
        key = tuple(stem[first : first + size])
        if term >= 0:
            key = of_term.setdefault(term, key)
        if name:
            key = full_name.setdefault(key, key)
            if whole and reading.tokens.tag[first : first + size].max() <= Tag.PROPN:
                full_name.setdefault(key[:1], key)
                full_name.setdefault(key[-1:], key)
        keys.append(key)
    stems, phrase = number(keys)
    return Phrases(found, phrase, stems, np.unique(phrase, return_index=True)[1])


def find_candidates(reading: Reading) -> Candidates:
    """Return the longest noun groups, the pairs of them that a preposition joins, its units and nouns.

    A noun that is in no mention, such as a stop term, is in no group. A name after a noun starts its own.
    A name is never split.
    """
    tokens, mentions, grammar = reading.tokens, reading.mentions, grammar_of(reading.language)
    role = roles_of(_alone(tokens), grammar)
    stopped = role <= Role.PROPER
    stopped[ranges(mentions.first, mentions.size)] = False
    role[stopped] = Role.NONE
    pattern = (NO_APPOSITION if grammar.head_last else "") + group_pattern(grammar)
    taken, size_at = np.zeros(len(role), bool), np.zeros(len(role), np.int64)
    nouns = Spans(np.flatnonzero(role <= Role.PROPER), 1)
    for spans in [*matching_spans(role, tokens.sentence_bounds, f"{pattern}|{_LINKED_NAME}"), nouns]:
        size_at[spans.start[claim(spans, taken)]] = spans.size
    start = np.flatnonzero(size_at)
    end = start + size_at[start]

    sentence = owners(tokens.sentence_bounds)[start]
    pairs = (start[1:] == end[:-1] + 1) & (role[end[:-1]] == Role.LINK) & (sentence[1:] == sentence[:-1])
    common = (role == Role.NOUN) | (role == Role.ADJECTIVE)
    names = _sums(common, start, end - start) == 0
    in_name = np.zeros(len(role), bool)
    in_name[ranges(start[names], (end - start)[names])] = True
    part = (_sums(in_name, mentions.first, mentions.size) == mentions.size) & (
        size_at[mentions.first] != mentions.size
    )
    units = np.flatnonzero(~part)

    noun = np.flatnonzero(role == Role.NOUN)
    first = np.concatenate([start, start[:-1][pairs], noun, mentions.first[units]])
    size = np.concatenate([end, end[1:][pairs], noun + 1, (mentions.first + mentions.size)[units]]) - first
    _, kept, row, _ = np.unique_all(first * len(role) - size)
    term = np.full(len(kept), -1)
    term[row[len(row) - len(units) :]] = mentions.term[units]
    first, size = first[kept], size[kept]
    name = _sums(common, first, size) == 0
    return Candidates(
        first, size, kept < len(start), (_sums(role == Role.LINK, first, size) > 0) & ~name, name, term
    )


def features(reading: Reading, phrases: Phrases) -> dict[str, Floats]:
    """Describe each phrase."""
    tokens, mentions, (found, phrase, _, earliest) = reading.tokens, reading.mentions, phrases
    first, size, count = found.first[earliest], found.size[earliest], np.bincount(phrase)
    single = np.bincount(phrase, found.size == 1) >= count / 2

    def of_terms(values: Floats) -> Floats:
        """Average over those tokens of each phrase that are in a mention."""
        by_token = np.zeros((2, len(tokens.tag)))
        by_token[:, ranges(mentions.first, mentions.size)] = np.array([values, np.ones(len(values))])[
            :, mentions.term.repeat(mentions.size)
        ]
        means: Floats = _sums(by_token[0], first, size) / np.maximum(_sums(by_token[1], first, size), 1)
        return means

    own = reading.topics * np.bincount(mentions.term)[:, None]
    centrality = np.vecdot(unit_rows(reading.topics), unit_rows(own.sum(axis=0) - own))
    rarity, name = of_terms(reading.rarity), found.name[earliest]
    stem, tag = tokens.stems(_STEM), np.append(tokens.tag, Tag.PUNCT)
    before, after = tag[found.first - 1], tag[found.first + found.size]
    return {
        "one word": single * 1.0,
        "two words": (size == 2) * ~single * 1.0,
        "words past three": np.maximum(size - 3, 0) * 1.0,
        "word length": np.log(_sums(tokens.end - tokens.start, first, size) / size),
        "adjectives": _sums(tokens.tag == Tag.ADJ, first, size) / size,
        "preposition": found.linked[earliest] * 1.0,
        "name": name * 1.0,
        "name of one word": name * single * 1.0,
        "unit": (np.bincount(phrase, found.term >= 0) > 0) * 1.0,
        "frequent name": name * np.log(count),
        "one word of a long text": single * np.log1p(min(len(tokens.tag), _STORY) / _OPENING),
        "frequency of its words": _sums(np.log(np.bincount(stem)[stem]), first, size) / size,
        "one word among compounds": single * np.mean(found.size[found.whole] > 1),
        "before punctuation": np.bincount(phrase, after == Tag.PUNCT) / count,
        "after a modifier": np.bincount(phrase, before <= Tag.ADJ) / count,
        "after a preposition": np.bincount(phrase, before == Tag.ADP) / count,
        "whole group": np.bincount(phrase, found.whole) / count,
        "position": np.log1p(np.minimum(first, _OPENING) / 10),
        "frequency": np.log(count),
        "rarity": rarity,
        "rarity of one word": rarity * single,
        "termhood": of_terms(rows_of(reading.excerpt.termhood, reading.rows)),
        "centrality": of_terms(centrality),
    }


def spelling(reading: Reading, phrases: Phrases, phrase: int) -> str:
    """Return the phrase as it is most often written, with the fewest capitals among equals."""
    found, own = phrases.candidates, phrases.phrase == phrase
    starts, ends = (
        reading.tokens.start[found.first[own]],
        reading.tokens.end[(found.first + found.size)[own] - 1],
    )
    counts = Counter(normalize(reading.text[start:end]) for start, end in zip(starts, ends, strict=True))
    return min(counts, key=lambda text: (-counts[text], sum(map(str.isupper, text))))


def _sums(values: Bools | Ints | Floats, first: Ints, size: Ints) -> Floats:
    """Sum the tokens' values over each span."""
    running = np.cumulative_sum(values, dtype=float, include_initial=True)
    sums: Floats = running[first + size] - running[first]
    return sums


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
