"""The concept of each word of a text."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kb.concepts.decoding import Ambiguities, choose_senses
from kb.concepts.occurrences import find_occurrences, find_phrases, key_tokens
from kb.concepts.records import SenseToken
from kb.errors import NotFoundError
from kb.graph.sense_model import read_lexicon, read_phrases, read_potentials, senses_part
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.language.tokens import Tokens
from kb.settings import Method
from kb.util.blas import one_thread

_DECIMALS = 4


@one_thread
def disambiguate(
    snapshot: Snapshot, texts: Sequence[str], *, sense_order: bool = True, method: Method | None = None
) -> list[list[SenseToken]]:
    """Return, for each text, the sense of each content word or multiword entry that the dictionary has."""
    tokens = analyzer_of(snapshot).analyze(texts)
    ambiguities = find_ambiguities(snapshot, tokens, method)
    found, lexicon = ambiguities.occurrences, ambiguities.lexicon
    choices = choose_senses(ambiguities, sense_order=sense_order)
    senses = choices.sense.tolist()
    columns = zip(
        tokens.start[found.first].tolist(),
        tokens.end[found.last].tolist(),
        map(lexicon.words.__getitem__, found.word.tolist()),
        map(lexicon.concept_ids.__getitem__, senses),
        map(lexicon.ids.__getitem__, senses),
        choices.probability.round(_DECIMALS).tolist(),
        strict=True,
    )
    chosen = list(map(SenseToken._make, columns))
    bounds = np.searchsorted(found.first, tokens.token_bounds)
    return [chosen[start:end] for start, end in pairwise(bounds.tolist())]


def find_ambiguities(snapshot: Snapshot, tokens: Tokens, method: Method | None = None) -> Ambiguities:
    """Return the dictionary's words among the tokens, with what the base knows of them."""
    facts = senses_part(snapshot).facts
    if method is Method.PAPER and not facts.get("mrf", True):
        raise NotFoundError(
            f'The method "paper" needs the MRF, which "{snapshot.manifest.name}" has not trained. '
            "Load the dictionary again, with `mrf=True`."
        )
    keyed = key_tokens(tokens)
    phrases = find_phrases(keyed, read_phrases(snapshot, keyed.keys))
    lexicon = read_lexicon(snapshot, {*keyed.keys, *phrases.words})
    return Ambiguities(
        len(tokens.tag),
        find_occurrences(keyed, phrases, lexicon),
        lexicon,
        read_potentials(snapshot),
        method or snapshot.manifest.settings.method,
        facts["syntactic"],
    )
