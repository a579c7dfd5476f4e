"""The words of a whole corpus: which spellings are one word, and which words are nouns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from kb.language.grammar import stop_words
from kb.language.lemma_dictionary import Dictionary, dictionary_of
from kb.language.shapes import Shape, shapes_of
from kb.language.tokens import Tag, Tokens
from kb.util.arrays import Bools, Floats, Ints
from kb.util.numbering import Hashes, hash_words

_COMMON_NOUN_VOTES = 5
"""A name keeps its plural, so common nouns count for more, or "Six Nations" would split "nation"."""
_PLURAL = re.compile(".{3,}[^sui]s")
_NOISE_SHARE = 0.05
"""A smaller share of a word's occurrences may be the tagger's errors."""
_SHORT_WORD = 4
_EVIDENCE = 10
_NUMBERED = 0.75
"""A word that stands by a number this regularly is a measure (5 ml) or a label (Table 5)."""

_NAME_SHARE = 0.8
_FUNCTION_WORD_RATE = 0.003
_FUNCTION_WORD_EVIDENCE = 30

_COMMON, _PROPER, _AFTER_NUMBER, _BEFORE_NUMBER, _CAPITAL = 1, 2, 4, 8, 16
_NOUN = _COMMON | _PROPER
_FLAG_VALUES = 32


class FormCounts(NamedTuple):
    """How often each form occurs with each lemma and flags."""

    form: Ints
    lemma: Ints
    flags: Ints
    times: Ints

    @classmethod
    def summed(cls, form: Ints, lemma: Ints, flags: Ints, times: Ints | None = None) -> "FormCounts":
        """Return the distinct rows, with their counts summed. Each counts once unless `times` is given."""
        shape = int(form.max(initial=0)) + 1, int(lemma.max(initial=0)) + 1, _FLAG_VALUES
        keys = np.ravel_multi_index((form, lemma, flags), shape)
        if times is None:
            keys, times = np.unique(keys, return_counts=True)
        else:
            keys, place = np.unique(keys, return_inverse=True)
            times = np.bincount(place, times).astype(np.int64)
        return cls(*(column.astype(np.int32) for column in (*np.unravel_index(keys, shape), times)))

    def total(self, size: int, flags: int = 0) -> Floats:
        """Return how often each form occurs with any of these flags, or at all."""
        times = self.times * (self.flags & flags > 0) if flags else self.times
        return np.bincount(self.form, times, size).astype(float)


@dataclass(frozen=True)
class Wordlist:
    """Forms are spellings with their case. Whatever is decided of a form holds for its other cases."""

    forms: list[str]
    shard_forms: list[Ints]
    """For each shard, the place of each of its forms in `forms`."""
    frequency: Ints
    """For each form, its occurrences."""
    lemmas: list[str]
    noun: Ints
    """For each form, its lemma when it is a noun."""
    other: Ints
    """For each form, its lemma when it is not."""
    noun_share: Floats
    """For each form, the share of its occurrences that are tagged as nouns."""
    excluded: Bools
    """For each form, whether its noun is a measure, a label, or a function word taken for a noun."""
    hashes: Hashes
    """For each form, the hash of its commoner lemma: its identity within compounds."""


def list_words(shards: Sequence[Tokens], counted: Sequence[Bools], language: str) -> Wordlist:
    """Return the words of the shards, given which of their sentences count."""
    form_places: defaultdict[str, int] = defaultdict(count().__next__)
    lemma_places: defaultdict[str, int] = defaultdict(count().__next__)
    shard_forms, counts = list[Ints](), []
    for tokens, sentences in zip(shards, counted, strict=True):
        forms = np.fromiter(map(form_places.__getitem__, tokens.forms), np.int32, len(tokens.forms))
        lemmas = np.fromiter(map(lemma_places.__getitem__, tokens.lemmas), np.int32, len(tokens.lemmas))
        own = _count(tokens, sentences)
        shard_forms.append(forms)
        counts.append(own._replace(form=forms[own.form], lemma=lemmas[own.lemma]))
    by_form = FormCounts.summed(*map(np.concatenate, zip(*counts, strict=True)))
    del counts

    # A folded form is numbered as the lemma that is spelled like it, so one array maps forms to lemmas.
    spellings = list(form_places)
    folded = np.array([lemma_places[spelling.lower()] for spelling in spellings], np.int32)
    names, hashes = list(lemma_places), hash_words(lemma_places)
    by_word = by_form._replace(form=folded[by_form.form])

    is_noun = by_word.flags & _NOUN > 0
    plain = (by_word.flags & _COMMON > 0) | (shapes_of(spellings)[by_form.form] == Shape.UPPER)
    noun = _commonest(by_word, np.where(plain, _COMMON_NOUN_VOTES, 1) * is_noun.astype(int), hashes)
    noun = _roots(
        _without_names(_with_plurals(noun, by_word, lemma_places, dictionary_of(language)), by_word)
    )
    other = _commonest(by_word, (~is_noun).astype(int), hashes)
    share = by_word.total(len(names), _NOUN) / np.maximum(by_word.total(len(names)), 1)
    unfiltered = not stop_words(language) and not any((tokens.tag == Tag.VERB).any() for tokens in shards)
    excluded = _excluded(by_word._replace(form=noun[by_word.form]), names, unfiltered)
    noun, other, share = noun[folded], other[folded], share[folded]
    identity = hashes[np.where(share >= 0.5, noun, other)]
    frequency = by_form.total(len(spellings)).astype(np.int64)
    return Wordlist(spellings, shard_forms, frequency, names, noun, other, share, excluded[noun], identity)


def _count(tokens: Tokens, sentences: Bools) -> FormCounts:
    flags = (tokens.tag == Tag.NOUN) * np.int8(_COMMON) | (tokens.tag == Tag.PROPN) * np.int8(_PROPER)
    digits = np.array([form[0].isdigit() for form in tokens.forms], bool).take(tokens.form)
    per = tokens.written_as({"/"})  # mg/ml
    inside = np.ones(len(flags) + 1, bool)
    inside[tokens.sentence_bounds] = False
    flags[1:] |= ((digits | per)[:-1] & inside[1:-1]) * np.int8(_AFTER_NUMBER)
    flags[:-1] |= (digits[1:] & inside[1:-1]) * np.int8(_BEFORE_NUMBER)
    capital = np.isin(shapes_of(tokens.forms), (Shape.CAPITAL, Shape.UPPER))
    flags |= (capital.take(tokens.form) & inside[:-1]) * np.int8(_CAPITAL)
    counted = tokens.by_token(sentences)
    return FormCounts.summed(tokens.form[counted], tokens.lemma[counted], flags[counted])


def _commonest(counts: FormCounts, votes: Ints, tie_break: Hashes) -> Ints:
    """Return the lemma with the most votes for each form. A form that has none is its own."""
    form, lemma, _, times = (column[votes > 0] for column in counts)
    form, lemma, _, times = FormCounts.summed(form, lemma, np.zeros_like(form), times * votes[votes > 0])
    order = np.lexsort((tie_break[lemma], -times, form))
    best = order[np.unique(form[order], return_index=True)[1]]
    commonest = np.arange(len(tie_break), dtype=np.int32)
    commonest[form[best]] = lemma[best]
    return commonest


def _with_plurals(lemma: Ints, counts: FormCounts, places: dict[str, int], dictionary: Dictionary) -> Ints:
    """Give a plural that is still its own lemma the singular that the corpus uses.

    Either no dictionary lists it ("microarrays"), or it is a common noun that was mostly taken
    for a name ("Nations").
    """
    common, proper = (counts.total(len(lemma), flag) for flag in (_COMMON, _PROPER))
    names, lemma = list(places), lemma.copy()
    for word in np.flatnonzero((lemma == np.arange(len(lemma))) & (common > 0)).tolist():
        singular = places.get(names[word][:-1]) if _PLURAL.fullmatch(names[word]) else None
        if singular is None:
            continue
        listed = dictionary.lemma(names[word])
        if common[word] > proper[word]:
            joins = not listed and common[singular] > max(proper[singular], _NOISE_SHARE * common[word])
        else:
            common_too = min(common[word], common[singular]) > _NOISE_SHARE * proper[word]
            joins = listed == names[singular] and (
                common_too or proper[singular] > (1 - _NAME_SHARE) * proper[word]
            )
        if joins:
            lemma[word] = singular
    return lemma


def _without_names(lemma: Ints, counts: FormCounts) -> Ints:
    """Separate a word that nearly always has a capital from a lemma that mostly has none: Aids is not aid."""
    frequency, capital = counts.total(len(lemma)), counts.total(len(lemma), _CAPITAL)
    name = (capital >= np.maximum(_NAME_SHARE * frequency, _EVIDENCE)) & (frequency - capital < _EVIDENCE)
    plain = (frequency >= _EVIDENCE) & (2 * capital < frequency)
    return np.where(name & plain[lemma], np.arange(len(lemma), dtype=np.int32), lemma)


def _excluded(counts: FormCounts, names: list[str], unfiltered: bool) -> Bools:
    """Return which nouns are measures, labels or, with no tagger and no stop list, function words."""
    total = partial(counts.total, len(names))
    frequency = total()
    regular = np.maximum(_NUMBERED * frequency, _EVIDENCE)
    short = np.fromiter(map(len, names), np.int32, len(names)) <= _SHORT_WORD
    is_name = total(_PROPER) > _NAME_SHARE * frequency  # Xbox 360
    excluded: Bools = (short & (total(_AFTER_NUMBER) >= regular)) | (
        ~is_name & (total(_BEFORE_NUMBER) >= regular)
    )
    if unfiltered:
        excluded |= short & (frequency >= max(_FUNCTION_WORD_RATE * frequency.sum(), _FUNCTION_WORD_EVIDENCE))
    return excluded


def _roots(lemma: Ints) -> Ints:
    """Return where each chain of lemmas ends, so that no lemma is a form of another. A cycle is cut apart."""
    root = lemma[lemma[lemma]]
    return np.where(lemma[root] == root, root, np.arange(len(lemma), dtype=np.int32))
