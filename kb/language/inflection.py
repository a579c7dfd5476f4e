"""The dictionary form of a name or a compound that a corpus may only have in other cases."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from kb.language.lemma_dictionary import dictionary_of
from kb.language.shapes import CACHED_WORDS

GERMAN_ARTICLES = {
    "m": frozenset({"der", "den", "dem", "des", "ein", "einen", "einem", "im", "zum"}),
    "f": frozenset({"die", "der", "eine", "einer", "zur"}),
    "n": frozenset({"das", "dem", "des", "ein", "einem", "im", "zum", "ins"}),
}
"""The articles that a singular noun of each gender takes."""
_STRONG_ENDING = {"m": "er", "f": "e", "n": "es", "plural": "e"}
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_PARTS_OF_A_NAME = frozenset({"Name", "Surn", "Patr"})


def german_nominative(text: str, genders: Mapping[str, str]) -> str:
    """Return adjectives and their noun as they stand without an article. `genders` is by folded lemma.

    >>> german_nominative("Zweiten Weltkriegs", {"weltkrieg": "m"})
    'Zweiter Weltkrieg'
    """
    listed, words = dictionary_of("de").lemma, text.split()

    def is_adjective(word: str) -> bool:
        dative = _ADJECTIVE_ENDING.sub("em", word.lower())
        return dative.endswith("em") and (
            (listed(dative) or "").islower() or dative.endswith(("ischem", "lichem"))
        )

    head = next((place for place, word in enumerate(words) if not (word.islower() or is_adjective(word))), 0)
    if not head or not all(_ADJECTIVE_ENDING.search(word) for word in words[:head]):
        return text
    noun, lemma = words[head], listed(words[head]) or words[head]
    gender = genders.get(lemma.lower(), "f")
    may_be_dative = noun.endswith("n") and gender != "f" and text[0].islower()
    if noun in (lemma + "s", lemma + "es") or may_be_dative:
        noun = lemma
    elif noun != lemma or (noun.endswith(("el", "er")) and words[0].endswith("e")):  # Finanzielle Mittel.
        gender = "plural"
    ending = _STRONG_ENDING[gender]
    adjectives = [_ADJECTIVE_ENDING.sub(ending, word) for word in words[:head]]
    return " ".join([*adjectives, noun, *words[head + 1 :]])


def russian_nominative(text: str, is_name: bool) -> str:
    """Return a phrase, in lower case, with its head noun and all that agrees with it in the nominative.

    >>> russian_nominative("Киотского протокола", True), russian_nominative("прав человека", False)
    ('киотский протокол', 'права человека')
    """
    words = text.lower().split()
    head = next((place for place, word in enumerate(words[:-1]) if not _is_adjective(word)), len(words) - 1)
    readings = [
        (noun, [_agreeing(word, noun) for word in words[:head]])
        for noun in _parses(words[head])
        if "NOUN" in noun.tag
    ]
    readings = [(noun, adjectives) for noun, adjectives in readings if all(adjectives)]
    person = is_name and bool(readings) and bool(_PARTS_OF_A_NAME & readings[0][0].tag.grammemes)
    if person and (
        whole := [each for each in readings if all(_agreeing(word, each[0]) for word in words[head:])]
    ):
        readings, end = whole, len(words)
    else:
        end = head + 1
    # A guessed reading of a lone name is not to be trusted, and a singular is likelier than a plural.
    if not readings or (len(words) == 1 and not readings[0][0].is_known):
        return text.lower()
    if readings[0][0].tag.case == "nomn" or any(
        {"nomn", "sing"} <= noun.tag.grammemes for noun, _ in readings
    ):
        return text.lower()
    noun, adjectives = readings[0]
    for place, parse in enumerate(
        [*adjectives, noun, *(_agreeing(word, noun) for word in words[head + 1 : end])]
    ):
        if nominative := parse.inflect({"nomn"}):
            words[place] = nominative.word if "ё" in text else nominative.word.replace("ё", "е")
    return " ".join(words)


def _is_adjective(word: str) -> bool:
    return any(parse.tag.POS in ("ADJF", "PRTF") for parse in _parses(word)[:3])


def _agreeing(word: str, noun: Any) -> Any:
    """Return the reading of a word that has a noun's case, number and gender, or None."""
    for parse in _parses(word):
        same_gender = noun.tag.number == "plur" or parse.tag.gender == noun.tag.gender
        if (parse.tag.case, parse.tag.number) == (noun.tag.case, noun.tag.number) and same_gender:
            return parse
    return None


@lru_cache(CACHED_WORDS)
def _parses(word: str) -> list[Any]:
    return list(_morphology().parse(word))


@cache
def _morphology() -> Any:
    from pymorphy3 import MorphAnalyzer  # type: ignore[import-untyped]

    return MorphAnalyzer()
