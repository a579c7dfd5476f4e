"""Sample a corpus's passages, and train the MRF on them until it converges."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from kb.concepts.decoding import POTENTIAL_WEIGHTS, build_field
from kb.concepts.em import Batch, train
from kb.concepts.lexicon import Lexicon
from kb.concepts.occurrences import Occurrences, PhraseTable, find_occurrences, find_phrases, key_tokens
from kb.language.tokens import Tokens
from kb.progress import Progress
from kb.settings import Method
from kb.util.arrays import Ints, bounds_of, owners, ranges
from kb.util.numbering import mix
from kb.util.workers import Workers

MAX_OCCURRENCES = 1_000_000
"""A larger corpus is sampled by passages, which bounds the time and memory of training."""

_TRAINING_BUDGET = 3_500_000
"""Rounds × (occurrences + concepts). Iterative scaling converges slowly, so a large corpus stops early."""
_MIN_ROUNDS, _MAX_ROUNDS = 5, 60
_CONVERGED = 0.002
"""Training stops when a round gains less log-likelihood per word than this."""
_OCCURRENCES_PER_BATCH = 40_000


@dataclass(frozen=True)
class Model:
    """A trained field."""

    lexicon: Lexicon
    pairs: csr_array
    """Concepts × concepts: the pair potentials."""
    occurrences: int
    objective: list[float]


def untrained(lexicon: Lexicon) -> Model:
    """Return a field whose potentials are all 0."""
    return Model(lexicon, csr_array((lexicon.senses["concept"].max() + 1,) * 2), 0, [])


def read_corpus(corpus: Iterable[Tokens], phrases: PhraseTable, lexicon: Lexicon) -> tuple[Occurrences, Ints]:
    """Return the passages to train on, and how often the whole corpus has each word.

    Passages are deduplicated and sampled by the hash of their words, so the documents' order does not matter.
    """
    frequency = np.zeros(len(lexicon.words), np.int64)
    kept: list[Occurrences] = []
    for keyed in map(key_tokens, corpus):
        found = find_occurrences(keyed, find_phrases(keyed, phrases), lexicon)
        frequency += np.bincount(found.word, minlength=len(frequency))
        kept.append(found)
        if sum(map(len, kept)) > 4 * MAX_OCCURRENCES:
            kept = [_sample(Occurrences.join(kept))]
    return _sample(Occurrences.join(kept)), frequency


def learn_potentials(
    passages: Occurrences,
    lexicon: Lexicon,
    method: Method,
    syntactic: bool,
    workers: Workers,
    progress: Progress,
) -> Model:
    """Train until the pseudo-likelihood stops rising, and report it after each round."""
    concept = lexicon.senses["concept"]
    if not len(passages):
        return untrained(lexicon)
    objective: list[float] = []
    rounds = int(np.clip(_TRAINING_BUDGET // (len(passages) + concept.max()), _MIN_ROUNDS, _MAX_ROUNDS))
    batches = []
    with progress.stage("Training the MRF", rounds) as advance:
        size = ceil(len(passages) / ceil(len(passages) / _OCCURRENCES_PER_BATCH))
        for seed, rows in enumerate(passages.batches(size)):
            field, sense, usage, evidence = build_field(passages[rows], lexicon, method, syntactic)
            batches.append(Batch(field, sense, usage + evidence, seed))
        for value, potentials in islice(train(batches, concept, POTENTIAL_WEIGHTS[method], workers), rounds):  # noqa: B007
            objective.append(round(value, 4))
            advance(1)
            if len(objective) > 1 and value - objective[-2] < _CONVERGED:
                break
        advance(rounds - len(objective))
    progress.note(
        f"In {len(objective)} rounds, the pseudo-log-likelihood per word went from {objective[0]:.3f} "
        f"to {objective[-1]:.3f}."
    )
    senses = lexicon.senses.copy()
    senses["potential"] = potentials.emission + potentials.own[concept]
    return Model(replace(lexicon, senses=senses), potentials.pairs, len(passages), objective)


def _sample(found: Occurrences) -> Occurrences:
    bounds = found.passage_bounds
    place = found.first - found.first[bounds[owners(bounds)]]
    traits = place, found.last - found.first, found.parts, found.case, found.opens_sentence.view(np.uint8)
    hashes = np.add.reduceat(reduce(mix, traits, found.word.astype(np.uint64)), bounds[:-1])
    chosen = np.unique(hashes, return_index=True)[1]
    sizes = np.diff(bounds)[chosen]
    fits = bounds_of(sizes)[:-1] < MAX_OCCURRENCES
    return found[ranges(bounds[chosen[fits]], sizes[fits])]
