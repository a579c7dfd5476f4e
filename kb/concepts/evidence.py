"""The senses that each occurrence may have, and the dictionary's evidence for each."""

from typing import NamedTuple

import numpy as np

from kb.concepts.lexicon import CLUE_SCALE, Lexicon
from kb.concepts.occurrences import Occurrences
from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges
from kb.util.numbering import compact
from kb.util.sparse import totals

# A cosine x gives the log-odds weight × log(1 + x / chance). The weights were set on half of SemCor.
_PASSAGE_WEIGHT, _PASSAGE_CHANCE = 1.8, 0.015
_SENTENCE_WEIGHT, _SENTENCE_CHANCE = 1.2, 0.04
_CAPITAL_SENSE = np.array([-1.7, 0.9, 0], np.float32)
"""For a sense that is written with a capital, by the occurrence's case."""
_OCCURRENCES_A_BATCH = 1000


class Candidates(NamedTuple):
    """The senses of occurrence i are `sense[bounds[i] : bounds[i + 1]]`, in the dictionary's order."""

    bounds: Ints
    sense: Ints
    kind: Ints
    """For each occurrence, a small number that it shares only with occurrences of the same candidates."""


def find_candidates(occurrences: Occurrences, lexicon: Lexicon) -> Candidates:
    """Offer a word's senses in its part of speech, or all of them if it has none in that."""
    word, parts = occurrences.word, occurrences.parts
    fitting = np.where(lexicon.parts[word] & parts > 0, parts, lexicon.parts[word])
    kinds, kind = np.unique(word.astype(np.int64) << 8 | fitting, return_inverse=True)
    counts = np.diff(lexicon.bounds)[kinds >> 8]
    sense, owner = ranges(lexicon.bounds[kinds >> 8], counts), owners(bounds_of(counts))
    fits = lexicon.senses["parts"][sense] & kinds[owner] > 0
    sizes = np.bincount(owner[fits], minlength=len(kinds))
    return Candidates(bounds_of(sizes[kind]), sense[fits][ranges(bounds_of(sizes)[kind], sizes[kind])], kind)


def weigh_evidence(occurrences: Occurrences, candidates: Candidates, lexicon: Lexicon) -> Floats:
    """Return a log-odds for each candidate, from its capitals and its clues in the context."""
    owner, sense = owners(candidates.bounds), candidates.sense
    evidence: Floats = _CAPITAL_SENSE[occurrences.case][owner] * lexicon.senses["capital"][sense]
    for batch in occurrences.batches(_OCCURRENCES_A_BATCH):
        span = slice(candidates.bounds[batch.start], candidates.bounds[batch.stop])
        evidence[span] += _context(occurrences[batch], owner[span] - batch.start, sense[span], lexicon)
    return evidence


def _context(occurrences: Occurrences, owner: Ints, sense: Ints, lexicon: Lexicon) -> Floats:
    """Weigh the cosines of each candidate's clues with its passage and with its sentence."""
    rows, word = compact(occurrences.word, len(lexicon.words))
    senses, place = compact(sense, len(lexicon.ids))
    sentence, passage = owners(occurrences.sentence_bounds), owners(occurrences.passage_bounds)
    passage += sentence[-1] + 1
    contexts = _unit_columns(np.tile(word, 2), np.append(sentence, passage), lexicon.weight[rows])
    cosines = lexicon.clue_matrix[senses][:, lexicon.number[rows]] @ contexts
    wide: Floats = np.log1p(cosines[place, passage[owner]] / (CLUE_SCALE * _PASSAGE_CHANCE))
    near: Floats = np.log1p(cosines[place, sentence[owner]] / (CLUE_SCALE * _SENTENCE_CHANCE))
    return _PASSAGE_WEIGHT * wide + _SENTENCE_WEIGHT * near


def _unit_columns(word: Ints, context: Ints, weight: Floats) -> Floats:
    """Return words × contexts: log(1 + count) × the word's weight, in columns of length 1."""
    vectors = np.zeros((len(weight), context[-1] + 1), np.float32)
    cells, counts = np.unique(word * vectors.shape[1] + context, return_counts=True)
    word, context = np.divmod(cells, vectors.shape[1])
    values = np.log1p(counts) * weight[word]
    vectors[word, context] = values / np.sqrt(totals(context, values**2))[context]
    return vectors
