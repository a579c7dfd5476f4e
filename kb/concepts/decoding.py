"""Word sense disambiguation: choose one of the dictionary's senses for each occurrence."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kb.concepts.lesk import find_candidates, lesk_scores
from kb.concepts.lexicon import Lexicon
from kb.concepts.mrf import (
    Field,
    PotentialWeights,
    belief_propagation,
    best_candidates,
    cooccurrence_graph,
    couple,
    iterated_conditional_modes,
)
from kb.concepts.occurrences import Occurrences
from kb.settings import Method
from kb.util.arrays import Floats, Ints
from kb.util.sparse import totals

POTENTIAL_WEIGHTS = {
    Method.PAPER: PotentialWeights(),
    Method.DEFAULT: PotentialWeights(senses=0.1, pairs=0.6),
}
"""The default's potentials were learned from its own evidence, and partly repeat it."""

_ORDER_WEIGHT = 2.0
"""A word's n-th sense is taken to be n to this power times rarer than its first."""
_USAGE_BESIDE_ORDER = 0.2
"""The order of the senses already tells most of how usual each is."""
_TIE_BREAK = 1e-6
_OCCURRENCES_PER_BATCH = 12_000


class Ambiguities(NamedTuple):
    """All that choosing the senses of some texts takes, so that any process can do it."""

    tokens: int
    """How many the texts have."""
    occurrences: Occurrences
    lexicon: Lexicon
    potentials: csr_array
    method: Method
    syntactic: bool


class Choices(NamedTuple):
    """For each occurrence."""

    sense: Ints
    """Its row in the lexicon's senses."""
    probability: Floats
    """Of that sense's concept."""


class ScoredField(NamedTuple):
    """The field of some passages, and what is known of each candidate besides its potentials."""

    field: Field
    sense: Ints
    usage: Floats
    """A log-odds that holds in any text."""
    evidence: Floats
    """A log-odds from this text."""


def build_field(occurrences: Occurrences, lexicon: Lexicon, method: Method, syntactic: bool) -> ScoredField:
    """Return the field of some whole passages. The paper's method has nothing but its potentials."""
    candidates = find_candidates(occurrences, lexicon)
    sense = candidates.sense
    edges = cooccurrence_graph(occurrences, syntactic)
    field = Field(candidates.bounds, lexicon.senses["concept"][sense], candidates.kind, edges)
    if method is Method.PAPER:
        return ScoredField(field, sense, np.zeros(len(sense)), np.zeros(len(sense)))
    return ScoredField(
        field, sense, lexicon.senses["usage"][sense], lesk_scores(occurrences, candidates, lexicon)
    )


def choose_concepts(ambiguities: Ambiguities) -> Ints:
    """Return each token's concept number, or -1. A multiword entry's stands on its first token."""
    concepts = np.full(ambiguities.tokens, -1, np.int32)
    chosen = choose_senses(ambiguities, sense_order=True).sense
    concepts[ambiguities.occurrences.first] = ambiguities.lexicon.senses["concept"][chosen]
    return concepts


def choose_senses(ambiguities: Ambiguities, *, sense_order: bool) -> Choices:
    """Decode: the paper seeks the likeliest assignment, and the default each word's likeliest sense."""
    occurrences = ambiguities.occurrences
    choices = Choices(np.zeros(len(occurrences), np.int32), np.zeros(len(occurrences)))
    for batch in occurrences.batches(_OCCURRENCES_PER_BATCH):
        choices.sense[batch], choices.probability[batch] = _decode(ambiguities, sense_order, batch)
    return choices


def _decode(ambiguities: Ambiguities, sense_order: bool, batch: slice) -> Choices:
    _, occurrences, lexicon, potentials, method, syntactic = ambiguities
    weights = POTENTIAL_WEIGHTS[method]
    field, sense, usage, evidence = build_field(occurrences[batch], lexicon, method, syntactic)
    prior = usage + weights.senses * lexicon.senses["potential"][sense]
    scores = evidence + _with_sense_order(field, prior, method, sense_order)
    couplings = couple(field, potentials, weights.pairs)
    posterior = belief_propagation(field, scores, couplings)
    chosen = best_candidates(field, posterior)
    if method is Method.PAPER:
        chosen = iterated_conditional_modes(field, scores, couplings, chosen)
    agrees = field.concept == field.concept[chosen][field.node]
    return Choices(sense[chosen], totals(field.node, posterior * agrees))


def _with_sense_order(field: Field, prior: Floats, method: Method, sense_order: bool) -> Floats:
    """Add what the order of the senses tells. In the paper's method it only breaks ties."""
    if not sense_order:  # Not even a tie may go to the first sense.
        return prior + _TIE_BREAK * (field.concept * np.float64(np.pi) % 1)
    rank: Floats = np.log1p(np.arange(len(field.concept)) - field.bounds[field.node])
    if method is Method.PAPER:
        return prior - _TIE_BREAK * rank
    return _USAGE_BESIDE_ORDER * prior - _ORDER_WEIGHT * rank
