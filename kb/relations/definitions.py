"""The sentences that define a term: it is the subject, and a copula or a verb such as "refers to" follows."""

import numpy as np
from scipy.sparse import csr_array

from kb.relations.features import Features, Terms
from kb.relations.model import LIKELY, Model, blended
from kb.relations.patterns import COPULAS, SIGNS, select
from kb.relations.phrases import NO_TERM
from kb.relations.scoring import best_sentences
from kb.util.arrays import Ints
from kb.util.sparse import sample


def find_definitions(terms: Terms, links: csr_array, model: Model) -> Ints:
    """Return each term's best definitions, as `best_sentences` does. `links` holds the scores of is-a."""
    matches = terms.findings.matches
    signs = dict(zip(SIGNS, matches.signs.T, strict=True))
    rows = np.flatnonzero(
        np.isin(matches.cue, COPULAS)
        & signs["narrower_is_subject"]
        & ~signs["narrower_is_part"]
        & ~signs["narrower_is_pointed_at"]
    )
    keys = matches.sentence[rows].astype(np.int64) * len(terms.head) + matches.narrower[rows]
    matches = select(matches, rows[np.unique(keys, return_index=True)[1]])

    term, genus, has_genus = matches.narrower, matches.broader.clip(0), matches.broader != NO_TERM
    is_common, signs = ~terms.is_label[term], dict(zip(SIGNS, matches.signs.T, strict=True))
    shown: Features = {
        **{cue.name.lower(): matches.cue == cue for cue in COPULAS},
        **signs,
        "is_label": ~is_common,
        # "The move is a blow" speaks of one move, and "Prices were the cause" of one occasion.
        "common.is_definite": is_common & signs["narrower_is_definite"],
        "common.past": is_common & signs["past"],
    }
    learned: Features = {
        **{name: trait[term] for name, trait in terms.traits.items()},
        "common.keyness": is_common * terms.traits["keyness"][term],
        "genus.score": has_genus * sample(links, term, genus) * 2,
        "genus.takes_of": has_genus * terms.traits["takes_of"][genus] * 2,
    }
    score = blended(model, "definition", shown, learned, terms.trust, term, matches.sentence)
    kept = score > LIKELY
    return best_sentences(term[kept], matches.sentence[kept], score[kept], len(terms.head))
