"""What the queries about concepts answer."""

from typing import NamedTuple

_WORDS_PER_NAME = 3


def concept_name(members: list[str]) -> str:
    return ", ".join(members[:_WORDS_PER_NAME])


class Concept(NamedTuple):
    """Senses that mean the same, as seen from one word."""

    id: str
    members: list[str]
    """Its words, the one that names it first."""
    sense: str
    """The dictionary's id of the word's sense in it."""
    parts_of_speech: list[str]
    """Empty where the dictionary does not say."""
    gloss: str


class SenseToken(NamedTuple):
    """A word or a multiword entry of a text, with the concept chosen for it."""

    start: int
    end: int
    lemma: str
    concept: str
    sense: str
    """The dictionary's id. For WordNet it is the sense key."""
    probability: float


class DictionarySummary(NamedTuple):
    """What loading a dictionary gave."""

    name: str
    words: int
    senses: int
    concepts: int
    largest_concept: int
    """Its number of senses."""
    syntactic: bool
    occurrences: int
    """How many words of the corpus the MRF was trained on."""
    potentials: int
    """How many pairs of concepts have one."""
    objective: float | None
    """The pseudo-log-likelihood per word in the last round of training, if there was any."""
