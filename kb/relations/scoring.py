"""Propose is-a links from three sources, and give each the probability that it is right.

Patterns are judged twice: each match by its sentence, and then each pair of terms by all its matches, its
vectors and the other links. The vectors then carry sure links to the terms that are listed beside them.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from kb.relations import features
from kb.relations.cues import Cue
from kb.relations.features import Features, Terms
from kb.relations.model import LIKELY, Model, blended
from kb.relations.patterns import Matches, join, select
from kb.relations.phrases import NO_TERM
from kb.util.arrays import Floats, Ints, bounds_of, owners, ranges
from kb.util.sparse import sample, totals

EVIDENCE = 3
"""How many sentences a link keeps."""
NO_SENTENCE = -1
_SURE = 0.6
"""Only a link with this score is carried to other terms."""
_HEAD_WEIGHT = 0.5
"""As support for other links, a head counts as a pattern of even odds does."""


class Candidates(NamedTuple):
    """Scored links, no two between the same terms."""

    narrower: Ints
    broader: Ints
    score: Floats
    evidence: Ints
    """Links × `EVIDENCE`: sentences of the stream, the best first, and then `NO_SENTENCE`."""

    def matrix(self, terms: int, least: float = 0) -> csr_array:
        """Return terms × terms, with the scores above `least`."""
        kept = self.score > least
        return csr_array((self.score[kept], (self.narrower[kept], self.broader[kept])), (terms, terms))


def from_heads(terms: Terms, model: Model) -> Candidates:
    """Any sentence with the compound shows such a link, so none is named."""
    ends = terms.heads.compound, terms.heads.head
    score = blended(model, "head", *features.of_heads(terms), terms.trust, *ends)
    return Candidates(*ends, score, np.full((len(score), EVIDENCE), NO_SENTENCE))


def from_patterns(terms: Terms, text_bounds: Ints, model: Model) -> Candidates:
    matches, through_head = _usable(terms)
    shown = features.of_matches(terms, matches) | {"through_head": through_head}
    chance = model("match", shown, matches.narrower, matches.broader)

    size = len(terms.head)
    keys, pair = np.unique(matches.narrower.astype(np.int64) * size + matches.broader, return_inverse=True)
    narrower, broader = np.divmod(keys, size)
    best = _sum_of_maxima(pair, np.zeros_like(pair), chance)
    by_cue = _sum_of_maxima(pair, matches.cue, chance)
    by_text = _sum_of_maxima(pair, text_bounds.searchsorted(matches.sentence, "right"), chance)
    weight = (best - np.expm1(-by_cue)) / 2
    compounds = np.flatnonzero(terms.head != NO_TERM)
    ends = np.append(narrower, compounds), np.append(broader, terms.head[compounds])
    links = csr_array((np.append(weight, np.full(len(compounds), _HEAD_WEIGHT)), ends), (size, size))

    stated: Features = {
        "best_match": logit(best),
        "cues": np.log(by_cue / best),
        "texts": np.log(by_text / best),
        "share": weight / (totals(narrower, weight)[narrower] + 0.2),
        "only_titles": np.bincount(pair, matches.cue < Cue.TITLE) == 0,
        "narrower.is_label": terms.is_label[narrower],
    }
    learned: Features = {
        "matches": np.log(np.bincount(pair)),
        "matches_a_mention": np.log(totals(pair, chance) / (terms.units.frequency[narrower] + 5)),
        "has_a_head": terms.head[narrower] != NO_TERM,
        **features.of_terms(terms, narrower, broader),
        **features.of_support(terms, narrower, broader, links),
    }
    score = blended(model, "pattern", stated, learned, terms.trust, narrower, broader)
    return Candidates(narrower, broader, score, best_sentences(pair, matches.sentence, chance, len(keys)))


def from_vectors(terms: Terms, stated: Candidates, model: Model) -> Candidates:
    """Propose that a term is what a similar one in a list with it is (Cederberg and Widdows 2003).

    The evidence is the list, and then what shows the other term's link.
    """
    size, listed = len(terms.head), terms.findings.coordinated
    term, sibling, sentence = np.concatenate([listed, listed[:, [1, 0, 2]]]).T
    sure = np.flatnonzero(stated.score > _SURE)
    counts = np.bincount(stated.narrower[sure], minlength=size)
    link = sure[ranges(bounds_of(counts)[sibling], counts[sibling])]
    term, sibling, sentence = (column.repeat(counts[sibling]) for column in (term, sibling, sentence))
    parent, strength = stated.broader[link], sample(terms.coordination, term, sibling) * stated.score[link]

    links = stated.matrix(size, LIKELY)
    is_new = (
        (term != parent) & (terms.head[term] != parent) & (sample(stated.matrix(size), term, parent) == 0)
    )
    rows = np.flatnonzero(is_new & (sample(terms.neighbors @ links, term, parent) > 0))
    rows = rows[np.lexsort((link[rows], sentence[rows], -strength[rows]))]
    rows = rows[np.unique(term[rows].astype(np.int64) * size + parent[rows], return_index=True)[1]]
    ends = term[rows], parent[rows]
    found = features.of_terms(terms, *ends) | features.of_support(terms, *ends, links)
    found |= {"sibling.score": logit(stated.score[link[rows]]), "sibling.listed": strength[rows]}
    evidence = np.column_stack([sentence[rows], stated.evidence[link[rows], : EVIDENCE - 1]])
    evidence[:, 1:][evidence[:, 1:] == evidence[:, :1]] = NO_SENTENCE
    return Candidates(*ends, terms.trust * model("vectors", found, *ends), evidence)


def best_sentences(group: Ints, sentence: Ints, score: Floats, groups: int) -> Ints:
    """Return groups × `EVIDENCE`: the sentences with the highest scores, given once for each group."""
    order = np.lexsort((sentence, -score, group))
    bounds = bounds_of(np.bincount(group, minlength=groups))
    rank = np.arange(len(order)) - bounds[owners(bounds)]
    chosen, kept = np.full((groups, EVIDENCE), NO_SENTENCE), rank < EVIDENCE
    chosen[group[order[kept]], rank[kept]] = sentence[order[kept]]
    return chosen


def _usable(terms: Terms) -> tuple[Matches, Floats]:
    """Return the matches that may be links, once for each sentence, and which came through a head.

    What is said to be a protein kinase is also said to be a kinase. A name has no kinds.
    """
    matches, head = terms.findings.matches, terms.head
    matches = select(matches, (matches.broader != NO_TERM) & ~terms.units.is_name[matches.broader])
    compounds = select(matches, head[matches.broader] != NO_TERM)
    through_head = np.repeat([0.0, 1.0], [len(matches.cue), len(compounds.cue)])
    matches = join([matches, compounds._replace(broader=head[compounds.broader])])
    narrower, broader = matches.narrower, matches.broader
    order = np.lexsort((through_head, matches.sentence, broader, narrower))
    keys = np.column_stack([narrower, broader, matches.sentence])[order]
    first = order[np.diff(keys, axis=0, prepend=-1).any(axis=1)]
    first = first[((narrower != broader) & (head[narrower] != broader) & (head[broader] != narrower))[first]]
    return select(matches, first), through_head[first]


def _sum_of_maxima(pair: Ints, group: Ints, values: Floats) -> Floats:
    """Return, for each pair, the sum over its groups of each one's greatest value."""
    groups = int(group.max(initial=0)) + 1
    keys, place = np.unique(pair * groups + group, return_inverse=True)
    maxima = np.zeros(len(keys))
    np.maximum.at(maxima, place, values)
    return totals(keys // groups, maxima)
