"""Choose the acronyms that mean one thing throughout a corpus."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from kb.language.grammar import grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.terms.abbreviations import Definition, find_definitions
from kb.terms.initials import letters_of
from kb.terms.usage import Usage

_AGREEMENT = 0.85
"""The share of an acronym's definitions that must agree."""
_SHORTEST_STEM = 4
_SAME_STEM = 0.75
"""Words that share more of the shorter are one, as "transcriptase" and "transcription" are."""
_OTHER_CASE = 0.1
"""An acronym with more of its occurrences in another case is also a word or a name: SAMOA, Samoa."""
_PRIOR_DISPUTES = {2: 0.2, 3: 0.02, 4: 0.02}
"""By length, the chance that two definitions of an acronym differ, where a corpus shows nothing of it."""


class Acronym(NamedTuple):
    """An acronym with one meaning."""

    noun: int
    """Its lemma in the word list."""
    long_forms: list[tuple[int, ...]]
    """The ways in which it is spelled out, as forms of the word list."""


class _Meaning(NamedTuple):
    """What an acronym is most often defined as, and how many texts agree and differ."""

    long_forms: list[tuple[int, ...]]
    words: tuple[str, ...]
    letters: str
    agreeing: int
    differing: int

    @property
    def length(self) -> int:
        return min(len(self.letters), max(_PRIOR_DISPUTES))


def find_acronyms(usage: Usage, language: str, respellings: Mapping[str, str], minimum: int) -> list[Acronym]:
    """Return the acronyms that can safely be one unit with their long forms.

    Such an acronym is no ordinary word, and its definitions agree. Texts that use it without one may mean
    something else, so d defining texts vouch for d² / p texts, where p is the share of this corpus's
    acronyms of that length, among those defined twice, that have several meanings.
    """
    wordlist = usage.wordlist
    meanings = {noun: _meaning(own, wordlist.forms, respellings) for noun, own in _gather(usage).items()}
    place = np.full(len(wordlist.lemmas), -1, np.int32)
    place[list(meanings)] = np.arange(len(meanings))
    acronym = place[wordlist.noun]
    using = np.diff(usage.texts(acronym, len(meanings)).indptr).tolist()
    written = defaultdict(list)
    for form in np.flatnonzero(acronym >= 0).tolist():
        written[int(wordlist.noun[form])].append(form)

    twice = Counter(each.length for each in meanings.values() if each.agreeing + each.differing > 1)
    disputed = Counter(each.length for each in meanings.values() if each.differing)
    risk = {
        length: (disputed[length] + prior) / (twice[length] + 1) for length, prior in _PRIOR_DISPUTES.items()
    }
    defined = {(each.words, each.letters) for each in meanings.values()}
    return [
        Acronym(noun, meaning.long_forms)
        for (noun, meaning), texts in zip(meanings.items(), using, strict=True)
        if meaning.agreeing >= _AGREEMENT * (meaning.agreeing + meaning.differing)
        and meaning.agreeing**2 >= texts * risk[meaning.length]
        and usage.frequency[written[noun]].sum() + meaning.agreeing >= minimum
        and (meaning.words, meaning.letters[:-1]) not in defined  # PDGFR is more than what PDGF stands for.
        and not wordlist.idle[written[noun][0]]
        and not _is_word(meaning.letters, written[noun], usage, language)
    ]


def _gather(usage: Usage) -> dict[int, list[Definition]]:
    """Return the definitions of each lemma, in the numbers of the whole corpus."""
    defined, texts = defaultdict(list), 0
    for tokens, counted, forms in zip(usage.shards, usage.counted, usage.wordlist.shard_forms, strict=True):
        for text, acronym, words, content in find_definitions(tokens, counted):
            definition = Definition(texts + text, forms[acronym], tuple(forms[list(words)].tolist()), content)
            defined[int(usage.wordlist.noun[definition.acronym])].append(definition)
        texts += len(tokens.text_bounds) - 1
    return defined


def _meaning(definitions: list[Definition], forms: list[str], respellings: Mapping[str, str]) -> _Meaning:
    """A long form that is close to the commonest, but not alike, neither agrees nor differs."""
    by_words = defaultdict(list)
    for definition in definitions:
        words = " ".join(definition.content).replace("-", " ").split()
        by_words[tuple([respellings.get(word, word) for word in words])].append(definition)
    main = min(by_words, key=lambda words: (-len(by_words[words]), words))
    agreeing = [each for words, own in by_words.items() if _alike(main, words) for each in own]
    differing = [each for words, own in by_words.items() if not _close(main, words) for each in own]
    return _Meaning(
        list(dict.fromkeys(each.words for each in agreeing)),
        main,
        min(letters_of(forms[each.acronym]) for each in agreeing),
        len({each.text for each in agreeing}),
        len({each.text for each in differing}),
    )


def _alike(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Return whether two long forms differ only in their spaces, or in the endings of their words."""
    if "".join(first).removesuffix("s") == "".join(second).removesuffix("s"):
        return True
    return len(first) == len(second) and all(map(_same_stem, first, second))


def _close(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Return whether two long forms begin alike and share most of their words."""
    shared = sum(any(_same_stem(word, other) for other in second) for word in first)
    return _alike(first, second) or (
        _same_stem(first[0], second[0]) and 2 * shared > min(len(first), len(second))
    )


def _same_stem(first: str, second: str) -> bool:
    shared = len(commonprefix([first, second]))  # noqa: RUF071
    return first == second or (
        shared >= _SHORTEST_STEM and shared > _SAME_STEM * min(len(first), len(second))
    )


def _is_word(letters: str, written: list[int], usage: Usage, language: str) -> bool:
    """Return whether an acronym, in any case, is a word of the language or of the corpus: WHO, AIDS, CAT."""
    forms, listed = [usage.wordlist.forms[form] for form in written], dictionary_of(language).entries
    frequency = usage.frequency[written]
    if frequency[[letters_of(form) != letters for form in forms]].sum() > _OTHER_CASE * frequency.sum():
        return True
    words = [form.lower() for form in forms]
    if grammar_of(language).capital_nouns:
        words += [form.capitalize() for form in forms if not listed.get(form, "").isupper()]
    return any(word in listed and not letters_of(listed[word]) for word in words)
