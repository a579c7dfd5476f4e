"""Texts to sentences of tagged, lemmatised tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from kb.corpus.citations import without_citations
from kb.language.foreign import foreign_stop_words
from kb.language.grammar import DATA, Grammar, grammar_of, stop_words
from kb.language.layout import unwrap
from kb.language.lemma_dictionary import dictionary_of
from kb.language.lemmas import NO_RULES, lemmas_of
from kb.language.sentences import split_sentences
from kb.language.shapes import CACHED_WORDS, Casing, Shape, casings, shape_of, shapes_of
from kb.language.tagger import REACH, STATES, WINDOW, Features, Model
from kb.language.tokenizer import Words, tokenize
from kb.language.tokens import Tag, Tokens
from kb.language.unspaced import TAGGED_LANGUAGES, UNTAGGED
from kb.util.arrays import Bools, Ints, run_sums
from kb.util.numbering import compact, number

_TAG_OF_SHAPE = np.array([UNTAGGED] * 4 + [Tag.NUM, Tag.OTHER] + [Tag.PUNCT] * 4, np.int8)
"""Only words are the tagger's to decide."""
_TECHNICAL = re.compile(r"[A-Z]+(?:-?[0-9]|[&/+#])[A-Z0-9+]*|[A-Z]{2,}-[a-z]")
"""C++, COVID-19, AT&T, TNF-a: nouns in every language, which small treebanks never show."""
_DECISIVE = 500
"""A score that outweighs any context."""


@dataclass(frozen=True)
class Analyzer:
    """The analysis of one language. It is cheap to make, and safe to share between threads."""

    language: str
    tagger: bytes | None = None
    """Weights from `train_tagger`. None means the shipped tagger, if the language has one."""

    @property
    def route(self) -> Literal["tagger", "stop words"]:
        """How nouns are found: by a tagger, or as the words that are not stop words."""
        return "tagger" if self.language in TAGGED_LANGUAGES or _weights(self) else "stop words"

    def analyze(self, texts: Sequence[str], sentence_per_line: bool = False) -> Tokens:
        """Return the tokens of the texts. No text affects the analysis of another.

        Reference lists and citation marks give no tokens.
        """
        texts = list(map(without_citations, texts))
        if not sentence_per_line:
            texts = [unwrap(text, self.language) for text in texts]
        words = tokenize(texts, self.language)
        shape = shapes_of(words.forms).take(words.form)
        sentence_bounds, text_bounds = split_sentences(words, shape, self.language, sentence_per_line)

        kinds = len(Casing)
        casing = casings(shape, sentence_bounds)
        used, word = compact(words.form * kinds + casing, len(words.forms) * kinds)
        lexicon = _lexicon(self)
        entries = lexicon.entries([(words.forms[key // kinds], key % kinds) for key in used.tolist()])
        tag = _TAG_OF_SHAPE.take(shape)
        lettered, bounds = np.flatnonzero(tag == UNTAGGED), sentence_bounds[text_bounds]
        tag[foreign_stop_words(words.forms, words.form, lettered, bounds, self.language)] = Tag.OTHER
        if not self.tagger:
            tag = np.where(tag == UNTAGGED, words.tag, tag)
        tag = np.where(tag == UNTAGGED, lexicon.tag(entries, word, sentence_bounds), tag)
        grammar = grammar_of(self.language)
        if grammar.auxiliaries:
            _restore_verbs(tag, words, shape, sentence_bounds, grammar)
        if grammar.head_last:
            capital = (shape == Shape.CAPITAL) & (casing == Casing.MEANINGFUL)
            tag[_adjectives_ending_names(tag, capital, sentence_bounds)] = Tag.PROPN

        choices = list(chain.from_iterable([entry.lemmas for entry in entries]))
        # A word has a lemma for each tag up to ADJ, and later tags take that last one.
        chosen, choice = compact(word * (Tag.ADJ + 1) + np.minimum(tag, Tag.ADJ), len(choices))
        lemmas, lemma = number([choices[place] for place in chosen.tolist()])
        offset = np.repeat(words.text_starts[:-1].astype(np.int32), np.diff(bounds))
        return Tokens(
            words.forms,
            lemmas,
            words.form,
            lemma.take(choice),
            tag,
            words.start - offset,
            words.end - offset,
            sentence_bounds,
            text_bounds,
        )


def _restore_verbs(tag: Ints, words: Words, shape: Ints, sentence_bounds: Ints, grammar: Grammar) -> None:
    """Find the verb of each English sentence that was tagged without one: "The soil stores carbon."

    It is the first noun that can be conjugated, and that agrees with the noun before it as a verb would.
    """
    auxiliary = np.array([form.lower() in grammar.auxiliaries for form in words.forms], bool)
    verbless = run_sums((tag == Tag.VERB) | auxiliary.take(words.form), sentence_bounds) == 0
    first, last = sentence_bounds[:-1], sentence_bounds[1:] - 1
    listed = dictionary_of(grammar.language).lemma
    for start, stop in np.column_stack([first, last])[verbless & (shape[last] == Shape.STOP)].tolist():
        for place in range(start + 1, stop):
            after_subject = tag[place - 1] <= (Tag.ADJ if place - 1 == start else Tag.PROPN)
            if not after_subject or tag[place] != Tag.NOUN or shape[place] != Shape.LOWER:
                continue
            subject, word = (words.forms[form].lower() for form in words.form[place - 1 : place + 1])
            lemma = listed(word) or word
            stems = lemma, lemma[:-1], lemma + lemma[-1]
            conjugated = any(listed(stem + end) for stem in stems for end in grammar.participles)
            if (listed(subject) or subject).lower() != subject and not subject.endswith(
                ("ed", "ing", "er", "est")
            ):
                agrees = word == lemma
            else:
                has_object = tag[place + 1] in (Tag.NOUN, Tag.PROPN, Tag.ADJ, Tag.DET)
                is_clause = has_object or tag[start] == Tag.DET  # A caption seldom opens with an article.
                agrees = word != lemma and word.endswith("s") and is_clause and tag[place - 1] != Tag.ADJ
            if conjugated and agrees:
                tag[place] = Tag.VERB
                tag[place - 1] = Tag.NOUN if tag[place - 1] == Tag.ADJ else tag[place - 1]
                break


def _adjectives_ending_names(tag: Ints, capital: Bools, sentence_bounds: Ints) -> Ints:
    """Return the adjectives with a capital that end a name: Mr Brown, the Secretary-General."""
    place = np.flatnonzero(capital & (tag == Tag.ADJ))
    last = sentence_bounds[np.searchsorted(sentence_bounds, place, "right")] - 1
    after, further = np.minimum(place + 1, last), np.minimum(place + 2, last)
    in_phrase = (tag[place - 1] <= Tag.PROPN) | (tag[place - 1] == Tag.DET)
    modifies = (after > place) & (tag[after] <= Tag.ADJ)
    in_list = (further > after) & capital[further] & (tag[further] == Tag.ADJ)  # Economic and Social
    return np.compress(in_phrase & ~modifies & ~in_list & ~np.isin(place, sentence_bounds), place)


class _Entry(NamedTuple):
    lemmas: tuple[str, str, str]
    """As a common noun, as a proper noun, and as anything else."""
    scores: bytes
    """The word's summed weights, or on the stop-word route its tag."""


class _Lexicon:
    """A cache of the lemmas and the tagger's scores of each spelling."""

    def __init__(self, language: str, model: Model | None) -> None:
        self._language = language
        self._model = model
        self._rules = model.noun_rules if model else NO_RULES
        self._dictionary = dictionary_of(language)
        self._features = Features(language)
        self._cache: dict[tuple[str, int], _Entry] = {}

    def entries(self, words: list[tuple[str, int]]) -> list[_Entry]:
        """Return the entry of each form with its casing."""
        if len(self._cache) > CACHED_WORDS:
            self._cache = {}  # Other threads keep the old one until they have finished with it.
        cache = self._cache
        if new := [word for word in words if word not in cache]:
            for (form, casing), scores in zip(new, self._scores(new), strict=True):
                lemmas = lemmas_of(form, casing == Casing.NONE, self._dictionary, self._rules)
                cache[form, casing] = _Entry(lemmas, scores.tobytes())
        return [cache[word] for word in words]

    def tag(self, entries: list[_Entry], word: Ints, sentence_bounds: Ints) -> Ints:
        """Return the tag of each token."""
        scores = np.frombuffer(b"".join([entry.scores for entry in entries]), np.int16)
        if self._model is None:
            return scores.astype(np.int8).take(word)
        return self._model.tag(scores.reshape(-1, WINDOW, len(STATES)), word, sentence_bounds)

    def _scores(self, words: list[tuple[str, int]]) -> Ints:
        if self._model is None:
            return np.array([self._guess(form, casing) for form, casing in words], np.int16)
        scores = self._model.word_scores(self._features.of(words))
        technical = [place for place, (form, _) in enumerate(words) if _TECHNICAL.fullmatch(form)]
        scores[technical, REACH, : Tag.PROPN + 1] += _DECISIVE
        alphabetic = [place for place, (form, _) in enumerate(words) if form.isalpha()]
        scores[alphabetic, REACH, STATES.index("PUNCT")] -= _DECISIVE
        return scores

    def _guess(self, form: str, casing: int) -> Tag:
        """Return a word's tag where there is no tagger: any word but a stop word is a noun."""
        stops = stop_words(self._language)
        if form.lower() in stops or (self._dictionary.lemma(form) or "").lower() in stops:
            return Tag.OTHER
        named = casing == Casing.MEANINGFUL and shape_of(form) in (Shape.CAPITAL, Shape.UPPER)
        return Tag.PROPN if named else Tag.NOUN


@lru_cache(maxsize=8)
def _lexicon(analyzer: Analyzer) -> _Lexicon:
    weights = _weights(analyzer)
    return _Lexicon(analyzer.language, Model.from_bytes(weights) if weights else None)


def _weights(analyzer: Analyzer) -> bytes | None:
    shipped = DATA / f"{analyzer.language}.tagger"
    return analyzer.tagger or (shipped.read_bytes() if shipped.is_file() else None)
