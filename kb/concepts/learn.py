"""From a dictionary and a tagged corpus to everything that choosing senses needs."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from itertools import count, islice
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from kb.concepts.clues import with_potentials
from kb.concepts.decoding import TRUST, lay_out
from kb.concepts.expectation import Batch
from kb.concepts.keys import with_keys
from kb.concepts.lexicon import Lexicon
from kb.concepts.multiwords import PhraseTable, find_phrases
from kb.concepts.occurrences import Occurrences, find_occurrences
from kb.concepts.training import train
from kb.language.tokens import Tokens
from kb.progress import Progress
from kb.settings import Method
from kb.util.arrays import Ints, bounds_of, owners, ranges
from kb.util.numbering import mix
from kb.util.workers import Workers

MOST_OCCURRENCES = 1_000_000
"""A larger corpus is sampled by passages, which bounds the time and memory of training."""

_WORK = 3_500_000
"""Rounds × (occurrences + concepts). Iterative scaling converges slowly, so a large corpus stops early."""
_LEAST_ROUNDS, _MOST_ROUNDS = 5, 60
_CONVERGED = 0.002
"""Training stops when a round gains less log-likelihood per word than this."""
_OCCURRENCES_A_BATCH = 40_000


@dataclass(frozen=True)
class Model:
    """A trained field."""

    lexicon: Lexicon
    pairs: csr_array
    """Concepts × concepts: the pair potentials."""
    occurrences: int
    objective: list[float]


def read_corpus(corpus: Iterable[Tokens], phrases: PhraseTable, lexicon: Lexicon) -> tuple[Occurrences, Ints]:
    """Return the passages to train on, and how often the whole corpus has each word.

    Passages go by the hash of their words, so a repeated one stands once, and neither the order of the
    documents nor their shards matter.
    """
    frequency = np.zeros(len(lexicon.words), np.int64)
    kept: list[Occurrences] = []
    for keyed in map(with_keys, corpus):
        found = find_occurrences(keyed, find_phrases(keyed, phrases), lexicon)
        frequency += np.bincount(found.word, minlength=len(frequency))
        kept.append(found)
        if sum(map(len, kept)) > 4 * MOST_OCCURRENCES:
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
        return Model(lexicon, csr_array((concept.max() + 1,) * 2), 0, [])
    objective: list[float] = []
    rounds = int(np.clip(_WORK // (len(passages) + concept.max()), _LEAST_ROUNDS, _MOST_ROUNDS))
    size = ceil(len(passages) / ceil(len(passages) / _OCCURRENCES_A_BATCH))  # Threads finish together.

    def batch_of(seed: int, rows: slice) -> Batch:
        field, sense, usage, evidence = lay_out(passages[rows], lexicon, method, syntactic)
        return Batch(field, sense, usage + evidence, seed)

    with progress.stage("Training the MRF", rounds) as advance, ThreadPoolExecutor(workers.count) as threads:
        batches = list(threads.map(batch_of, count(), passages.batches(size)))
        # Sending the batches in every round costs a third of the work itself, which only more machines repay.
        trainers = workers if workers.remote else Workers(lambda: threads, workers.count)
        for value, potentials in islice(train(batches, concept, TRUST[method], trainers), rounds):  # noqa: B007
            objective.append(round(value, 4))
            advance(1)
            if len(objective) > 1 and value - objective[-2] < _CONVERGED:
                break
        advance(rounds - len(objective))
    progress.note(
        f"In {len(objective)} rounds, the pseudo-log-likelihood per word went from {objective[0]:.3f} "
        f"to {objective[-1]:.3f}."
    )
    trained = with_potentials(lexicon, potentials.emission + potentials.own[concept])
    return Model(trained, potentials.pairs, len(passages), objective)


def _sample(found: Occurrences) -> Occurrences:
    bounds = found.passage_bounds
    place = found.first - found.first[bounds[owners(bounds)]]
    traits = place, found.last - found.first, found.parts, found.case, found.opens_sentence.view(np.uint8)
    hashes = np.add.reduceat(reduce(mix, traits, found.word.astype(np.uint64)), bounds[:-1])
    chosen = np.unique(hashes, return_index=True)[1]
    sizes = np.diff(bounds)[chosen]
    fits = bounds_of(sizes)[:-1] < MOST_OCCURRENCES
    return found[ranges(bounds[chosen[fits]], sizes[fits])]
