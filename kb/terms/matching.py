"""Find the nominal units of texts, as the build of a base found them."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.language.folding import cased_like, fold
from kb.language.grammar import Grammar, grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokens import Tag, Tokens
from kb.settings import Settings
from kb.terms.mentions import Mentions
from kb.terms.patterns import Role, compound_pattern, matching_spans, roles_of, unambiguous_pattern
from kb.terms.spans import PhraseMatcher, Spans, claim, distinct_rows
from kb.terms.term_lists import split_terms
from kb.util.arrays import Bools, Ints, owners
from kb.util.numbering import Hashes, hash_words, number

_DEFAULTS = Settings()
_LONGEST_MEASURE = 3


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


def find_mentions(
    tokens: Tokens,
    language: str,
    look_up: Callable[[set[str]], Mapping[str, str]] | None,
    settings: Settings = _DEFAULTS,
    long_forms: tuple[str, ...] = (),
    homographs: Callable[[str], Container[str]] = lambda name: (),
) -> Mentions:
    """Return the mentions of the texts. `look_up` is called once, and names the units of folded keys.

    The longest known unit wins. Other nouns are mentions too, but for stop terms, titles, dates and
    measures. With no base (`look_up` is None), every noun is in a mention and patterns alone make compounds.
    `long_forms` are those of the base's acronyms, which need not have a compound's pattern.
    `homographs` gives the spellings that a known unit's key has, but that mean something else.
    """
    grammar, finder = grammar_of(language), _Finder(tokens, language)
    if look_up is None:
        role = roles_of(tokens, grammar)
        participle = np.array([form.endswith(tuple(grammar.participles)) for form in tokens.forms], bool)
        role[(role == Role.ADJECTIVE) & participle[tokens.form]] = Role.NONE
        compounds = matching_spans(role, tokens.sentence_bounds, unambiguous_pattern(grammar))
        finder.take(finder.read([*compounds, _nouns(tokens)]), finder.own_names)
        return finder.mentions()

    candidates = finder.read(_candidates(tokens, language, settings, long_forms))
    nouns = finder.read([_nouns(tokens)])
    known = look_up({key for _, each in candidates + nouns for key in (*each.folded, *each.lemmas)})

    def known_names(phrases: Phrases) -> list[str | None]:
        keys = zip(phrases.folded, phrases.lemmas, strict=True)
        names = [known.get(form) or known.get(lemma) for form, lemma in keys]
        for place, name in enumerate(names):
            if name and phrases.written[place] in homographs(name):
                finder.apart.add(name.lower())
                names[place] = None
        return names

    stops = _stop_keys(settings.stop_terms, language)

    def unknown_names(phrases: Phrases) -> list[str | None]:
        return [
            None if form in stops or lemma in stops or grammar.is_empty(name) else name
            for name, form, lemma in zip(
                finder.own_names(phrases), phrases.folded, phrases.lemmas, strict=True
            )
        ]

    def new_names(phrases: Phrases) -> list[str | None]:
        """Name the runs of proper nouns whose last word is unknown: Mark Sparrow has no "mark" in him."""
        last_words = (tokens.forms[form].lower() for form in phrases.last_form.tolist())
        return [
            None if last in known else name
            for name, last in zip(unknown_names(phrases), last_words, strict=True)
        ]

    finder.take(candidates, known_names)
    finder.take(finder.read(_name_runs(tokens, language)), new_names)
    finder.take(nouns, known_names)
    finder.take(finder.read([_without_numbered(tokens)]), unknown_names)
    return finder.mentions()


def lookup_keys(word: str, language: str) -> list[str]:
    """Return further keys to try, in order, for a typed word or term whose folded form is not known.

    >>> lookup_keys("Banks", "en"), lookup_keys("Interest Rates", "en")[0]
    (['bank'], 'interest rate')
    """
    grammar, dictionary = grammar_of(language), dictionary_of(language)
    variants = []
    for typed in split_terms((word,), language).values():
        bare = [part for part in typed if part not in grammar.clitics and part[:-1] not in grammar.elisions]
        for words in [bare] if len(bare) == 1 else [typed]:
            lemmas = [(dictionary.lemma(part) or part).lower() for part in words]
            variants += [words, [*words[:-1], lemmas[-1]], [lemmas[0], *words[1:]], lemmas]
        variants += [
            [*typed[:-1], last] for last in (typed[-1].removesuffix("s"), typed[-1].removesuffix("s") + "s")
        ]
    keys = (grammar.respace(" ".join(words)) for words in variants)
    return [key for key in dict.fromkeys(keys) if key and key != fold(word)]


@lru_cache(maxsize=8)
def _stop_keys(terms: tuple[str, ...], language: str) -> frozenset[str]:
    return frozenset(key for term in terms for key in (fold(term), *lookup_keys(term, language)))


def _nouns(tokens: Tokens) -> Spans:
    return Spans(np.flatnonzero(tokens.tag <= Tag.PROPN), 1)


def _candidates(
    tokens: Tokens, language: str, settings: Settings, long_forms: tuple[str, ...]
) -> list[Spans]:
    """Return the compounds and keep terms that may be units, in the build's order of precedence."""
    grammar = grammar_of(language)
    compounds = matching_spans(roles_of(tokens, grammar), tokens.sentence_bounds, compound_pattern(grammar))
    compounds = sorted(
        [*_term_spans(tokens, long_forms, language), *compounds], key=lambda spans: -spans.size
    )
    kept = _term_spans(tokens, settings.keep_terms, language)
    return sorted([*kept, *compounds], key=lambda spans: spans.size == 1)


def _name_runs(tokens: Tokens, language: str) -> list[Spans]:
    """Return the runs of proper nouns, without the titles and dates beside them."""
    proper = {tokens.forms[form] for form in np.unique(tokens.form[tokens.tag == Tag.PROPN]).tolist()}
    empty = tokens.written_as(set(filter(grammar_of(language).is_empty, proper)))
    role = np.where((tokens.tag == Tag.PROPN) & ~empty, np.int8(Role.PROPER), np.int8(Role.NONE))
    return matching_spans(role, tokens.sentence_bounds, "P+")


def _without_numbered(tokens: Tokens) -> Spans:
    """Return the nouns, but for measures after a number (5 ml) and labels before one (page 5)."""
    nouns = _nouns(tokens)
    number_at = np.append(tokens.tag == Tag.NUM, False)
    opening = np.zeros(len(number_at), bool)
    opening[tokens.sentence_bounds] = True
    start = nouns.start
    measure = (
        number_at[start - 1] & ~opening[start] & (tokens.end[start] - tokens.start[start] <= _LONGEST_MEASURE)
    )
    label = number_at[start + 1] & ~opening[start + 1]
    return nouns.where(~(measure | label) | (tokens.tag[start] == Tag.PROPN))


class _Finder:
    """Assigns the tokens of a batch to mentions. A token stays with the first that takes it."""

    def __init__(self, tokens: Tokens, language: str) -> None:
        self._tokens = tokens
        self._grammar = grammar_of(language)
        self._taken = np.zeros(len(tokens.form), bool)
        self._size = np.zeros(len(tokens.form), np.int32)
        self._name = np.empty(len(tokens.form), object)
        self.apart: set[str] = set()
        """The folded names whose cases are different terms."""

    def read(self, groups: Sequence[Spans]) -> list[tuple[Spans, Phrases]]:
        """Return the spans that are still free, with what they say."""
        free = (group.where(~self._taken[group.start]) for group in groups)
        return [(spans, _phrases(self._tokens, self._grammar, spans)) for spans in free if len(spans.start)]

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
        folded = [each if each.lower() in self.apart else each.lower() for each in names]
        key = number(folded)[1].take(name) + owners(bounds) * np.int64(len(names))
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


def _phrases(tokens: Tokens, grammar: Grammar, spans: Spans) -> Phrases:
    """Return the distinct phrases of some spans."""
    token, head = spans.tokens, spans.size - 1 if grammar.head_last else 0
    agrees = (tokens.tag[token] == Tag.ADJ).any(axis=1) & grammar.agreement
    proper, lemma = tokens.tag[token[:, head]] == Tag.PROPN, tokens.lemma[token[:, head]]
    first, phrase = distinct_rows(np.column_stack([tokens.form[token], lemma, agrees, proper]))

    def joined(words: NDArray[np.object_]) -> list[str]:
        return grammar.respace("\n".join(map(" ".join, words.tolist()))).split("\n")

    words = np.array(tokens.forms, object)[tokens.form[token[first]]]
    written = joined(words)
    words[:, head] = np.where(agrees[first], words[:, head], np.array(tokens.lemmas, object)[lemma[first]])
    lemmas = [each.lower() for each in joined(words)]
    folded = [each.lower() for each in written]
    return Phrases(written, folded, lemmas, proper[first], tokens.form[token[first, -1]], phrase)


def _term_spans(tokens: Tokens, terms: tuple[str, ...], language: str) -> list[Spans]:
    """Return the spans of some terms in any inflection and with any tags, the longest first."""
    if not terms:
        return []
    places, hashes, matcher = _matcher(terms, language)
    by_form = np.array([places.get(form.lower(), 0) for form in tokens.forms], np.int32)[tokens.form]
    by_lemma = np.array([places.get(lemma, 0) for lemma in tokens.lemmas], np.int32)[tokens.lemma]
    return matcher.find(np.where(by_form, by_form, by_lemma), hashes, tokens.sentence_bounds)


@lru_cache(maxsize=32)
def _matcher(terms: tuple[str, ...], language: str) -> tuple[dict[str, int], Hashes, PhraseMatcher]:
    """Return the place of each of the terms' words, with 0 for any other, their hashes, and the terms."""
    phrases = split_terms(terms, language).values()
    words, _ = number(["", *(word for phrase in phrases for word in phrase)])
    places, hashes = {word: place for place, word in enumerate(words)}, hash_words(words)
    return places, hashes, PhraseMatcher([hashes[[places[word] for word in phrase]] for phrase in phrases])
