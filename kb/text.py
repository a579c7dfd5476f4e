"""A text that has been read through a base."""

from functools import cache

from kb.chains.chainer import find_chains
from kb.chains.keyphrases import find_keyphrases
from kb.chains.links import CONSTANT, Links, find_links
from kb.chains.reading import Reading
from kb.chains.records import Chain, Keyphrase, Segment, Sentence
from kb.chains.segments import find_segments
from kb.chains.summary import summarize
from kb.chains.worth import weigh_sentences
from kb.queries.records import Unit
from kb.queries.units import units_of
from kb.settings import Measure, Method, choose, require_positive
from kb.util.blas import one_thread


class _Batch:
    """What is far quicker to work out for many texts together. The first text to need it pays for all."""

    def __init__(self, reading: Reading, method: Method) -> None:
        self.reading = reading
        self.method = method
        # In Python 3.11 `cached_property` locks all instances, so a book would hold up every other text.
        self.links = links = cache(lambda: find_links(reading, method))
        self.chains = cache(lambda: find_chains(reading, links(), method))
        self.worth = cache(lambda: weigh_sentences(reading, links()))

    def only(self, text: int) -> tuple[Reading, Links]:
        return self.reading.only(text), self.links().only(text, self.reading.mentions)


class Text:
    """Holds all that the graph knows of one text, so its methods need no further round trip."""

    def __init__(self, batch: _Batch, place: int) -> None:
        self._batch = batch
        self._place = place

    def units(self) -> list[Unit]:
        """Return the mentions of nominal units, in text order."""
        return units_of(self._batch.reading.mentions, self._place)

    @one_thread
    def chains(
        self, top: int | None = None, *, constant: float | None = None, measure: Measure | str = Measure.LIN
    ) -> list[Chain]:
        """Return the lexical chains, the strongest first. A higher `constant` makes them tighter."""
        require_positive(top=top)
        settings = CONSTANT if constant is None else constant, choose(Measure, measure)
        if settings == (CONSTANT, Measure.LIN):
            return self._batch.chains()[self._place][:top]
        reading, method = self._batch.reading.only(self._place), self._batch.method
        return find_chains(reading, find_links(reading, method, *settings), method)[0][:top]

    @one_thread
    def summary(self, sentences: int | None = None, *, words: int | None = None) -> list[Sentence]:
        """Return the sentences of an extractive summary, in text order."""
        require_positive(sentences=sentences, words=words)
        return summarize(self._batch.worth()[self._place], sentences, words)

    @one_thread
    def keyphrases(self, top: int = 10) -> list[Keyphrase]:
        """Return the phrases that say what the text is about, the best first."""
        require_positive(top=top)
        return find_keyphrases(*self._batch.only(self._place), top)

    @one_thread
    def segments(self) -> list[Segment]:
        """Return the text's topics, one after another."""
        return find_segments(*self._batch.only(self._place))


def texts_of(reading: Reading, method: Method) -> list[Text]:
    batch = _Batch(reading, method)
    return [Text(batch, place) for place in range(len(reading.texts))]
