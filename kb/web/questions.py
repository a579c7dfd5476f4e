"""What each route takes. The names are those of the command's arguments and options."""

from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt, model_validator
from pydantic_core import PydanticCustomError

from kb.search.records import Over
from kb.settings import Measure, Method
from kb.util.batches import storable

MOST_HITS = 1_000
"""Each hit's document is read for its snippet."""

Words = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]
OwnMethod = Annotated[Method | None, Field(description="The base's own, if not given.")]


class Question(BaseModel):
    """A misspelt option is refused, because ignoring it would give a wrong answer."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class WordQuestion(Question):
    word: Words


class TermsQuestion(Question):
    top: PositiveInt | None = None
    """All, if not given."""


class TreeQuestion(Question):
    word: Words | None = None
    """Give only the way to its senses."""
    node: Words | None = None
    """Start at this id, not at the root."""
    depth: PositiveInt = 2


class PairQuestion(Question):
    a: Words
    b: Words
    measure: Measure = Measure.LIN


class PairsQuestion(Question):
    pairs: list[tuple[Words, Words]] = Field(fail_fast=True)
    measure: Measure = Measure.LIN


class SearchQuestion(Question):
    query: Words
    top: Annotated[int, Field(ge=1, le=MOST_HITS)] = 10
    over: Over = Over.WORDS
    """Concepts need a dictionary."""
    method: OwnMethod = None


class TextQuestion(Question):
    text: Words
    id: Words | None = None
    """Comes back with the answer."""


class ReadQuestion(TextQuestion):
    method: OwnMethod = None


class ChainsQuestion(ReadQuestion):
    top: PositiveInt | None = None
    """All, if not given."""
    constant: float | None = None
    """The paper's c, 7 if not given. Higher is tighter."""
    measure: Measure = Measure.LIN
    """What the paper's chainer compares by."""


class SummaryQuestion(ReadQuestion):
    sentences: PositiveInt | None = None
    """3 if no length is given."""
    words: PositiveInt | None = None
    """The length in words instead."""

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if self.sentences and self.words:
            raise PydanticCustomError("two_lengths", "Give `sentences` or `words`, not both")
        return self


class KeyphrasesQuestion(ReadQuestion):
    title: Words = ""
    top: PositiveInt = 10


class SegmentQuestion(ReadQuestion):
    sentence_per_line: bool = False


class SensesQuestion(ReadQuestion):
    sense_order: bool = True
    """Trust the dictionary's order of senses."""
