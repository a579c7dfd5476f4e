"""The words of a whole corpus: which spellings are one word, and which words are nouns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from kb.language.grammar import grammar_of, stop_words
from kb.language.lemma_dictionary import Dictionary, dictionary_of
from kb.language.shapes import Shape, shapes_of
from kb.language.tokens import Tag, Tokens
from kb.util.arrays import Bools, Floats, Ints
from kb.util.numbering import Hashes, hash_words

_COMMON_NOUN_VOTES = 5
"""A name keeps its plural, so common nouns count for more, or "Six Nations" would split "nation"."""
_PLURAL = re.compile(".{3,}[^sui]s")
_ACRONYM_PLURAL = re.compile("^[a-z]+[A-Z]{2,}s$")
_NOISE_SHARE = 0.05
"""A smaller share of a word's occurrences may be the tagger's errors."""
_SHORT_WORD = 4
_EVIDENCE = 10
_NUMBERED = 0.75
"""A word that stands by a number this regularly is a measure (5 ml) or a label (Table 5)."""

_NAME_SHARE = 0.8
_FUNCTION_WORD_RATE = 0.003
_FUNCTION_WORD_EVIDENCE = 30

_NOUN_PHRASE_SHARE = 0.4
_VERB_EVIDENCE = 4
_DESCRIBED_SHARE = 0.03
_BASE_SHARE = 0.25
"""A name is a case of another only if that one occurs at least this often, relative to it."""

_COMMON, _PROPER, _AFTER_NUMBER, _BEFORE_NUMBER, _CAPITAL, _PARTICIPLE, _MODIFIED, _AFTER_ADJECTIVE = (
    1 << bit for bit in range(8)
)
_NOUN = _COMMON | _PROPER
_FLAG_VALUES = 256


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
    mistagged_verb: Bools
    """For each form, whether it is a verb even where it is tagged as a common noun: "consists"."""
    common_acronym: Bools
    """For each form, whether it is written as an acronym but takes adjectives as no name does: DNA."""
    hashes: Hashes
    """For each form, the hash of its commoner lemma: its identity within compounds."""


def list_words(shards: Sequence[Tokens], counted: Sequence[Bools], language: str) -> Wordlist:
    """Return the words of the shards, given which of their sentences count."""
    grammar, dictionary = grammar_of(language), dictionary_of(language)
    form_places: defaultdict[str, int] = defaultdict(count().__next__)
    lemma_places: defaultdict[str, int] = defaultdict(count().__next__)
    shard_forms, counts = list[Ints](), []
    for tokens, sentences in zip(shards, counted, strict=True):
        forms = np.fromiter(map(form_places.__getitem__, tokens.forms), np.int32, len(tokens.forms))
        lemmas = np.fromiter(map(lemma_places.__getitem__, tokens.lemmas), np.int32, len(tokens.lemmas))
        own = _count(tokens, sentences, tuple(grammar.participles))
        shard_forms.append(forms)
        counts.append(own._replace(form=forms[own.form], lemma=lemmas[own.lemma]))
    by_form = FormCounts.summed(*map(np.concatenate, zip(*counts, strict=True)))
    del counts

    # A folded form is numbered as the lemma that is spelled like it, so one array maps forms to lemmas.
    spellings = list(form_places)
    folded = np.array([lemma_places[spelling.lower()] for spelling in spellings], np.int32)
    singular = [lemma_places[form[:-1].lower()] if _ACRONYM_PLURAL.search(form) else -1 for form in spellings]
    own_singular = np.array(singular, np.int32)[by_form.form]
    by_form = by_form._replace(lemma=np.where(own_singular >= 0, own_singular, by_form.lemma))
    if grammar.closed_compounds:
        by_form = _with_compound_lemmas(by_form, lemma_places, dictionary)
    names, hashes = list(lemma_places), hash_words(lemma_places)
    by_word = by_form._replace(form=folded[by_form.form])

    is_noun = by_word.flags & _NOUN > 0
    plain = (by_word.flags & _COMMON > 0) | (shapes_of(spellings)[by_form.form] == Shape.UPPER)
    noun = _commonest(by_word, np.where(plain, _COMMON_NOUN_VOTES, 1) * is_noun.astype(int), hashes)
    noun = _with_plurals(noun, by_word, lemma_places, dictionary)
    noun = _with_cases(noun, by_word, lemma_places, dictionary, grammar.name_endings)
    noun = _roots(_without_names(noun, by_word))
    other = _commonest(by_word, (~is_noun).astype(int), hashes)
    share = by_word.total(len(names), _NOUN) / np.maximum(by_word.total(len(names)), 1)
    unfiltered = not stop_words(language) and not any((tokens.tag == Tag.VERB).any() for tokens in shards)
    excluded = _excluded(by_word._replace(form=noun[by_word.form]), names, unfiltered)
    verb = _mistagged_verbs(
        by_word._replace(form=noun[by_word.form]), by_word._replace(form=other[by_word.form]), len(names)
    )
    described = by_word.total(len(names), _AFTER_ADJECTIVE) > _DESCRIBED_SHARE * by_word.total(len(names))
    common_acronym = described[folded] & np.array([not form[1:].islower() for form in spellings], bool)
    noun, other, share = noun[folded], other[folded], share[folded]
    identity = hashes[np.where(share >= 0.5, noun, other)]
    frequency = by_form.total(len(spellings)).astype(np.int64)
    return Wordlist(
        spellings,
        shard_forms,
        frequency,
        names,
        noun,
        other,
        share,
        excluded[noun],
        verb[noun],
        common_acronym,
        identity,
    )


def _count(tokens: Tokens, sentences: Bools, participles: tuple[str, ...]) -> FormCounts:
    flags = (tokens.tag == Tag.NOUN) * np.uint8(_COMMON) | (tokens.tag == Tag.PROPN) * np.uint8(_PROPER)
    digits = np.array([form[0].isdigit() for form in tokens.forms], bool).take(tokens.form)
    per = tokens.written_as({"/"})  # mg/ml
    inside = np.ones(len(flags) + 1, bool)
    inside[tokens.sentence_bounds] = False
    flags[1:] |= ((digits | per)[:-1] & inside[1:-1]) * np.uint8(_AFTER_NUMBER)
    flags[:-1] |= (digits[1:] & inside[1:-1]) * np.uint8(_BEFORE_NUMBER)
    capital = np.isin(shapes_of(tokens.forms), (Shape.CAPITAL, Shape.UPPER))
    flags |= (capital.take(tokens.form) & inside[:-1]) * np.uint8(_CAPITAL)
    participle = np.array([form.endswith(participles) for form in tokens.forms], bool).take(tokens.form)
    flags |= (participle & (tokens.tag == Tag.VERB)) * np.uint8(_PARTICIPLE)
    adjective = (tokens.tag == Tag.ADJ) & ~capital.take(tokens.form)
    flags[1:-1] |= (adjective[:-2] & (tokens.tag[2:] > Tag.ADJ)) * np.uint8(_AFTER_ADJECTIVE)
    lemmas = {lemma: place for place, lemma in enumerate(tokens.lemmas)}
    bare = (
        np.array([lemmas.get(form.lower(), -1) for form in tokens.forms], np.int32).take(tokens.form)
        == tokens.lemma
    )
    noun = tokens.tag == Tag.NOUN
    # A verb cannot follow these tags, nor follow a singular subject in its bare form.
    modified = np.isin(tokens.tag[:-1], (Tag.DET, Tag.ADJ, Tag.ADP, Tag.VERB))
    modified |= (tokens.tag[:-1] <= Tag.PROPN) & bare[:-1] & bare[1:]
    flags[1:] |= (noun[1:] & (modified | ~inside[1:-1])) * np.uint8(_MODIFIED)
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


def _with_compound_lemmas(
    counts: FormCounts, places: defaultdict[str, int], dictionary: Dictionary
) -> FormCounts:
    """Give the common nouns that the dictionary lacks the lemmas of their last parts: Hangmischwälder."""
    names, common = list(places), counts.flags & _COMMON > 0
    lemma = np.arange(len(names), dtype=np.int32)
    for word in np.unique(counts.lemma[common]).tolist():
        if not dictionary.lemma(names[word]):
            lemma[word] = places[dictionary.compound_lemma(names[word])]
    return counts._replace(lemma=np.where(common, lemma[counts.lemma], counts.lemma))


def _with_cases(
    lemma: Ints, counts: FormCounts, places: dict[str, int], dictionary: Dictionary, endings: frozenset[str]
) -> Ints:
    """Give a name that the dictionary lacks the nominative that the corpus has: Merkels, Фрадкову."""
    proper, common = counts.total(len(lemma), _PROPER), counts.total(len(lemma), _COMMON)
    names, lemma, changes = list(places), lemma.copy(), [change.split(">") for change in sorted(endings)]
    is_name = proper > common
    for word in np.flatnonzero((lemma == np.arange(len(lemma))) & is_name).tolist() if endings else ():
        stems = (names[word].removesuffix(old) + new for old, new in changes if names[word].endswith(old))
        bases = [places[stem] for stem in stems if len(stem) >= _SHORT_WORD and stem in places]
        bases = [base for base in bases if is_name[base] and proper[base] >= _BASE_SHARE * proper[word]]
        if bases and not dictionary.entries.get(names[word].capitalize()):
            lemma[word] = min(bases, key=lambda base: (len(names[base]), -proper[base]))
    return lemma


def _mistagged_verbs(as_nouns: FormCounts, as_others: FormCounts, size: int) -> Bools:
    """Return the lemmas that have participles, and are tagged as nouns mostly where a verb could stand."""
    nouns, modified = as_nouns.total(size, _COMMON), as_nouns.total(size, _MODIFIED)
    evidence = np.minimum(nouns, as_others.total(size, _PARTICIPLE))
    mistagged: Bools = (nouns >= _VERB_EVIDENCE) & (modified < _NOUN_PHRASE_SHARE * evidence)
    return mistagged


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
