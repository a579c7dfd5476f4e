"""Extended Lesk (Banerjee and Pedersen 2003), with cosines in place of counts of overlaps.

A sense's signature is the weighted words that describe its concept and that concept's relatives: members,
listed words and glosses. An occurrence of a word favours the sense whose signature is most like its
sentence and its passage. Only the default method uses this evidence.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from kb.concepts.inventory import Inventory
from kb.concepts.lexicon import SIGNATURE_SCALE, Lexicon, Signatures
from kb.concepts.occurrences import Occurrences
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokenizer import tokenize
from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges
from kb.util.numbering import compact
from kb.util.sparse import present, sample, scaled, strongest, tally, totals, unit_rows

_SIGNATURE_WORDS = 128
_MEMBER_WEIGHT = 2
_RELATIVES_WEIGHT = 2
_COMMON_SHARE = 0.05
"""A word that describes more of the concepts than this tells little."""
_STOP_WORD_SHARE, _STOP_WORD_COUNT = 0.02, 100
"""A word that the glosses use more often than both of these is a stop word: "a", "used", "especially"."""
_PUNCTUATION_TO_SPACES = str.maketrans(dict.fromkeys('"(),;:`?!', " "))

# A cosine x gives the log-odds weight × log(1 + x / chance). The weights were set on half of SemCor.
_PASSAGE_WEIGHT, _PASSAGE_CHANCE = 1.8, 0.015
_SENTENCE_WEIGHT, _SENTENCE_CHANCE = 1.2, 0.04
_CAPITAL_SENSE = np.array([-1.7, 0.9, 0], np.float32)
"""For a sense that is written with a capital, by the occurrence's case."""
_OCCURRENCES_PER_BATCH = 1000


def with_signatures(lexicon: Lexicon, inventory: Inventory, language: str) -> Lexicon:
    """Return the lexicon with each word's idf weight, and each sense's signature and usage."""
    members = present(tally(inventory.concept, inventory.word, (inventory.concepts, len(inventory.words))))
    described = inventory.listed + members @ _component_words(lexicon.rows)
    if any(inventory.glosses):
        described += _gloss_words(inventory.glosses, lexicon.rows, language)
    own = _MEMBER_WEIGHT * members + present(described)
    concepts_of_word = np.maximum(np.bincount(own.indices, minlength=len(inventory.words)), 1)
    weight = np.log1p(_COMMON_SHARE * inventory.concepts / concepts_of_word).astype(np.float32)
    signatures = _signatures(inventory, unit_rows(scaled(own, columns=weight)))
    senses = lexicon.senses.copy()
    senses["usage"], senses["signature_size"] = usage(inventory, described), np.diff(signatures.indptr)
    return replace(
        lexicon,
        weight=weight,
        senses=senses,
        signatures=Signatures(signatures.indices, signatures.data, len(weight)),
    )


def usage(inventory: Inventory, described: csr_array) -> Floats:
    """Return, for each sense, log(1 + how often its concept and that concept's relatives use its word).

    A word that defines the kinds and parts of a concept, or names them ("high school"), is the usual word
    for that concept. This reads neither the order of the senses nor counts from tagged text.
    """
    concept, word = inventory.concept, inventory.word
    uses = sample(described, concept, word) + sample(inventory.related @ present(described), concept, word)
    return np.log1p(uses)


def _component_words(rows: dict[str, int]) -> csr_array:
    """Return words × words: the words of each multiword entry."""
    pieces = [
        (row, rows[piece])
        for word, row in rows.items()
        if " " in word
        for piece in word.split()
        if piece in rows
    ]
    whole, piece = np.array(pieces, int).reshape(-1, 2).T
    return tally(whole, piece, (len(rows), len(rows)))


def _gloss_words(glosses: list[str], rows: dict[str, int], language: str) -> csr_array:
    """Return glosses × words. Nothing is tagged: "meeting" counts both as itself and as "meet"."""
    cut = tokenize("\0".join(glosses).lower().translate(_PUNCTUATION_TO_SPACES).split("\0"), language)
    lemma = dictionary_of(language).lemma
    word = np.array([(rows.get(f, -1), rows.get((lemma(f) or f).lower(), -1)) for f in cut.forms], int)
    word = word.reshape(-1, 2)
    word[word[:, 0] == word[:, 1], 1] = -1
    word[np.bincount(cut.form) > max(_STOP_WORD_SHARE * len(glosses), _STOP_WORD_COUNT)] = -1
    readings = tally((word >= 0).nonzero()[0], word[word >= 0], (len(word), len(rows)))
    gloss = owners(cut.start.searchsorted(cut.text_starts))
    counts: csr_array = tally(gloss, cut.form, (len(glosses), len(word))) @ readings
    return counts


def _signatures(inventory: Inventory, own: csr_array) -> csr_array:
    """Return senses × words: each concept's own words and its relatives'. A relative of many counts less.

    A word with one sense needs no signature, and no word is in the signature of its own sense.
    """
    damping = 1 / np.sqrt(1 + np.diff(inventory.related.indptr))
    ambiguous = np.diff(inventory.bounds)[inventory.word] > 1
    needed = np.bincount(inventory.concept[ambiguous], minlength=inventory.concepts) > 0
    relatives = _RELATIVES_WEIGHT * scaled(inventory.related, damping, damping)
    wanted = np.flatnonzero(needed)
    spread = tally(wanted, wanted, relatives.shape) @ (eye_array(len(needed), dtype=np.float32) + relatives)
    profiles = strongest(unit_rows(spread @ own), _SIGNATURE_WORDS)
    senses = np.flatnonzero(ambiguous)
    signatures = tally(senses, inventory.concept[senses], (len(ambiguous), inventory.concepts)) @ profiles
    signatures.data = np.rint(SIGNATURE_SCALE * signatures.data) * (
        signatures.indices != inventory.word[owners(signatures.indptr)]
    )
    signatures.eliminate_zeros()
    signatures.sort_indices()
    as_bytes: csr_array = signatures.astype(np.uint8)
    return as_bytes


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


def lesk_scores(occurrences: Occurrences, candidates: Candidates, lexicon: Lexicon) -> Floats:
    """Return a log-odds for each candidate, from its capitals and its signature's cosine with the context."""
    owner, sense = owners(candidates.bounds), candidates.sense
    evidence: Floats = _CAPITAL_SENSE[occurrences.case][owner] * lexicon.senses["capital"][sense]
    for batch in occurrences.batches(_OCCURRENCES_PER_BATCH):
        span = slice(candidates.bounds[batch.start], candidates.bounds[batch.stop])
        evidence[span] += _context(occurrences[batch], owner[span] - batch.start, sense[span], lexicon)
    return evidence


def _context(occurrences: Occurrences, owner: Ints, sense: Ints, lexicon: Lexicon) -> Floats:
    """Weigh the cosines of each candidate's signature with its passage and with its sentence."""
    rows, word = compact(occurrences.word, len(lexicon.words))
    senses, place = compact(sense, len(lexicon.ids))
    sentence, passage = owners(occurrences.sentence_bounds), owners(occurrences.passage_bounds)
    passage += sentence[-1] + 1
    contexts = _unit_columns(np.tile(word, 2), np.append(sentence, passage), lexicon.weight[rows])
    cosines = lexicon.signature_matrix[senses][:, lexicon.number[rows]] @ contexts
    wide: Floats = np.log1p(cosines[place, passage[owner]] / (SIGNATURE_SCALE * _PASSAGE_CHANCE))
    near: Floats = np.log1p(cosines[place, sentence[owner]] / (SIGNATURE_SCALE * _SENTENCE_CHANCE))
    return _PASSAGE_WEIGHT * wide + _SENTENCE_WEIGHT * near


def _unit_columns(word: Ints, context: Ints, weight: Floats) -> Floats:
    """Return words × contexts: log(1 + count) × the word's weight, in columns of length 1."""
    vectors = np.zeros((len(weight), context[-1] + 1), np.float32)
    cells, counts = np.unique(word * vectors.shape[1] + context, return_counts=True)
    word, context = np.divmod(cells, vectors.shape[1])
    values = np.log1p(counts) * weight[word]
    vectors[word, context] = values / np.sqrt(totals(context, values**2))[context]
    return vectors
