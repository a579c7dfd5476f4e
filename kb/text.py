"""A text that has been read through a base."""

from functools import cache

import numpy as np

from kb.chains.chainer import chain_mentions, choose_senses
from kb.chains.greedy import chain_by_paper
from kb.chains.keyphrases import find_keyphrases
from kb.chains.reading import UNKNOWN, Reading
from kb.chains.records import Assignment, Chain, Keyphrase, Segment, Sentence
from kb.chains.scoring import rank_chains
from kb.chains.segmentation import find_segments
from kb.chains.summary import score_sentences, summarize
from kb.errors import InputError
from kb.queries.records import Unit, UnitSense
from kb.queries.units import units_of
from kb.settings import Measure, Method, choose, require_positive
from kb.util.blas import one_thread

CONSTANT = 7.0
"""The paper's c."""
_THRESHOLD_PER_CONSTANT = 0.04
"""The default chainer's threshold rises by this much for each unit of c above the paper's."""


def assign_chains(
    reading: Reading, method: Method, constant: float = CONSTANT, measure: Measure = Measure.LIN
) -> Assignment:
    """Chain each text's mentions by either method. A term that joins no other has a chain to itself."""
    if not 0 < constant < np.inf:
        raise InputError(f"The constant must be a number above 0, not {constant}.")
    if measure == Measure.DISTRIBUTIONAL:
        raise InputError("Chains compare clusters, so they need a measure of the hierarchy, such as lin.")
    if measure != Measure.LIN and method == Method.DEFAULT:
        raise InputError(f'The default chainer takes no measure. For {measure}, use the method "paper".')
    if not reading.mentions.terms:
        return Assignment(*np.zeros((3, 0), int))
    if method == Method.PAPER:
        return chain_by_paper(reading, constant, measure)
    return chain_mentions(reading, _THRESHOLD_PER_CONSTANT * (constant - CONSTANT))


class _Batch:
    """What is far quicker to work out for many texts together. The first text to need it pays for all."""

    def __init__(self, reading: Reading, method: Method) -> None:
        self.reading = reading
        self.method = method
        # In Python 3.11 `cached_property` locks all instances, so a book would hold up every other text.
        self.assignment = assignment = cache(lambda: assign_chains(reading, method))
        self.senses = cache(lambda: choose_senses(reading)[0])
        self.chains = cache(lambda: rank_chains(reading, assignment(), method))
        self.sentences = cache(lambda: score_sentences(reading, assignment()))

    def only(self, text: int) -> tuple[Reading, Assignment]:
        return self.reading.only(text), self.assignment().only(*self.reading.mentions.bounds[text : text + 2])


class Text:
    """Holds all that the graph knows of one text, so its methods need no further round trip."""

    def __init__(self, batch: _Batch, place: int) -> None:
        self._batch = batch
        self._place = place

    def units(self, *, senses: bool = False) -> list[UnitSense | Unit]:
        """Return the mentions of nominal units, in text order. With `senses`, each is a `UnitSense`."""
        mentions = self._batch.reading.mentions
        units = units_of(mentions, self._place)
        if not senses:
            return units
        own = self._batch.senses()[slice(*mentions.bounds[self._place : self._place + 2])].tolist()
        return [
            UnitSense(unit.term, unit.start, unit.end, None if sense == UNKNOWN else sense)
            for unit, sense in zip(units, own, strict=True)
        ]

    @one_thread
    def chains(
        self, top: int | None = None, *, constant: float | None = None, measure: Measure | str = Measure.LIN
    ) -> list[Chain]:
        """Return the lexical chains, the strongest first.

        A higher `constant` makes them tighter. `measure` replaces Lin's in the paper's chainer.
        """
        require_positive(top=top)
        settings = CONSTANT if constant is None else constant, choose(Measure, measure)
        if settings == (CONSTANT, Measure.LIN):
            return self._batch.chains()[self._place][:top]
        reading, method = self._batch.reading.only(self._place), self._batch.method
        return rank_chains(reading, assign_chains(reading, method, *settings), method)[0][:top]

    @one_thread
    def summary(self, sentences: int | None = None, *, words: int | None = None) -> list[Sentence]:
        """Return the sentences of an extractive summary, in text order."""
        require_positive(sentences=sentences, words=words)
        return summarize(self._batch.sentences()[self._place], sentences, words)

    @one_thread
    def keyphrases(self, top: int = 10) -> list[Keyphrase]:
        """Return the phrases that say what the text is about, the best first."""
        require_positive(top=top)
        return find_keyphrases(self._batch.reading.only(self._place), top)

    @one_thread
    def segments(self) -> list[Segment]:
        """Return the text's topics, one after another."""
        return find_segments(*self._batch.only(self._place))


def texts_of(reading: Reading, method: Method) -> list[Text]:
    batch = _Batch(reading, method)
    return [Text(batch, place) for place in range(len(reading.texts))]
