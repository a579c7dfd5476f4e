"""Hearst's (1992) patterns over noun phrases: the sentences that say that one term is a kind of another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from kb.language.tokens import Tag, Tokens
from kb.relations.cues import Cue, Cues
from kb.relations.phrases import NO_TERM, Phrases
from kb.util.arrays import Bools, Ints

_LONGEST_LIST = 8
COPULAS = (Cue.IS_A, Cue.IS_THE, Cue.IS_BARE, Cue.DEFINED)

SIGNS = (
    "far",
    "broader_is_object",
    "broader_is_part",
    "broader_has_of",
    "broader_has_preposition",
    "broader_is_explained",
    "broader_is_inflected",
    "narrower_is_object",
    "narrower_is_part",
    "narrower_has_preposition",
    "narrower_has_verb",
    "narrower_has_number",
    "narrower_is_inflected",
    "narrower_is_definite",
    "narrower_is_indefinite",
    "narrower_is_pointed_at",
    "narrower_is_subject",
    "narrower_is_bracketed",
    "narrower_has_alias",
    "later_in_list",
    "in_list",
    "past",
)
"""What a match's sentence shows of whether the pattern means what it says. See `_signs`."""


class Matches(NamedTuple):
    """One row for each pair of phrases that a pattern joins."""

    narrower: Ints
    broader: Ints
    """`NO_TERM` where the phrase has none. Such a sentence may still be a definition."""
    cue: Ints
    sentence: Ints
    signs: Bools
    """Matches × `SIGNS`."""


class _Pairs(NamedTuple):
    """Matches, as places among the phrases."""

    narrower: Ints
    broader: Ints
    joint: Ints
    """The phrase that the cue follows."""
    far: Bools
    """Whether another phrase is nearer to the cue: "drugs for pain, such as aspirin"."""
    step: Ints
    """The narrower phrase's distance from the cue, in its list."""


def find_matches(tokens: Tokens, phrases: Phrases, cues: Cues, is_label: Bools) -> Matches:
    """Return the matches in a shard. `is_label` says which terms may take a title: names and symbols."""
    reader = _Reader(tokens, phrases, cues)
    pairs = _Pairs(*map(np.concatenate, zip(*reader.broader_first(), *reader.narrower_first(), strict=True)))
    ends = phrases.term[pairs.narrower], phrases.term[pairs.broader]
    found = [Matches(*ends, phrases.cue[pairs.joint], phrases.sentence[pairs.joint], reader.signs(pairs))]
    first, second = phrases.last_two.T
    for cue, narrower, broader in ((Cue.TITLE, second, first), (Cue.CLASSIFIER, first, second)):
        own = np.flatnonzero(
            (first != NO_TERM) & (second != NO_TERM) & is_label[narrower] & ~is_label[broader]
        )
        signs = reader.signs(_pairs(own, own, own, 0))
        found.append(
            Matches(narrower[own], broader[own], np.full(len(own), cue), phrases.sentence[own], signs)
        )
    matches = join(found)
    return select(matches, (matches.narrower != NO_TERM) & (matches.narrower != matches.broader))


def no_matches() -> Matches:
    nothing = np.zeros(0, np.int32)
    return Matches(nothing, nothing, nothing, nothing, np.zeros((0, len(SIGNS)), bool))


def join(matches: Iterable[Matches]) -> Matches:
    return Matches(*map(np.concatenate, zip(*matches, strict=True)))


def select(matches: Matches, rows: Bools | Ints) -> Matches:
    return Matches._make(column[rows] for column in matches)


class _Reader:
    """Follows cues, lists and prepositions from phrase to phrase."""

    def __init__(self, tokens: Tokens, phrases: Phrases, cues: Cues) -> None:
        self._tokens, self._phrases, self._cues, self._is = tokens, phrases, cues, cues.marks
        bare = (phrases.cue == Cue.NONE) & ~phrases.is_last
        self._governs = bare & (phrases.after_tag == Tag.ADP) & (phrases.gap <= 2)
        """Whether a preposition joins a phrase to the next."""
        self._listed = phrases.cue == Cue.LIST

    def broader_first(self) -> Iterator[_Pairs]:
        joint = np.flatnonzero(self._phrases.cue < Cue.AND_OTHER)
        for step in range(_LONGEST_LIST):
            far = joint[self._governs[joint - 1]]
            yield _pairs(joint + 1 + step, joint, joint, step)
            yield _pairs(far + 1 + step, far - 1, far, step, far=True)
            item = joint + 1 + step
            joint = joint[self._listed[item] & ~(self._is("and", self._phrases.before[item]) & (step > 0))]

    def narrower_first(self) -> Iterator[_Pairs]:
        phrases, cue = self._phrases, self._phrases.cue
        joint = np.flatnonzero((cue >= Cue.AND_OTHER) & (cue < Cue.LIST))
        resumes = np.isin(cue[joint], COPULAS) & self._is("comma", phrases.after[joint])
        yield self._resumed(joint[resumes & (cue[joint] != Cue.IS_BARE)])
        joint = joint[~resumes]
        for step in range(_LONGEST_LIST):
            item = joint - step
            yield _pairs(item, self._beyond_kinds(joint + 1), joint, step)
            ends = phrases.opens[item] & np.isin(cue[joint], COPULAS) | (cue[joint] == Cue.APPOSITION)
            joint = joint[self._listed[item - 1] & ~ends]

    def _resumed(self, joint: Ints) -> _Pairs:
        """Find the subject before the commas of "Aspirin, first made in Germany, is a drug"."""
        phrases = self._phrases
        subjects = np.flatnonzero(phrases.opens)
        place = phrases.sentence[subjects].searchsorted(phrases.sentence[joint])
        subject = np.append(subjects, len(phrases.opens))[place]
        joint, subject = joint[subject <= joint], subject[subject <= joint]
        apart = self._is("comma", phrases.after[subject]) | self._listed[subject]
        return _pairs(subject[apart], self._beyond_kinds(joint[apart] + 1), joint[apart], 0, far=True)

    def _beyond_kinds(self, phrase: Ints) -> Ints:
        """Go from "type" to "cancer" in "a type of cancer"."""
        tokens = self._tokens
        is_kind = np.array([lemma in self._cues.kinds for lemma in tokens.lemmas], bool)
        passes = is_kind[tokens.lemma[self._phrases.token[phrase]]] & self._governs[phrase]
        return np.where(passes & self._is("of", self._phrases.after[phrase]), phrase + 1, phrase)

    def signs(self, pairs: _Pairs) -> Bools:
        phrases, narrower, broader = self._phrases, pairs.narrower, pairs.broader
        signs = {
            "far": pairs.far,
            "broader_is_object": self._governs[broader - 1] & (broader <= pairs.joint),
            "broader_is_part": ~phrases.whole[broader],
            "broader_has_of": self._is("of", phrases.after[broader]),
            "broader_has_preposition": phrases.after_tag[broader] == Tag.ADP,
            "broader_is_explained": np.isin(phrases.after_tag[broader], (Tag.VERB, Tag.OTHER)),
            "broader_is_inflected": self._is_inflected(broader),
            "narrower_is_object": phrases.before_tag[narrower] == Tag.ADP,
            "narrower_is_part": ~phrases.whole[narrower],
            "narrower_has_preposition": self._governs[narrower],
            "narrower_has_verb": phrases.after_tag[narrower] == Tag.VERB,
            "narrower_has_number": phrases.after_tag[narrower] == Tag.NUM,
            "narrower_is_inflected": self._is_inflected(narrower),
            "narrower_is_definite": self._is("the", phrases.before[narrower]),
            "narrower_is_indefinite": self._is("a", phrases.before[narrower]),
            "narrower_is_subject": phrases.opens[narrower]
            | phrases.opens[narrower - 1] & self._is("or", phrases.after[narrower - 1]),
            "narrower_is_bracketed": phrases.bracketed[narrower],
            "narrower_is_pointed_at": phrases.before[narrower] == Tag.DET,
            "narrower_has_alias": self._is("or", phrases.before[narrower])
            | self._is("or", phrases.after[narrower]),
            "later_in_list": pairs.step > 0,
            "in_list": self._listed[narrower] & ~pairs.far
            | self._listed[narrower - 1] & ~phrases.opens[narrower],
            "past": self._is("past", phrases.after[pairs.joint]),
        }
        return np.column_stack([signs[name] for name in SIGNS])

    def _is_inflected(self, phrase: Ints) -> Bools:
        tokens, token = self._tokens, self._phrases.token[phrase]
        pairs = zip(tokens.form[token].tolist(), tokens.lemma[token].tolist(), strict=True)
        return np.array([tokens.forms[form].lower() != tokens.lemmas[lemma] for form, lemma in pairs], bool)


def _pairs(narrower: Ints, broader: Ints, joint: Ints, step: int, far: bool = False) -> _Pairs:
    return _Pairs(narrower, broader, joint, np.full(len(joint), far), np.full(len(joint), step))
