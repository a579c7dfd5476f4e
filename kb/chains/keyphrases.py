"""Keyphrases: the noun phrases of a text, ranked by their shape, their use, and their terms' chains.

The weights are log odds, fitted to indexers' choices for English abstracts and Portuguese news.
"""

from collections import Counter

import numpy as np

from kb.chains.links import Links
from kb.chains.phrases import Phrases, find_phrases
from kb.chains.reading import Reading, rows_of
from kb.chains.records import DIGITS, Keyphrase
from kb.language.folding import normalize
from kb.language.tokens import Tag, Tokens
from kb.terms.term_lists import split_terms
from kb.util.arrays import Floats, Ints, ranges, unit_rows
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


def find_keyphrases(reading: Reading, links: Links, top: int) -> list[Keyphrase]:
    """Return the phrases that say what the text is about, the best first, each scored from 0 to 1."""
    if not reading.mentions.terms:
        return []
    tokens, phrases = reading.tokens, find_phrases(reading)
    stem = tokens.stems(_STEM).tolist()
    places = zip(phrases.first[phrases.model].tolist(), phrases.size[phrases.model].tolist(), strict=True)
    keys, key = number([tuple(stem[first : first + size]) for first, size in places])
    odds = _log_odds(reading, phrases, key, links)

    stops = set(map(tuple, split_terms(reading.stop_terms, reading.language).values()))
    chosen: list[set[int]] = []
    keyphrases: list[Keyphrase] = []
    for best in np.argsort(-odds, kind="stable").tolist():
        words, firsts, sizes = set(keys[best]), phrases.first[key == best], phrases.size[key == best]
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


def _repeats(words: set[int], better: set[int], named: bool) -> bool:
    """Return whether a phrase is part of a better one, nearly the same, or a longer form of a name."""
    return words <= better or (better < words and (named or len(better) >= _DUPLICATE * len(words)))


def _stopped(tokens: Tokens, first: int, size: int, stops: set[tuple[str, ...]]) -> bool:
    forms = tuple(tokens.forms[form].lower() for form in tokens.form[first : first + size])
    return forms in stops or tuple(tokens.lemmas[at] for at in tokens.lemma[first : first + size]) in stops


def _log_odds(reading: Reading, phrases: Phrases, key: Ints, links: Links) -> Floats:
    """Score each distinct phrase, given which of them each occurrence is."""
    tokens = reading.tokens
    _, earliest, count = np.unique(key, return_index=True, return_counts=True)
    first, size = phrases.first[earliest], phrases.size[earliest]
    odds: Floats = WHOLE * (np.bincount(key, phrases.whole) > 0) + LINKED * phrases.linked[earliest]
    odds += EXTRA_WORD * np.maximum(size - 3, 0)
    odds += LATENESS * np.log1p(np.minimum(first, _OPENING) / 10)

    rare, weight = _phrase_means(reading, first, size, _term_weights(reading, links)).T
    odds += REPETITION * np.log1p(len(tokens.tag) / _OPENING) * np.log1p((count - 1) * rare**2)
    compounds = (np.count_nonzero(phrases.size[phrases.whole] > 1) + 2) / (phrases.whole.sum() + 5)
    single = ONE_WORD + ONE_NAME * (tokens.tag[first] == Tag.PROPN) + ONE_RARE * rare
    odds += weight + (size == 1) * (single + ONE_AMONG_COMPOUNDS * compounds)
    return odds


def _term_weights(reading: Reading, links: Links) -> Floats:
    """Return two columns: each term's rarity, and what it adds to a phrase."""
    term, rare, vectors = reading.mentions.term, reading.rarity, reading.topics
    own = vectors * np.bincount(term)[:, None]
    centrality = np.vecdot(unit_rows(vectors), unit_rows(own.sum(axis=0) - own))
    linked = term[links.mention]
    strength = np.zeros(len(rare))
    np.maximum.at(strength, linked, np.bincount(links.chain, rare[linked])[links.chain])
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
