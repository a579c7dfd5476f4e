"""The lemma of a word, given its part of speech.

The dictionary has one lemma for a form, often the verb's. A treebank says which of its changes of
ending are right for nouns, so that "meeting" stays whole and "meetings" loses only its plural.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from kb.language.lemma_dictionary import Dictionary, edit
from kb.language.shapes import Shape, shape_of

_SHORTEST_STEM = 3
_RIGHT_PER_WRONG = 2
_EXCEPTION_EVIDENCE = 3
"""Treebanks have slips too, and their lemmas mend typing errors, which ours must not."""


class NounRules(NamedTuple):
    """How to mend the dictionary's lemmas for nouns."""

    edits: dict[str, bool]
    """For each change of ending, whether it is right for a noun. One that is not listed is."""
    plural: str
    """The commonest change that is right."""
    exceptions: dict[str, str]

    def lemma(self, word: str, proposed: str, dictionary: Dictionary) -> str:
        """Return the lemma of a folded noun, given the dictionary's."""
        if word in self.exceptions:
            return self.exceptions[word]
        opened = len(proposed) > len(word) + 1  # The dictionary spells out abbreviations.
        if word == proposed or (self.edits.get(edit(word, proposed), True) and not opened):
            return proposed
        ending, _, replacement = self.plural.partition(">")
        stem = word.removesuffix(ending)
        regular = (
            word.endswith(ending) and len(stem) >= _SHORTEST_STEM and dictionary.lemma(stem + replacement)
        )
        return stem + replacement if regular else word


NO_RULES = NounRules({}, ">", {})


def lemmas_of(form: str, caseless: bool, dictionary: Dictionary, rules: NounRules) -> tuple[str, str, str]:
    """Return a word's folded lemma as a common noun, as a proper noun, and as anything else."""
    word, shape = form.lower(), shape_of(form)
    if shape > Shape.UNCASED or (shape == Shape.UPPER and not caseless):
        return word, word, word
    if form[-1] == "s" and len(form) > 2 and form[:-1].isupper():  # DVDs
        return word[:-1], word[:-1], word[:-1]
    head, tail = "", word if caseless else form
    listed = dictionary.lemma(tail)
    if listed is None and "-" in tail:
        head, hyphen, tail = tail.rpartition("-")
        head, listed = (head + hyphen).lower(), dictionary.lemma(tail)
    if listed is None or (listed.lower() == word and word not in rules.exceptions):
        return word, word, word
    noun = head + rules.lemma(tail.lower(), listed.lower(), dictionary)
    return noun, noun if listed[0].isupper() else word, head + listed.lower()


def learn_noun_rules(words: Iterable[tuple[str, str, bool]], dictionary: Dictionary) -> NounRules:
    """Return the rules that fit a treebank's words: forms, folded lemmas and whether they are nouns."""
    nouns = defaultdict[str, Counter[str]](Counter)
    proposed = {}
    for form, lemma, is_noun in words:
        if listed := dictionary.lemma(form):
            proposed[form.lower()] = listed.lower()
            if is_noun:
                nouns[form.lower()][lemma] += 1
    gold = {word: lemmas.most_common(1)[0] for word, lemmas in sorted(nouns.items())}
    right, wrong = Counter[str](), Counter[str]()
    for word, lemma in sorted(proposed.items()):
        if word != lemma:
            change = edit(word, lemma)
            right[change] += word in gold and gold[word][0] == lemma
            wrong[change] += word in gold and gold[word][0] != lemma
    plural = max(right, key=right.__getitem__, default=">")
    rules = NounRules(
        {change: right[change] > _RIGHT_PER_WRONG * wrong[change] for change in right}, plural, {}
    )
    exceptions = {
        word: lemma
        for word, (lemma, times) in gold.items()
        if times >= _EXCEPTION_EVIDENCE
        and lemma != rules.lemma(word, proposed[word], dictionary)
        and lemma[:2] == word[:2]
        and len(lemma) <= len(word)
        and dictionary.lemma(lemma)
    }
    return rules._replace(exceptions=exceptions)
