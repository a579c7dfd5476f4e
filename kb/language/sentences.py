"""Find where sentences start, from punctuation, capitals and the lengths of lines."""

import numpy as np

from kb.language.grammar import grammar_of, stop_words
from kb.language.shapes import Shape
from kb.language.tokenizer import Words
from kb.util.arrays import Bools, Ints, bounds_of, owners, ranges, run_sums

LONGEST_SENTENCE = 120
"""Tokens. A longer run, such as a transcript without punctuation, is cut into even parts."""
_PART = 30
_WIDEST_WRAP = 160
"""Code points. No program wraps lines wider than this."""
_FULL_LINE = 0.75
"""A wrapped line and the next word fill at least this share of the usual width."""
_SHORT_WORD = 3


def split_sentences(words: Words, shape: Ints, language: str, sentence_per_line: bool) -> tuple[Ints, Ints]:
    """Return the bounds of the sentences in tokens, and of the texts in sentences."""
    text_bounds = np.searchsorted(words.start, words.text_starts)
    line_starts, breaks = np.unique(np.searchsorted(words.start, words.line_breaks), return_counts=True)
    starts = np.zeros(len(shape) + 1, bool)
    starts[text_bounds] = True
    if sentence_per_line:
        starts[line_starts] = True
        bounds: Ints = np.flatnonzero(starts)
        return bounds, np.searchsorted(bounds, text_bounds)

    has_capitals = np.repeat(run_sums(shape == Shape.CAPITAL, text_bounds) > 0, np.diff(text_bounds))
    after = _after_stops(words, shape)
    starts[after[(shape[after] != Shape.LOWER) | ~has_capitals[after]]] = True
    starts[_after_initials(words, shape, language)] = True
    inner = (line_starts > 0) & (line_starts < len(shape))
    first = line_starts[inner]
    mid_sentence = ((shape[first] == Shape.LOWER) | ~has_capitals[first]) & ~np.isin(first, after)
    starts[first[~_wrapped(words, language, first, breaks[inner] > 1, mid_sentence)]] = True
    bounds = _cut_long(np.flatnonzero(starts))
    return bounds, np.searchsorted(bounds, text_bounds)


def _after_stops(words: Words, shape: Ints) -> Ints:
    """Return the token after each full stop, and after the quotes and brackets that close with it."""
    after = np.flatnonzero(shape[:-1] == Shape.STOP) + 1
    guillemet = words.forms.index("»") if "»" in words.forms else -1  # French sets a space before it.
    for _ in range(3):
        touches = (words.start[after] == words.end[after - 1]) | (words.form[after] == guillemet)
        after = after + (touches & (shape[after] == Shape.CLOSER))
        after = after[after < len(shape)]
    going_on = (shape[after] == Shape.STOP) | (shape[after] == Shape.PAUSE)
    return np.compress(~going_on, after)


def _after_initials(words: Words, shape: Ints, language: str) -> list[int]:
    """Return the short function words that start a sentence after "U.S." or "vitamin C."."""
    dotted = np.array([form[-1] == "." for form in words.forms], bool)
    capital = np.flatnonzero(shape[1:] == Shape.CAPITAL)
    return [
        place + 1
        for place in capital[dotted[words.form[capital]] & (shape[capital] != Shape.STOP)].tolist()
        if len(word := words.forms[words.form[place + 1]]) <= _SHORT_WORD
        and word.lower() in stop_words(language)
        and words.forms[words.form[place]][:-1] not in grammar_of(language).abbreviations
    ]


def _wrapped(words: Words, language: str, first: Ints, blank: Bools, mid_sentence: Bools) -> Bools:
    """Return, for the first token of each line, whether the line before ended only for want of room.

    The lines that are plainly followed by the rest of a sentence show how wide a text was wrapped.
    """
    last = first - 1
    width = words.end[last] - words.start[np.append(0, first)[:-1]]
    text = np.searchsorted(words.text_starts, words.start[last], "right")
    sample = mid_sentence & ~blank & (width <= _WIDEST_WRAP)
    sample &= words.start[first] < words.text_starts[text]
    usual = np.bincount(text, width * sample) / np.maximum(np.bincount(text, sample), 1)
    full = (usual[text] > 0) & (width + words.end[first] - words.start[first] >= _FULL_LINE * usual[text])
    stops = stop_words(language)
    unfinished = np.array([len(form) <= _SHORT_WORD and form in stops for form in words.forms], bool)
    # A page break leaves a blank line inside a sentence.
    wrapped: Bools = np.where(blank, full & mid_sentence, full | unfinished[words.form[last]])
    return wrapped


def _cut_long(bounds: Ints) -> Ints:
    sizes = np.diff(bounds)
    if sizes.max(initial=0) <= LONGEST_SENTENCE:
        return bounds
    parts = np.where(sizes > LONGEST_SENTENCE, sizes // _PART, 1)
    sentence = owners(bounds_of(parts))
    part = ranges(np.zeros_like(parts), parts)
    return np.append(bounds[sentence] + part * sizes[sentence] // parts[sentence], bounds[-1])
