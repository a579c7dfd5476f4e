"""From the words of a query to the patterns that are looked up, with their other spellings and forms."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from kb.errors import LimitError, quoted
from kb.language.folding import fold
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokens import Tag, Tokens
from kb.search.inverted_index import Pattern, Phrase, Slot
from kb.search.lexicon import Lexicon
from kb.search.query_parser import Operand, ParsedQuery
from kb.search.terms import FAMILY_LETTERS, SHOUTED_TOKENS, as_function_word, family, find_terms, pieces_of
from kb.util.arrays import Ints

MOST_EXPANSIONS = 2_000
"""Of one prefix."""
_WHOLE_SHARE = 2 / 3
"""Of a term that has a long form, what its whole weighs beside its single words."""
_KEYWORDS = 4
"""In a query of no more words, a function word may be part of a name that was typed in lower case."""
_PAIRED_WORDS = 64
_RARE, _TIMES_AS_COMMON = 2, 50


class Word(NamedTuple):
    """One word of a text, with the token that it is from."""

    term: int
    """As a content word."""
    spelling: str
    is_content: bool
    is_capital: bool
    is_proper_noun: bool
    token: int
    text: str
    start: int
    end: int
    concept: int
    """The token's concept, or -1."""


class Clause(NamedTuple):
    """One thing that a query asks for."""

    pattern: Pattern
    label: str = ""
    """What was typed for it. A clause without one only adds to the score."""
    weight: float = 1
    relatives: Pattern = ()
    """What matches it more weakly."""
    is_name: bool = False
    is_guess: bool = False
    """Whether it is no news if nothing matches it."""


@dataclass
class Query:
    words: list[Word]
    clauses: list[Clause] = field(default_factory=list)
    pairs: list[Pattern] = field(default_factory=list)
    """Neighbouring content words."""
    required: list[Pattern] = field(default_factory=list)
    excluded: list[Pattern] = field(default_factory=list)

    @cached_property
    def names(self) -> float:
        """The share of names among the clauses."""
        return sum(c.weight for c in self.clauses if c.is_name) / (sum(c.weight for c in self.clauses) or 1)

    def patterns(self) -> list[Pattern]:
        """Return all that a search looks up."""
        own = [pattern for clause in self.clauses for pattern in (clause.pattern, clause.relatives)]
        return own + self.pairs + self.required + self.excluded

    def counts(self) -> dict[int, int]:
        """Return how often each term occurs, as it is for the paper's ranking."""
        return Counter(term for clause in self.clauses for term in _single_terms(clause.pattern))

    def profile_weights(self) -> dict[int, float]:
        """Return the terms' weights in the query's profile. Those of one clause share its weight."""
        totals: dict[Pattern, float] = defaultdict(float)
        for clause in self.clauses:
            totals[clause.pattern] += clause.weight
        weights: dict[int, float] = defaultdict(float)
        for pattern, total in totals.items():
            for term in (terms := _single_terms(pattern)):
                weights[term] += total**0.5 / len(terms)
        return weights


class Variants:
    """The terms that are written in several ways: acronyms, other spellings, and what a reviewer merged."""

    def __init__(self, forms: Sequence[Sequence[str]] = ()) -> None:
        """`forms` has each term's name, and then its other forms."""
        self.forms = forms
        self._terms = {_spellings(text): term for term, texts in enumerate(forms) for text in texts}
        self._sizes: dict[str, list[int]] = defaultdict(list)
        """For a word, the sizes of the forms that start with it, the greatest first."""
        for size, first in sorted({(len(own), own[0]) for own in self._terms if own}, reverse=True):
            self._sizes[first].append(size)

    def split(self, words: Sequence[Word]) -> Iterator[tuple[Sequence[Word], int | None]]:
        """Yield the longest forms in some words, each with its term, and each other word with None."""
        start = 0
        while start < len(words):
            span, term = words[start : start + 1], None
            for size in self._sizes.get(words[start].spelling, ()):
                if (term := self._term(words[start : start + size])) is not None:
                    span = words[start : start + size]
                    break
            yield span, term
            start += len(span)

    def _term(self, span: Sequence[Word]) -> int | None:
        first = span[0]
        # Two small letters may well mean something that the corpus does not.
        is_doubtful = not first.is_content or (len(first.spelling) < 3 and first.text.islower())
        return None if len(span) == 1 and is_doubtful else self._terms.get(tuple(w.spelling for w in span))


class QueryBuilder:
    """Builds the queries of one batch. Without a lexicon and variants, a word is its own term only."""

    def __init__(
        self,
        analyze: Callable[[Sequence[str]], list[list[Word]]],
        language: str,
        lexicon: Lexicon | None = None,
        variants: Variants | None = None,
    ) -> None:
        self._analyze = analyze
        self._language = language
        self._lexicon = lexicon
        self._variants = variants or Variants()
        self._forms: dict[int, list[list[Word]]] = {}
        self._slot = cache(self._find_slot)
        self._spelt_like: Callable[[str], list[int]] = cache(lexicon.spelt_like) if lexicon else lambda _: []

    def build(self, parsed: Sequence[ParsedQuery]) -> list[Query]:
        texts = [text for each in parsed for text in (each.words, *(own.text for own in each.operands))]
        analyzed = self._analyze([_unshouted(text) for text in texts])
        self._read_forms({term for words in analyzed for _, term in self._variants.split(words)})
        queries, rest = [], iter(analyzed)
        for each in parsed:
            query = Query([])
            self._add_words(query, next(rest))
            for operand in each.operands:
                self._add_operand(query, operand, next(rest))
            queries.append(query)
        return queries

    def corrected(self, text: str, query: Query) -> str | None:
        """Return a query's text with its misspelt words corrected, if it has any."""
        better = {
            word.spelling: correction
            for word in query.words
            if word.is_content and (correction := self._correction(word.spelling, word.term))
        }
        corrected = re.sub(r"\w+", lambda found: better.get(fold(found[0]), found[0]), text)
        return None if corrected == text else corrected

    def widened(self, query: Query) -> list[Clause]:
        """Return the clauses, in which a word that the collection never spells stands for its relatives.

        Its label then says so, as a prefix. A name has no relatives: Gillette is not Gillespie.
        """
        absent = {word.text for word in query.words if not self._spelt_like(word.spelling)}
        return [
            clause._replace(pattern=clause.relatives, label=f"{clause.label[:FAMILY_LETTERS]}*")
            if clause.relatives and clause.label in absent and not clause.is_name
            else clause
            for clause in query.clauses
        ]

    def commonest_term(self, word: Word) -> int:
        """Return the term of the word as the collection most often spells it."""
        places = self._spelt_like(word.spelling)
        return int(self._lexicon.terms[places[0]]) if self._lexicon and places else word.term

    def _read_forms(self, terms: Iterable[int | None]) -> None:
        new = [term for term in terms if term is not None and term not in self._forms]
        forms = self._variants.forms
        analyzed = iter(self._analyze([text for term in new for text in forms[term]]) if new else [])
        self._forms |= {term: [words for _ in forms[term] if (words := next(analyzed))] for term in new}

    def _add_words(self, query: Query, words: list[Word], labelled: bool = True) -> None:
        query.words += words
        is_short, clauses, wholes = len(words) <= _KEYWORDS, [], []
        for span, term in self._variants.split(words):
            is_content = span[0].is_content or len(span) > 1
            if is_content or is_short:
                own, pattern = self._clauses(span, term)
                clauses += own if is_content else []
                wholes.append((span, pattern))
        for (first, before), (second, after) in pairwise(wholes if len(words) <= _PAIRED_WORDS else []):
            one, other = first[-1], second[0]
            if other.token - one.token <= 1:
                pair = tuple(start + end for start in before for end in after)
                if one.is_content and other.is_content:
                    query.pairs.append(pair)
                elif one.is_content or other.is_content:
                    clauses.append(Clause(pair, _typed([*first, *second]), is_guess=True))
        query.clauses += clauses if labelled else [clause._replace(label="") for clause in clauses]

    def _clauses(self, span: Sequence[Word], term: int | None) -> tuple[list[Clause], Pattern]:
        """Return the clauses of a word or a term, and the pattern of the whole.

        All forms of a term give the same clauses, in the same proportions: the whole in any form, and each
        word of its long form, which the other forms count as having.
        """
        forms = self._forms[term] if term is not None else []
        whole = self._pattern([span, *forms])
        is_name = forms[0][0].is_capital if forms else span[0].is_capital and span[0].is_proper_noun
        long_form = span if len(span) > 1 else next((form for form in forms if len(form) > 1), [])
        if not long_form:
            relatives = ((tuple(sorted({family(term) for term in _single_terms(whole)})),),)
            return [Clause(whole, span[0].text, 1, relatives, is_name)], whole
        is_typed, phrase = len(span) > 1, self._phrase(long_form)
        size = sum(word.is_content for word in span)
        clauses = [Clause(whole, "" if is_typed else span[0].text, size * _WHOLE_SHARE, (), is_name)]
        parts = [(word, slot) for word, slot in zip(long_form, phrase, strict=True) if word.is_content]
        for word, slot in parts:
            pattern = ((self._slot(word.spelling, word.term),), *(own for own in whole if slot not in own))
            weight = size * (1 - _WHOLE_SHARE) / len(parts)
            clauses.append(Clause(pattern, word.text if is_typed else "", weight, (), is_name))
        return clauses, whole

    def _add_operand(self, query: Query, operand: Operand, words: list[Word]) -> None:
        if not words:
            return
        if operand.is_prefix:
            pattern: Pattern = ((*self._phrase(words)[:-1], self._expansions(operand.text)),)
        elif operand.is_excluded:
            term = next((term for span, term in self._variants.split(words) if span == words), None)
            pattern = self._pattern([words, *(self._forms[term] if term is not None else [])])
        else:
            pattern = (self._phrase(words),)
        if operand.is_excluded:
            query.excluded.append(pattern)
        elif operand.is_prefix:
            query.clauses.append(Clause(pattern, f"{operand.text}*"))
        else:
            query.required.append(pattern)
            query.clauses.append(Clause(pattern, " ".join(operand.text.split())))
            self._add_words(query, words, labelled=False)

    def _pattern(self, forms: Iterable[Sequence[Word]]) -> Pattern:
        """Return the pattern of any of some forms. Those of one word share a slot, and are content words."""
        singles, phrases = set[int](), set[Phrase]()
        for form in forms:
            if len(form) == 1:
                singles.update(self._slot(form[0].spelling, form[0].term))
            else:
                phrases.add(self._phrase(form))
        return (*([(tuple(sorted(singles)),)] if singles else []), *sorted(phrases))

    def _phrase(self, words: Sequence[Word]) -> Phrase:
        """Return words in a row, of which each may be a function word."""
        slots = [self._slot(word.spelling, word.term) for word in words]
        return tuple((*slot, *map(as_function_word, slot)) for slot in slots)

    def _find_slot(self, spelling: str, term: int) -> Slot:
        """Return a word's terms, with and without accents. A misspelt word has none: its stem is chance."""
        if self._lexicon is None:
            return (term,)
        if places := self._spelt_like(spelling):
            return tuple(sorted({term, *self._lexicon.terms[places].tolist()}))
        return () if self._correction(spelling, term) else (term,)

    def _correction(self, spelling: str, term: int) -> str | None:
        """Return what a word that the collection lacks, or almost, should be, unless it is a real word."""
        if (lexicon := self._lexicon) is None:
            return None
        count = int(lexicon.counts[self._spelt_like(spelling)].sum())
        if count > _RARE or dictionary_of(self._language).lemma(spelling):
            return None
        place = lexicon.nearest(spelling, max(count * _TIMES_AS_COMMON, 1))
        return None if place is None or lexicon.terms[place] == term else lexicon.words[place]

    def _expansions(self, prefix: str) -> Slot:
        assert self._lexicon is not None
        places = self._lexicon.starting_with(_spellings(prefix)[-1])
        if len(places) > MOST_EXPANSIONS:
            raise LimitError(
                f"{len(places):,} words begin with {quoted(prefix)}, and the limit is {MOST_EXPANSIONS:,}. "
                "Type more of the word."
            )
        return tuple(np.unique(self._lexicon.terms[places.start : places.stop]).tolist())


def words_of(tokens: Tokens, language: str, concepts: Ints | None = None) -> list[list[Word]]:
    """Return the words of each text."""
    terms = find_terms(tokens, language, concepts)
    token = terms.token
    columns = (
        terms.keys[terms.spelling].tolist(),
        [terms.spellings[place] for place in terms.spelling.tolist()],
        terms.is_content.tolist(),
        terms.is_capital.tolist(),
        (tokens.tag[token] == Tag.PROPN).tolist(),
        token.tolist(),
        [tokens.forms[form] for form in tokens.form[token].tolist()],
        tokens.start[token].tolist(),
        tokens.end[token].tolist(),
        [-1] * len(token) if concepts is None else concepts[token].tolist(),
    )
    words = list(map(Word, *columns))
    bounds = token.searchsorted(tokens.token_bounds)
    return [words[start:end] for start, end in pairwise(bounds.tolist())]


def _unshouted(text: str) -> str:
    """A tagger takes any word in capitals for a name, even "OF"."""
    return text.lower() if text.isupper() and len(text.split()) >= SHOUTED_TOKENS else text


def _spellings(text: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(pieces_of, fold(text).split())))


def _typed(words: Iterable[Word]) -> str:
    return " ".join({word.token: word.text for word in words}.values())


def _single_terms(pattern: Pattern) -> list[int]:
    return [term for phrase in pattern if len(phrase) == 1 for term in phrase[0]]
