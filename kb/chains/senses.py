"""Choose each mention's sense, among its term's clusters, from its sentence."""

import numpy as np

from kb.chains.reading import UNKNOWN, Reading
from kb.util.arrays import Ints, unit_rows

NO_SENSE = UNKNOWN
SWITCH = 0.4
"""How much better another sense must fit a sentence for the mention to leave the sense of the whole text."""

_CACHED_MENTIONS = 512
"""The vectors of so many fit the processor's cache."""


def sense_ranges(reading: Reading) -> tuple[Ints, Ints]:
    """Return, for each term, its first sense in the excerpt and its number of senses."""
    bounds, rows = reading.excerpt.senses.bounds, reading.rows
    return bounds[rows], np.where(rows == UNKNOWN, 0, bounds[rows + 1] - bounds[rows])


def choose_senses(reading: Reading) -> Ints:
    """Return each mention's sense, as its place among the excerpt's, or `NO_SENSE`.

    A sense's fit is the cosine of its cluster's centre and the summed `topics` of the sentence's other terms.
    A term takes the sense that fits its mentions best, and keeps it but where another fits far better.
    """
    excerpt, term = reading.excerpt, reading.mentions.term
    first, count = sense_ranges(reading)
    sense = first[term]
    if len(open_ := np.flatnonzero(count[term] > 1)):
        own, sentence = term[open_], reading.mentions.sentence[open_]
        # A term with fewer senses than the others repeats its last, which then wins no tie.
        options = first[own] + np.minimum(np.arange(count.max())[:, None], count[own] - 1)
        sums, fit = reading.sentence_topics, np.empty(options.shape, np.float32)
        for start in range(0, len(own), _CACHED_MENTIONS):
            some = slice(start, start + _CACHED_MENTIONS)
            context = unit_rows(sums.take(sentence[some], 0) - reading.topics.take(own[some], 0))
            fit[:, some] = np.vecdot(excerpt.centres.take(options[:, some], 0), context)
        usual = np.argmax([np.bincount(own, row) for row in fit], axis=0)
        places = np.arange(len(own))
        fit[usual[own], places] += SWITCH
        sense[open_] = options[fit.argmax(axis=0), places]
    return np.where(count[term] > 0, sense, NO_SENSE)
