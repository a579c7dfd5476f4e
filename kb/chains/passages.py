"""Cut a whole corpus into passages of bounded length, where the fewest repetition chains cross.

This is the lexical cohesion of LCseg (Galley et al. 2003). It needs no base, and costs one sort of the words.
"""

import numpy as np

from kb.util.arrays import Floats, Ints, bounds_of, owners

_REACH = 10
"""A word that returns after more sentences than this starts a new chain."""


def cut_passages(sentence: Ints, word: Ints, lengths: Ints, text_bounds: Ints, longest: int) -> Ints:
    """Return the sentence bounds of the passages. They include `text_bounds`, each once.

    `sentence` and `word` number each content word's sentence and stem, in text order. `lengths` has each
    sentence's length, in the unit of `longest`. A text within `longest` is one passage. Any other passage
    has from a third of `longest` to all of it, as far as whole sentences allow.

    >>> sentence, word = np.arange(6), np.array([7, 7, 8, 8, 8, 8])
    >>> cut_passages(sentence, word, np.full(6, 10), np.array([0, 6]), 45).tolist()
    [0, 2, 6]
    """
    cohesion, offset = gap_cohesion(sentence, word, text_bounds), bounds_of(lengths)
    shortest, cuts = longest // 3, []
    earliest = np.maximum(offset.searchsorted(offset + shortest), np.arange(len(offset)) + 1).tolist()
    latest = (offset.searchsorted(offset + longest, "right") - 1).tolist()
    for text in np.flatnonzero(np.diff(offset[text_bounds]) > longest).tolist():
        start, end = text_bounds[text : text + 2].tolist()
        last_cut = int(offset.searchsorted(offset[end] - shortest, "right")) - 1
        while latest[start] < end and start + 1 < end:
            high = max(min(latest[start], last_cut), start + 1)
            low = min(earliest[start], high)
            start = low + int(cohesion[low : high + 1].argmin())
            cuts.append(start)
    return np.union1d(text_bounds, np.array(cuts, int))


def gap_cohesion(sentence: Ints, word: Ints, text_bounds: Ints) -> Floats:
    """Return, for the gap before each sentence, the strength of the repetitions that cross it.

    Each word is linked to its next occurrence, and a shorter link is stronger.
    """
    sentences, text = int(text_bounds[-1]), owners(text_bounds)
    word, sentence = np.divmod(np.sort(word.astype(np.int64) * sentences + sentence), max(sentences, 1))
    before, after = sentence[:-1], sentence[1:]
    linked = (word[:-1] == word[1:]) & (after > before) & (after - before <= _REACH)
    linked &= text[before] == text[after]
    before, after = before[linked], after[linked]
    strength = 1 / np.sqrt(after - before)
    change = np.bincount(before + 1, strength, sentences + 1) - np.bincount(
        after + 1, strength, sentences + 1
    )
    return change.cumsum()[:sentences].round(6)
