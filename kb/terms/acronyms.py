"""Find the acronyms that a corpus defines, "polymerase chain reaction (PCR)", and that mean one thing in it.

After Schwartz and Hearst (2003), an acronym's letters must occur in its long form in order, the first at the
very start. Unlike there, every content word must give its initial, so a long form has no stray words.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from kb.language.grammar import grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.language.shapes import CACHED_WORDS
from kb.language.tokens import Tag, Tokens
from kb.terms.corpus import Corpus
from kb.util.arrays import Bools

_LONGEST_ACRONYM = 10
_LONGEST_LONG_FORM = 12
"""In tokens."""
_OPENING, _CLOSING, _PAUSES = frozenset("([（"), frozenset(")]）"), frozenset(",;")
_INNER_MARKS = frozenset(",&")
_FUNCTION_TAGS = frozenset({Tag.ADP, Tag.DET, Tag.PUNCT, Tag.OTHER})
_PIECE = re.compile(r"[^\W_]+")
_LETTERS_FOR_A_GAP = 4
"""From this many initials on, one word may give none: human immunodeficiency virus type 1, HIV-1."""
_AGREEMENT = 0.85
"""The share of an acronym's definitions that must agree."""
_SHORTEST_STEM = 4
_SAME_STEM = 0.75
"""Words that share more of the shorter are one, as "transcriptase" and "transcription" are."""
_OTHER_CASE = 0.1
"""An acronym with more of its occurrences in another case is also a word or a name: SAMOA, Samoa."""
_PRIOR_DISPUTES = {2: 0.2, 3: 0.02, 4: 0.02}
"""By length, the chance that two definitions of an acronym differ, where a corpus shows nothing of it."""


class Definition(NamedTuple):
    """One place where a text spells out an acronym. Words are numbered as forms."""

    text: int
    acronym: int
    words: tuple[int, ...]
    content: tuple[str, ...]
    """Those words without the function words, in lower case."""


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


def find_acronyms(corpus: Corpus, respellings: Mapping[str, str]) -> dict[int, list[tuple[int, ...]]]:
    """Return the lemmas of the acronyms that can be one unit with their long forms, and those long forms.

    Such an acronym is no ordinary word, and its definitions agree. A text that uses it without a definition
    may mean something else. So d agreeing definitions are trusted for at most d² / p texts, where p is the
    share of ambiguous acronyms among those of its length that the corpus defines twice.
    """
    wordlist, definitions = corpus.wordlist, defaultdict(list)
    for tokens, counted, forms, first_text, _ in corpus:
        for text, form, words, content in find_definitions(tokens, counted):
            renumbered = Definition(
                first_text + text, forms[form], tuple(forms[list(words)].tolist()), content
            )
            definitions[int(wordlist.noun[forms[form]])].append(renumbered)
    meanings = {noun: _meaning(own, wordlist.forms, respellings) for noun, own in definitions.items()}
    text_counts = np.diff(corpus.texts(wordlist.noun, list(meanings)).indptr).tolist()
    written = defaultdict(list)
    for form in np.flatnonzero(np.isin(wordlist.noun, list(meanings))).tolist():
        written[int(wordlist.noun[form])].append(form)

    twice = Counter(each.length for each in meanings.values() if each.agreeing + each.differing > 1)
    disputed = Counter(each.length for each in meanings.values() if each.differing)
    risk = {
        length: (disputed[length] + prior) / (twice[length] + 1) for length, prior in _PRIOR_DISPUTES.items()
    }
    defined = {(each.words, each.letters) for each in meanings.values()}
    return {
        noun: meaning.long_forms
        for (noun, meaning), texts in zip(meanings.items(), text_counts, strict=True)
        if meaning.agreeing >= _AGREEMENT * (meaning.agreeing + meaning.differing)
        and meaning.agreeing**2 >= texts * risk[meaning.length]
        and corpus.frequency[written[noun]].sum() + meaning.agreeing >= corpus.minimum
        and (meaning.words, meaning.letters[:-1]) not in defined  # PDGFR is more than what PDGF stands for.
        and not wordlist.excluded[written[noun][0]]
        and not _is_word(meaning.letters, written[noun], corpus)
    }


def find_definitions(tokens: Tokens, counted: Bools) -> Iterator[Definition]:
    """Yield the definitions in the counted sentences of a shard."""
    bracket = np.flatnonzero(tokens.written_as(_OPENING))
    beside = tokens.form.take(np.column_stack([bracket - 1, bracket + 1]), mode="clip")
    acronyms = [form for form in np.unique(beside).tolist() if letters_of(tokens.forms[form])]
    bracket = bracket[np.isin(beside, acronyms).any(axis=1)]
    sentence = tokens.sentence_bounds.searchsorted(bracket, "right") - 1
    text = tokens.text_bounds.searchsorted(sentence, "right") - 1
    bounds = tokens.sentence_bounds[sentence], tokens.sentence_bounds[sentence + 1]
    for place, first, end, source in np.column_stack([bracket, *bounds, text])[counted[sentence]].tolist():
        if place == first or place + 2 >= end:
            continue
        near = slice(max(first, place - _LONGEST_LONG_FORM), min(end, place + _LONGEST_LONG_FORM + 2))
        forms, tags = tokens.form[near].tolist(), tokens.tag[near].tolist()
        words = [tokens.forms[form] for form in forms]
        for acronym, runs in _candidates(words, place - near.start):
            scores = [_score(words[acronym], words[run], tags[run]) for run in runs]
            if any(scores):
                best = runs[scores.index(max(scores))]
                optional = zip(words[best], _optional(words[best], tags[best]), strict=True)
                content = tuple(_plain(word) for word, skipped in optional if not skipped)
                yield Definition(source, forms[acronym], tuple(forms[best]), content)


def _candidates(words: list[str], bracket: int) -> Iterator[tuple[int, list[slice]]]:
    """Yield an acronym in or before a bracket, with its possible long forms, the shortest first."""
    before, inside = words[bracket - 1], words[bracket + 1]
    if letters_of(inside) and words[bracket + 2] in _CLOSING | _PAUSES:
        starts = [at for at in reversed(range(bracket)) if _plain(words[at][0]) == _plain(inside[0])]
        yield bracket + 1, [slice(start, bracket) for start in starts]
    if letters_of(before) and _plain(before[0]) == _plain(inside[0]):
        ends = [at for at in range(bracket + 2, len(words)) if words[at] in _CLOSING]
        yield bracket - 1, [slice(bracket + 1, end) for end in ends[:1]]


def _optional(words: Sequence[str], tags: list[int]) -> tuple[bool, ...]:
    """Return which words need give no letter. The A of "protein kinase A" is often tagged as an article."""
    pairs = enumerate(zip(words, tags, strict=True))
    return tuple(tag in _FUNCTION_TAGS and not (place and word.isupper()) for place, (word, tag) in pairs)


def _score(acronym: str, words: list[str], tags: list[int]) -> int:
    """Return how well a run of words spells out an acronym, or 0 if it is no name for a thing."""
    letters, optional = letters_of(acronym), _optional(words, tags)
    if optional[0] or optional[-1] or min(tags) > Tag.ADJ:
        return 0
    if sum(map(len, words)) < 2 * len(letters) or letters in map(letters_of, words):
        return 0
    if any(tag == Tag.PUNCT and word not in _INNER_MARKS for word, tag in zip(words, tags, strict=True)):
        return 0
    return initials(letters, tuple(words), optional)


@lru_cache(CACHED_WORDS)
def _plain(word: str) -> str:
    """Return a word in lower case and without accents, which acronyms often drop."""
    return "".join(c for c in unicodedata.normalize("NFD", word.lower()) if not unicodedata.combining(c))


@lru_cache(CACHED_WORDS)
def letters_of(form: str) -> str:
    """Return the letters and digits that an acronym stands for, or "" if the form looks like none.

    >>> [letters_of(form) for form in ("PCR", "mRNAs", "IL-2", "U.N.", "Paris", "CD4+", "A")]
    ['pcr', 'mrna', 'il2', 'un', '', '', '']
    """
    if form[1:].islower() or len(form) > _LONGEST_ACRONYM or form[-1] in "+#":
        return ""
    capitals = sum(map(str.isupper, form))
    if capitals < 2 or 2 * capitals < sum(map(str.islower, form)):
        return ""
    return "".join(_PIECE.findall(_plain(form.removesuffix("s"))))


@lru_cache(CACHED_WORDS)
def initials(letters: str, words: tuple[str, ...], optional: tuple[bool, ...]) -> int:
    """Return how many of the letters can begin a word or a part of one, or 0 if the words do not fit.

    >>> initials("ezb", ("Europäische", "Zentralbank"), (False, False))
    2
    >>> initials("il2", ("interleukin-4",), (False,))
    0
    """
    pieces = [_PIECE.findall(_plain(word)) for word in words]
    numbers = [piece for word in pieces for piece in word if piece.isdigit()]
    if not pieces[0] or not pieces[-1] or not all(number in letters for number in numbers):
        return 0
    # Each state is the letters used and the content words left out, with the most initials that reach it.
    states = {(0, 0): 0}
    for place, (word, free) in enumerate(zip(pieces, optional, strict=True)):
        reached: dict[tuple[int, int], int] = {}
        for (used, gaps), score in states.items():
            moves = [
                ((used + size, gaps), score + gain) for size, gain in _uses(letters[used:], word).items()
            ]
            if 0 < place < len(words) - 1:
                moves.append(((used, gaps + (not free)), score))
            for state, total in moves:
                reached[state] = max(total, reached.get(state, 0))
        states = reached
    with_gap = states.get((len(letters), 1), 0)
    best = max(states.get((len(letters), 0), 0), with_gap if with_gap >= _LETTERS_FOR_A_GAP else 0)
    return 0 if best < len(letters) == 2 else best  # Gérard Larcher (LR) is a member of that party.


def _uses(letters: str, pieces: list[str]) -> dict[int, int]:
    """Return each number of leading letters that one word can give, with the most initials among them."""
    if not pieces or not letters.startswith(pieces[0][0]):
        return {}
    best = {1: 1}
    for number, piece in enumerate(pieces):
        for place, letter in list(enumerate(piece))[number == 0 :]:
            for size, gain in list(best.items()):
                if letters[size : size + 1] == letter:
                    best[size + 1] = max(gain + (place == 0), best.get(size + 1, 0))
    return best


def _meaning(definitions: list[Definition], forms: list[str], respellings: Mapping[str, str]) -> _Meaning:
    """Return the commonest long form. One that is close to it, but not alike, neither agrees nor differs."""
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


def _is_word(letters: str, written: list[int], corpus: Corpus) -> bool:
    """Return whether an acronym, in any case, is a word of the language or of the corpus: WHO, AIDS, CAT."""
    forms, listed = [corpus.wordlist.forms[form] for form in written], dictionary_of(corpus.language).entries
    frequency = corpus.frequency[written]
    if frequency[[letters_of(form) != letters for form in forms]].sum() > _OTHER_CASE * frequency.sum():
        return True
    words = [form.lower() for form in forms]
    if grammar_of(corpus.language).capital_nouns:
        words += [form.capitalize() for form in forms if not listed.get(form, "").isupper()]
    return any(word in listed and not letters_of(listed[word]) for word in words)
