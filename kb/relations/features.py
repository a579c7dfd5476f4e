"""What speaks for a link or against it, as the named features of logistic regressions.

Each function takes rows of a narrower and a broader term, and returns a column for each feature.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from kb.language.grammar import grammar_of
from kb.relations.corpus import Findings
from kb.relations.cues import Cue
from kb.relations.heads import Heads
from kb.relations.patterns import SIGNS, Matches
from kb.relations.phrases import NO_TERM
from kb.taxonomy.model import Units
from kb.util.arrays import Bools, Floats, Ints
from kb.util.numbering import number
from kb.util.sparse import sample, scaled, tally

Features = dict[str, Floats | Bools]

_FAMILIES = {
    "list": (Cue.SUCH_AS, Cue.INCLUDING, Cue.LIKE, Cue.CALLED),
    "other": (Cue.AND_OTHER,),
    "copula": (Cue.IS_A, Cue.IS_THE, Cue.IS_BARE, Cue.DEFINED),
    "apposition": (Cue.APPOSITION,),
    "title": (Cue.TITLE, Cue.CLASSIFIER),
}
"""A sign means much the same for the cues of one family."""
_DOUBTS = (
    "far",
    "broader_has_of",
    "narrower_is_part",
    "narrower_has_preposition",
    "narrower_is_pointed_at",
    "past",
)
"""A match with none of these signs is as the textbook has it."""
_KEYNESS_RANGE = 0.3, 300
_ENDING, _LONG_WORD = 3, 9
_ROWS = 1 << 14


@dataclass(frozen=True)
class Terms:
    """All that is known of a corpus's terms before any link is scored."""

    language: str
    trust: float
    """From 0 to 1: whether there is enough text for vectors and counts to mean something."""
    units: Units
    keyness: Floats
    is_label: Bools
    """Whether the term is a name or a symbol."""
    neighbors: csr_array
    heads: Heads
    findings: Findings

    @cached_property
    def head(self) -> Ints:
        """For each compound of several words, its head. Other terms have `NO_TERM`."""
        head, heads = np.full(len(self.is_label), NO_TERM), self.heads
        head[heads.compound[~heads.closed]] = heads.head[~heads.closed]
        return head

    @cached_property
    def traits(self) -> Features:
        """What marks a term as a kind of thing, and not as a role such as "cause" or "member"."""
        units, (phrases, with_of, definite, proper) = self.units, self.findings.usage.T
        return {
            "frequency": np.log(units.frequency / np.median(units.frequency)),
            "keyness": np.log(self.keyness.clip(*_KEYNESS_RANGE)),
            "is_name": units.is_name,
            "is_label": self.is_label,
            "is_compound": np.array([" " in name for name in units.names]),
            "compounds": np.log1p(np.bincount(self.heads.head, minlength=len(phrases))),
            "heads_phrases": (phrases + 1) / (units.frequency + 2),
            "takes_of": (with_of + 0.5) / (phrases + 2),
            "takes_the": (definite + 0.5) / (phrases + 2),
            "is_proper": proper / (phrases + 1),
        }

    @cached_property
    def coordination(self) -> csr_array:
        """Terms × terms: ln(1 + the times that two stand side by side in a list), times their cosine."""
        first, second, _ = self.findings.coordinated[np.diff(self.findings.coordinated[:, :2])[:, 0] != 0].T
        counts = tally(np.append(first, second), np.append(second, first), self.neighbors.shape).tocoo()
        weight = np.log1p(counts.data) * cosines(self.units.vectors, counts.row, counts.col).clip(0)
        return csr_array((weight, (counts.row, counts.col)), counts.shape)

    @cached_property
    def ending(self) -> Ints:
        """For each term, a number for its last letters: those of "kinase" and "lipase" are the same."""
        return number([name[-_ENDING:] if name[-_ENDING:].islower() else "" for name in self.units.names])[1]


def cosines(vectors: Floats, first: Ints, second: Ints, others: Floats | None = None) -> Floats:
    """Return the dot product of each pair of rows, the second from `others` if they are given."""
    others, result = vectors if others is None else others, np.zeros(len(first), np.float32)
    for start in range(0, len(first), _ROWS):
        rows = slice(start, start + _ROWS)
        result[rows] = np.vecdot(vectors[first[rows]], others[second[rows]])
    return result


def of_matches(terms: Terms, matches: Matches) -> Features:
    """Return what a match's own sentence shows."""
    features: Features = {cue.name.lower(): matches.cue == cue for cues in _FAMILIES.values() for cue in cues}
    signs = dict(zip(SIGNS, matches.signs.T, strict=True))
    signs["is_plain"] = ~np.any([signs[name] for name in _DOUBTS], axis=0)
    signs["is_generic"] = signs["is_plain"] & signs["narrower_is_subject"] & ~signs["narrower_is_definite"]
    for family, cues in _FAMILIES.items():
        own = np.isin(matches.cue, cues)
        features |= {f"{family}.{name}": own & sign for name, sign in signs.items()}
    features["is_a.is_generic"] = (matches.cue == Cue.IS_A) & signs["is_generic"]
    features["title.of_a_name"] = (matches.cue == Cue.TITLE) & terms.units.is_name[matches.narrower]
    return features


def of_terms(terms: Terms, narrower: Ints, broader: Ints) -> Features:
    """Return how alike two terms are, and the traits of each."""
    features = _similarities(terms.units, narrower, broader)
    for side, term in (("narrower", narrower), ("broader", broader)):
        features |= {f"{side}.{name}": trait[term] for name, trait in terms.traits.items()}
    is_name = terms.units.is_name[narrower]
    return features | {
        "name.cosine": is_name * features["cosine"],
        "name.takes_the": is_name * features["narrower.takes_the"],
        "coordinated": sample(terms.coordination, narrower, broader),
    }


def of_support(terms: Terms, narrower: Ints, broader: Ints, links: csr_array) -> Features:
    """Return how well a link agrees with the others, given the weight of each in terms × terms.

    The kinds of one thing are alike: they have near vectors, stand in lists together, and end alike.
    """
    own, below, above = sample(links, narrower, broader), links.sum(axis=0), links.sum(axis=1)
    parents, place = np.unique(broader, return_inverse=True)
    kinds, features = links.T.tocsr()[parents].astype(np.float32), Features()
    for name, vectors in (("siblings", terms.units.vectors), ("siblings.kind", terms.units.kind_vectors)):
        # The cosine to the sum of the broader term's other kinds, shrunk where those are few.
        sums = kinds @ vectors
        dot = cosines(vectors, narrower, place, sums) - own
        square = np.vecdot(sums, sums)[place] - 2 * own * dot - own**2
        features[name] = dot / np.sqrt(square.clip(0) + 0.5)
    endings = tally(terms.ending, np.arange(len(below)), (terms.ending.max() + 1, len(below)))
    same_ending = sample(endings @ links, terms.ending[narrower], broader) - own
    listed = scaled(terms.coordination, 1 / (terms.coordination.sum(axis=1) + 1))
    return features | {
        "neighbors": np.sqrt(sample(terms.neighbors @ links, narrower, broader)),
        "listed_with": 2 * np.sqrt(sample(listed @ links, narrower, broader)),
        "ending": 2 * np.sqrt(same_ending.clip(0) / (endings.sum(axis=1)[terms.ending[narrower]] + 3)),
        "reverse": 2 * sample(links, broader, narrower),
        "broader.kinds": np.log1p(below[broader] - own),
        "broader.kinds_a_mention": np.log(
            (below[broader] - own + 0.1) / (terms.units.frequency[broader] + 20)
        ),
        "narrower.kinds": np.log1p(below[narrower]),
        "narrower.parents": np.log1p(above[narrower] - own),
    }


def of_heads(terms: Terms) -> tuple[Features, Features]:
    """Return what tells a kind from an idiom (white matter) and from a chance ending (signature, nature).

    First comes what the words show, and then what is learned of them.
    """
    heads, units = terms.heads, terms.units
    letters = np.array([len(name) for name in units.names])
    shown: Features = {
        "linked": heads.linked,
        "closed": heads.closed,
        "closed.is_unusual": heads.closed & (not grammar_of(terms.language).closed_compounds),
        "closed.head_letters": heads.closed * letters[heads.head].clip(max=_LONG_WORD) / 2,
    }
    commoner = np.log(units.frequency[heads.head] / units.frequency[heads.compound]) / 2
    return shown, _similarities(units, heads.compound, heads.head) | {
        "closed.modifier_is_word": heads.closed & heads.modifier_is_word,
        "closed.modifier_is_term": heads.closed & heads.modifier_is_term,
        "closed.head_is_commoner": heads.closed * commoner,
    }


def _similarities(units: Units, first: Ints, second: Ints) -> Features:
    spaces = {"cosine": units.vectors, "cosine.kind": units.kind_vectors, "cosine.topic": units.topic_vectors}
    return {name: cosines(vectors, first, second) for name, vectors in spaces.items()}
