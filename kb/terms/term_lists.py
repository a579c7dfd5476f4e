"""The user's stop terms and must-have terms, in the words of a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kb.language.grammar import grammar_of
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokenizer import tokenize
from kb.terms.corpus import Corpus
from kb.terms.spans import PhraseMatcher
from kb.util.arrays import Ints
from kb.util.numbering import hash_words


@dataclass(frozen=True)
class TermList:
    """Some terms, each standing for all its inflections."""

    nouns: Ints
    """The lemmas of the one-word terms."""
    compounds: PhraseMatcher
    typed: list[str]
    """Each noun and then each compound, as the user wrote it, folded."""


@lru_cache(maxsize=32)
def split_terms(terms: tuple[str, ...], language: str) -> dict[str, list[str]]:
    """Return each term that has any words, folded, with those words.

    >>> split_terms(("Taux d’intérêt", " "), "fr")
    {"taux d'intérêt": ['taux', "d'", 'intérêt']}
    """
    words = tokenize(terms, language)
    parts = np.split(words.form, np.searchsorted(words.start, words.text_starts[1:-1]))
    phrases = sorted([words.forms[form].lower() for form in part] for part in parts if len(part))
    return {grammar_of(language).respace(" ".join(phrase)): phrase for phrase in phrases}


def resolve(terms: Sequence[str], corpus: Corpus) -> TermList:
    """Return the terms as the corpus knows them. A word that it lacks stands for its lemma."""
    wordlist, language = corpus.wordlist, corpus.language
    phrases = split_terms(tuple(terms), language)
    wanted = {word for phrase in phrases.values() for word in phrase}
    listed = {word: (dictionary_of(language).lemma(word) or word).lower() for word in wanted}
    wanted.update(listed.values())
    forms = enumerate(map(str.lower, wordlist.forms if wanted else ()))
    form_of = {word: form for form, word in forms if word in wanted}
    lemma_of = {word: lemma for lemma, word in enumerate(wordlist.lemmas if wanted else ()) if word in wanted}
    lemma_of |= {word: int(wordlist.noun[form]) for word, form in form_of.items()}
    lemma_of = {word: lemma_of[lemma] for word, lemma in listed.items() if lemma in lemma_of} | lemma_of
    hash_of = dict(zip(wanted, hash_words(wanted), strict=True))
    hash_of |= {word: hash_words([wordlist.lemmas[lemma]])[0] for word, lemma in lemma_of.items()}
    hash_of |= {word: wordlist.hashes[form] for word, form in form_of.items()}

    short = [term for term, words in phrases.items() if len(words) == 1 and term in lemma_of]
    long = [term for term, words in phrases.items() if len(words) > 1]
    hashes = [np.array([hash_of[word] for word in phrases[term]], np.uint64) for term in long]
    nouns = np.array([lemma_of[term] for term in short], np.intp)
    return TermList(nouns, PhraseMatcher(hashes), short + long)
