"""Find the nominal units of texts, as the build of a base found them."""

from collections.abc import Callable, Mapping
from functools import lru_cache

import numpy as np

from kb.language.folding import fold
from kb.language.grammar import grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokens import Tag, Tokens
from kb.settings import Settings
from kb.terms.finder import Finder
from kb.terms.mentions import Mentions
from kb.terms.patterns import Role, compound_pattern, matching_spans, obvious_pattern, roles_of
from kb.terms.span_keys import Phrases, term_spans
from kb.terms.spans import Spans
from kb.terms.term_lists import split_terms
from kb.util.numbering import compact

_DEFAULTS = Settings()
_LONGEST_MEASURE = 3


def find_mentions(
    tokens: Tokens,
    language: str,
    look_up: Callable[[set[str]], Mapping[str, str]] | None,
    settings: Settings = _DEFAULTS,
    long_forms: tuple[str, ...] = (),
) -> Mentions:
    """Return the mentions of the texts. `look_up` is called once, and names the units of folded keys.

    The longest known unit wins. Other nouns are mentions too, but for stop terms, titles, dates and
    measures. With no base (`look_up` is None), every noun is in a mention and patterns alone make compounds.
    `long_forms` are those of the base's acronyms, which need not have a compound's pattern.
    """
    grammar, finder = grammar_of(language), Finder(tokens, language)
    if look_up is None:
        role = roles_of(tokens, grammar)
        participle = np.array([form.endswith(tuple(grammar.participles)) for form in tokens.forms], bool)
        role[(role == Role.ADJECTIVE) & participle[tokens.form]] = Role.NONE
        obvious = matching_spans(role, tokens.sentence_bounds, obvious_pattern(grammar))
        finder.take(finder.read([*obvious, _nouns(tokens)]), finder.own_names)
        return finder.mentions()

    candidates = finder.read(_candidates(tokens, language, settings, long_forms))
    nouns = finder.read([_nouns(tokens)])
    known = look_up({key for _, each in candidates + nouns for key in (*each.folded, *each.lemmas)})

    def known_names(phrases: Phrases) -> list[str | None]:
        return [
            known.get(form) or known.get(lemma)
            for form, lemma in zip(phrases.folded, phrases.lemmas, strict=True)
        ]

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
    """Return the compounds and must-have terms that may be units, in the build's order of precedence."""
    grammar = grammar_of(language)
    compounds = matching_spans(roles_of(tokens, grammar), tokens.sentence_bounds, compound_pattern(grammar))
    compounds = sorted([*term_spans(tokens, long_forms, language), *compounds], key=lambda spans: -spans.size)
    kept = term_spans(tokens, settings.keep_terms, language)
    return sorted([*kept, *compounds], key=lambda spans: spans.size == 1)


def _name_runs(tokens: Tokens, language: str) -> list[Spans]:
    """Return the runs of proper nouns, without the titles and dates beside them."""
    proper = np.flatnonzero(tokens.tag == Tag.PROPN)
    forms, form = compact(tokens.form[proper], len(tokens.forms))
    empty = np.array([grammar_of(language).is_empty(tokens.forms[place]) for place in forms.tolist()], bool)
    role = np.full(len(tokens.tag), Role.NONE, np.int8)
    role[proper[~empty[form]]] = Role.PROPER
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
