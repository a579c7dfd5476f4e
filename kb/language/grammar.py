"""The little that `kb` is told about a language: its closed word classes and its word order."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from kb.language.folding import fold

DATA = files("kb.language") / "data"
UNSPACED = frozenset({"zh", "ja", "th", "lo", "km", "my"})
"""Languages that are written without spaces between words."""
_SPACE_IN_UNSPACED = re.compile(r" (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) ")


@dataclass(frozen=True, eq=False)
class Grammar:
    """Every field has a default that suits a language of which nothing is known."""

    language: str
    head_last: bool = False
    """Whether adjectives always come before their noun."""
    agreement: bool = True
    """Whether adjectives change with their noun."""
    capital_nouns: bool = False
    closed_compounds: bool = False
    """Whether compounds are written as one word, which inflects as its last part does."""
    ordinal_dot: bool = False
    """Whether "3." is an ordinal number."""
    probes: frozenset[str] = frozenset()
    """Changes of ending. Which of them turn a word into another word hints at its part of speech."""
    participles: frozenset[str] = frozenset()
    """The endings of verbs that work as adjectives."""
    irregular: frozenset[str] = frozenset()
    """Past forms of verbs, which the dictionary may list only as words of their own: rose, fell."""
    auxiliaries: frozenset[str] = frozenset()
    """Given where verbs are spelled like nouns, so that a sentence with no verb is searched for one."""
    name_endings: frozenset[str] = frozenset()
    """Changes of ending that take a name from another case to the nominative."""
    elisions: frozenset[str] = frozenset()
    """Words that an apostrophe joins to the next one: l'économie."""
    clitics: frozenset[str] = frozenset()
    """Words that are written onto the end of another: bank's."""
    abbreviations: frozenset[str] = frozenset()
    """Words whose full stop does not end a sentence."""
    links: frozenset[str] = frozenset()
    """The prepositions that make compounds. When none are listed, any preposition does."""
    conjunctions: frozenset[str] = frozenset()
    """Those that stand inside names: Trinidad and Tobago."""
    particles: frozenset[str] = frozenset()
    """Words in lower case that begin a surname: de Niro."""
    labels: frozenset[str] = frozenset()
    """Nouns that refer to a numbered part of a document: Figure 5C."""
    partitives: frozenset[str] = frozenset()
    """Nouns that only measure what a preposition links them to: part of the world."""
    titles: frozenset[str] = frozenset()
    dates: frozenset[str] = frozenset()
    """Those with a capital are dates only with it: March."""
    vague: frozenset[str] = frozenset()
    """Nouns that work as pronouns or quantifiers."""
    modifiers: frozenset[str] = frozenset()
    """Adjectives that go with any noun, and so make no compound."""

    @cached_property
    def _empty(self) -> frozenset[str]:
        shortened = {f"{word}." for word in self.titles | self.dates | self.vague | self.abbreviations}
        return self.titles | self.dates | self.vague | self.clitics | shortened

    def is_empty(self, name: str) -> bool:
        """Return whether a noun says nothing of any topic: a title, a date, a quantity or a letter.

        >>> [grammar_of("en").is_empty(name) for name in ("Mr.", "Year", "March", "march", "29-year-old")]
        [True, True, True, False, True]
        """
        if name[0].isdigit():
            return not self.dates.isdisjoint(name.split("-")[1:])
        letter = len(name.rstrip(".")) == 1 and name.lower() != name.upper()
        shortened = name[0].islower() and name[-1] == "."
        return letter or shortened or name in self._empty or name.lower() in self._empty

    def respace(self, words: str) -> str:
        """Return words that were joined by spaces as the language writes them.

        >>> grammar_of("fr").respace("taux d' intérêt"), grammar_of("zh").respace("中央 银行")
        ("taux d'intérêt", '中央银行')
        """
        if self.language in UNSPACED:
            return _SPACE_IN_UNSPACED.sub("", words)
        return words.replace("' ", "'").replace(" '", "'").replace(" ,", ",")


@cache
def grammar_of(language: str) -> Grammar:
    """Return what is known of a language, which may be nothing."""
    entry = tomllib.loads((DATA / "grammars.toml").read_text(encoding="utf-8")).get(language, {})
    fields: dict[str, Any] = {
        name: frozenset(value.split()) if isinstance(value, str) else value for name, value in entry.items()
    }
    return Grammar(language, **fields)


@cache
def stop_words(language: str) -> frozenset[str]:
    """Return the folded stop words of a language, or none if it has no list."""
    import stopwordsiso

    return frozenset(map(fold, stopwordsiso.stopwords(language)))
