"""A corpus's nominal units, and the corpus rewritten over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from kb.language.folding import fold
from kb.util.arrays import Bools, Floats, Ints

FormKind = Literal["inflection", "spelling", "acronym", "merged"]


class Form(NamedTuple):
    """One way in which a unit is written."""

    text: str
    frequency: int
    kind: FormKind = "inflection"


def with_name(name: str, forms: list[Form]) -> list[Form]:
    """Return a unit's forms, with its name if that was never seen as it stands."""
    return forms if any(fold(form.text) == fold(name) for form in forms) else [*forms, Form(name, 0)]


@dataclass(frozen=True)
class Vocabulary:
    """Words are numbered: first the nominal units, the most frequent first, then the context words.

    The folded name and forms of a unit belong to no other unit.
    """

    names: list[str]
    forms: list[list[Form]]
    """For each unit, the forms it was seen in, the most frequent first."""
    frequency: Ints
    """For each unit, how often it occurs."""
    is_name: Bools
    """For each unit, whether it is a proper name."""
    keyness: Floats
    """For each unit, how many times more the corpus uses its words than general language does."""
    contexts: list[str]
    """The lemmas of the other content words: verbs, adjectives, and nouns that are not units."""
    homographs: Mapping[int, list[str]] = field(default_factory=dict)
    """For some units, the spellings that differ from theirs only in case, and mean something else: CA, Ca."""


@dataclass(frozen=True)
class Stream:
    """The content words of a corpus, with a multiword unit as one word.

    A repeated sentence stands once, and the texts are in an order that follows from their content,
    so neither duplicates nor the order of the input affect what is learned.
    """

    word: Ints
    """For each occurrence, the word's number in the vocabulary."""
    position: Ints
    """For each occurrence, how many words of any kind precede it in its text."""
    sentence_bounds: Ints
    """Sentence i is occurrences `sentence_bounds[i]` to `sentence_bounds[i + 1]`."""
    sentence_spans: Ints
    """For each sentence, its start and end in the code points of its text."""
    text_bounds: Ints
    """Text i is sentences `text_bounds[i]` to `text_bounds[i + 1]`."""
    text_length: Ints
    """For each text, its number of words of any kind."""
    text_source: Ints
    """For each text, its place in the input."""
    size: Ints
    """For each occurrence, its number of tokens."""
    input_sentences: Ints
    """The input's sentences in its own order, repeats included, each as its number in the stream, ..."""
    input_bounds: Ints
    """... of which input text i has `input_bounds[i]` to `input_bounds[i + 1]`."""
