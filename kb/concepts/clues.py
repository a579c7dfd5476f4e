"""What a dictionary says about each sense: which words speak for it, and how usual it is.

Most senses have no synonym, so raw text alone cannot tell them apart. The default method adds this
evidence, which is a weighted form of the extended gloss overlap (Banerjee and Pedersen 2003).
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, eye_array

from kb.concepts.inventory import Inventory
from kb.concepts.lexicon import CLUE_SCALE, SENSE, Clues, Lexicon
from kb.language.lemma_dictionary import dictionary_of
from kb.language.tokenizer import tokenize
from kb.util.arrays import Floats, owners
from kb.util.sparse import present, sample, scaled, strongest, tally, unit_rows

_MOST_CLUES = 128
_MEMBER_WEIGHT = 2
_RELATIVES_WEIGHT = 2
_COMMON_SHARE = 0.05
"""A word that describes more of the concepts than this tells little."""
_FILLER_SHARE, _FILLER_LEAST = 0.02, 100
"""A word that stands in the glosses more often than both is a filler, such as "a", "used" or "especially"."""
_UNMARKED = str.maketrans(dict.fromkeys('"(),;:`?!', " "))
"""Bare words are cut much faster than words with punctuation."""


def make_lexicon(inventory: Inventory) -> Lexicon:
    """Return the whole dictionary's lexicon, which can find words but has no clues or potentials yet."""
    senses, words = np.zeros(len(inventory.ids), SENSE), len(inventory.words)
    senses["concept"], senses["parts"] = inventory.concept, inventory.parts
    senses["capital"] = inventory.capital
    return Lexicon(
        inventory.words,
        np.arange(words),
        np.zeros(words, np.float32),
        inventory.bounds,
        senses,
        Clues(np.zeros(0, np.int32), np.zeros(0, np.uint8), words),
        inventory.ids,
        [inventory.concept_ids[concept] for concept in inventory.concept.tolist()],
    )


def with_clues(lexicon: Lexicon, inventory: Inventory, language: str) -> Lexicon:
    members = present(tally(inventory.concept, inventory.word, (inventory.concepts, len(inventory.words))))
    described = inventory.listed + members @ _pieces(lexicon.rows)
    if any(inventory.glosses):
        described += _gloss_words(inventory.glosses, lexicon.rows, language)
    own = _MEMBER_WEIGHT * members + present(described)
    concepts_of_word = np.maximum(np.bincount(own.indices, minlength=len(inventory.words)), 1)
    weight = np.log1p(_COMMON_SHARE * inventory.concepts / concepts_of_word).astype(np.float32)
    clues = _clues(inventory, unit_rows(scaled(own, columns=weight)))
    senses = lexicon.senses.copy()
    senses["usage"], senses["clues"] = usage(inventory, described), np.diff(clues.indptr)
    return replace(lexicon, weight=weight, senses=senses, clues=Clues(clues.indices, clues.data, len(weight)))


def with_potentials(lexicon: Lexicon, potentials: Floats) -> Lexicon:
    senses = lexicon.senses.copy()
    senses["potential"] = potentials
    return replace(lexicon, senses=senses)


def usage(inventory: Inventory, described: csr_array) -> Floats:
    """Return, for each sense, log(1 + how often its concept and that concept's relatives use its word).

    A word that defines the kinds and parts of a concept, or names them ("high school"), is the usual word
    for that concept. This reads neither the order of the senses nor counts from tagged text.
    """
    concept, word = inventory.concept, inventory.word
    uses = sample(described, concept, word) + sample(inventory.related @ present(described), concept, word)
    return np.log1p(uses)


def _pieces(rows: dict[str, int]) -> csr_array:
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
    cut = tokenize("\0".join(glosses).lower().translate(_UNMARKED).split("\0"), language)
    lemma = dictionary_of(language).lemma
    word = np.array([(rows.get(f, -1), rows.get((lemma(f) or f).lower(), -1)) for f in cut.forms], int)
    word = word.reshape(-1, 2)
    word[word[:, 0] == word[:, 1], 1] = -1
    word[np.bincount(cut.form) > max(_FILLER_SHARE * len(glosses), _FILLER_LEAST)] = -1
    readings = tally((word >= 0).nonzero()[0], word[word >= 0], (len(word), len(rows)))
    gloss = owners(cut.start.searchsorted(cut.text_starts))
    counts: csr_array = tally(gloss, cut.form, (len(glosses), len(word))) @ readings
    return counts


def _clues(inventory: Inventory, own: csr_array) -> csr_array:
    """Add to each concept's words those of its relatives, of which a hub counts less.

    A word with one sense needs no clues, and no word is a clue to its own sense.
    """
    damping = 1 / np.sqrt(1 + np.diff(inventory.related.indptr))
    ambiguous = np.diff(inventory.bounds)[inventory.word] > 1
    needed = np.bincount(inventory.concept[ambiguous], minlength=inventory.concepts) > 0
    relatives = _RELATIVES_WEIGHT * scaled(inventory.related, damping, damping)
    wanted = np.flatnonzero(needed)
    spread = tally(wanted, wanted, relatives.shape) @ (eye_array(len(needed), dtype=np.float32) + relatives)
    profiles = strongest(unit_rows(spread @ own), _MOST_CLUES)
    senses = np.flatnonzero(ambiguous)
    clues = tally(senses, inventory.concept[senses], (len(ambiguous), inventory.concepts)) @ profiles
    clues.data = np.rint(CLUE_SCALE * clues.data) * (clues.indices != inventory.word[owners(clues.indptr)])
    clues.eliminate_zeros()
    clues.sort_indices()
    as_bytes: csr_array = clues.astype(np.uint8)
    return as_bytes
