"""Segment a corpus into items, the longest first: compounds, single nouns and other content words."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from kb.language.shapes import Casing, casings, shapes_of
from kb.language.tokens import Tag
from kb.terms.corpus import Corpus, Part
from kb.terms.patterns import Role
from kb.terms.spans import PhraseMatcher, Spans, claim, distinct_rows
from kb.terms.term_lists import TermList
from kb.util.arrays import Bools, Ints
from kb.util.numbering import Hashes, find

_COORDINATION_TEXTS = 3


class Spelling(NamedTuple):
    """One way of writing a unit, with its case."""

    text: str
    inflections: int
    """How many of its nouns differ from their lemmas."""
    frequency: int
    case_evidence: int
    """How many of those occurrences show its case: not as a common noun that is first, or in a headline."""
    proper: int
    """How many have a proper noun as their head."""
    whole: int
    """How many are no mere part of a longer name, and modify no noun."""


class Segmentation:
    """Items are numbered: each lemma as a noun, then each lemma as another word, then the compounds."""

    def __init__(
        self,
        corpus: Corpus,
        learned: Hashes,
        learned_spans: Iterable[list[Spans]],
        long_forms: PhraseMatcher,
        keep: TermList,
    ) -> None:
        """The compounds are those that SENTA learned, the long forms of acronyms, and the keep list's."""
        self._corpus, wordlist = corpus, corpus.wordlist
        self._compounds = np.unique(np.concatenate([learned, long_forms.hashes, keep.compounds.hashes]))
        self._first_compound = 2 * len(wordlist.lemmas)
        self._allowed = np.ones(self._first_compound + len(self._compounds), bool)
        self._item = np.full((len(wordlist.forms), len(Tag)), -1, np.int32)
        """By form and tag, the item of a token that is in no compound."""
        self._item[:, [Tag.NOUN, Tag.PROPN]] = wordlist.noun[:, None]
        self._item[:, [Tag.ADJ, Tag.VERB]] = len(wordlist.lemmas) + wordlist.other[:, None]
        kept = np.isin(wordlist.noun, keep.nouns)
        self._item[kept] = wordlist.noun[kept, None]

        self._candidates: list[list[tuple[Spans, Ints]]] = []
        """For each shard, the spans that may be compounds, in order of precedence, and their items."""
        for (tokens, _, forms, *_), own in zip(corpus, learned_spans, strict=True):
            words = tokens.form, wordlist.hashes[forms]
            defined = [spans for spans in long_forms.find(*words, tokens.sentence_bounds) if spans.size > 1]
            found = keep.compounds.find(*words, tokens.sentence_bounds)
            found += sorted(own + defined, key=lambda spans: -spans.size)
            self._candidates.append([(spans, self.items_of(spans.hashes(*words))) for spans in found])

        # A compound that mostly stands inside longer ones is too rare on its own, and gives its words back.
        # So does one that leaves a noun of the keep list no occurrence of its own.
        frequency, checked = self._count(), self.items_of(learned)
        self._allowed[checked] = frequency[checked] >= max(corpus.minimum, 2)
        self._allowed[checked[np.isin(checked, self._chance_coordinations())]] = False
        self._forbid_compounds_with(keep.nouns[frequency[keep.nouns] == 0])
        self._allowed[self.items_of(keep.compounds.hashes)] = True
        self.frequency = self._count()

    def leave_out(self, forms: Ints) -> None:
        """Make these forms no items where they stand alone."""
        self._item[forms] = -1
        self.frequency = self._count()

    def items_of(self, compounds: Hashes) -> Ints:
        """Return the item of each compound."""
        return self._first_compound + find(self._compounds, compounds).astype(np.int32)

    def shards(self) -> Iterable[tuple[Part, Ints, list[Spans]]]:
        """Yield each shard, the item that starts at each of its tokens or -1, and its compounds' spans."""
        for part, candidates in zip(self._corpus, self._candidates, strict=True):
            tokens, claimed = part.tokens, []
            item = self._item.take(part.forms, axis=0).take(tokens.form * len(Tag) + tokens.tag)
            taken = tokens.by_token(~part.counted)
            for spans, compound in candidates:
                allowed = np.flatnonzero(self._allowed[compound])
                chosen = allowed[claim(spans.where(allowed), taken)]
                claimed.append((spans.where(chosen), compound[chosen]))
            item[taken] = -1
            for spans, compound in claimed:
                item[spans.start] = compound
            yield part, item, [spans for spans, _ in claimed]

    def _count(self) -> Ints:
        frequency = np.zeros(len(self._allowed), np.int64)
        for _, item, _ in self.shards():
            np.add.at(frequency, item[item >= 0], 1)
        return frequency

    def _chance_coordinations(self) -> list[int]:
        """Return the compounds with a conjunction that join codes, or that few texts use."""
        texts = defaultdict[int, set[int]](set)
        for (tokens, _, _, first_text, role), candidates in zip(self._corpus, self._candidates, strict=True):
            for spans, compound in candidates:
                for place in np.flatnonzero((role[spans.tokens] == Role.CONJUNCTION).any(axis=1)).tolist():
                    start, own = spans.start[place], texts[int(compound[place])]
                    words = [tokens.forms[form] for form in tokens.form[start : start + spans.size]]
                    if words[-1][1:].islower() and words[-1].isalpha():
                        own.add(first_text + int(tokens.token_bounds.searchsorted(start, "right")))
        needed = min(_COORDINATION_TEXTS, len(self._corpus.order))
        return [compound for compound, own in texts.items() if len(own) < needed]

    def _forbid_compounds_with(self, nouns: Ints) -> None:
        for part, candidates in zip(self._corpus, self._candidates, strict=True) if len(nouns) else ():
            holds = np.isin(self._item[part.forms, Tag.NOUN], nouns).take(part.tokens.form)
            for spans, compound in candidates:
                self._allowed[compound[holds[spans.tokens].any(axis=1)]] = False

    def spellings(self, wanted: Bools) -> dict[int, list[Spelling]]:
        """Return the ways in which the wanted nouns and compounds are written."""
        wordlist, shapes = self._corpus.wordlist, shapes_of(self._corpus.wordlist.forms)
        by_size = defaultdict(list)
        for (tokens, _, forms, _, role), item, compounds in self.shards():
            form = forms.take(tokens.form)
            casing = casings(shapes.take(form), tokens.sentence_bounds)
            shows_case = (casing == Casing.MEANINGFUL) | (
                (casing == Casing.INITIAL) & (tokens.tag == Tag.PROPN)
            )
            nouns = Spans(np.flatnonzero((item >= 0) & (item < len(wordlist.lemmas))), 1)
            for found in (nouns, *compounds):
                spans = found.where(wanted[item[found.start]])
                head = _heads(spans, role, self._corpus.grammar.head_last)
                proper = np.isin(role[head], (Role.PROPER, Role.CAPITAL_ADJECTIVE))
                before, after = _roles_around(spans, role, tokens.sentence_bounds)
                in_name = (before == Role.PROPER) | (after == Role.PROPER)
                modifies = np.isin(after, (Role.NOUN, Role.ADJECTIVE)) & self._corpus.grammar.head_last
                modifies |= (before == Role.PROPER) & (spans.size == 1) & self._corpus.grammar.head_last
                usage = proper & ~wordlist.common_acronym[form[head]], ~np.where(proper, in_name, modifies)
                counts = np.column_stack(
                    [np.ones(len(spans.start), np.int32), shows_case[spans.start], *usage]
                )
                rows = np.column_stack([item[spans.start], form[spans.tokens]])
                by_size[spans.size].append(_sum_rows(rows, counts))

        spellings = defaultdict(list)
        lemma = [wordlist.lemmas[noun] for noun in wordlist.noun.tolist()]
        is_noun = (wordlist.noun_share >= 0.5).tolist()
        for batches in by_size.values():
            rows, counts = _sum_rows(*map(np.concatenate, zip(*batches, strict=True)))
            for (own, *words), counted in zip(rows.tolist(), counts.tolist(), strict=True):
                inflections = sum(
                    is_noun[word] and wordlist.forms[word].lower() != lemma[word] for word in words
                )
                text = self._corpus.grammar.respace(" ".join([wordlist.forms[word] for word in words]))
                spellings[own].append(Spelling(text, inflections, *counted))
        return spellings


def _heads(spans: Spans, role: Ints, head_last: bool) -> Ints:
    """Return each span's head: the last word before any preposition, or else its first noun."""
    roles = role[spans.tokens]
    first_group = np.logical_and.accumulate(roles[:, 1:] < Role.LINK, axis=1)
    head: Ints = spans.start + (
        first_group.sum(axis=1) if head_last else (roles <= Role.PROPER).argmax(axis=1)
    )
    return head


def _roles_around(spans: Spans, role: Ints, sentence_bounds: Ints) -> tuple[Ints, Ints]:
    """Return the role of the token before each span in its sentence, and of the one after."""
    opening = np.zeros(len(role) + 1, bool)
    opening[sentence_bounds] = True
    end = spans.start + spans.size
    before = np.where(opening[spans.start], Role.NONE, role[spans.start - 1])
    return before, np.where(opening[end], Role.NONE, role.take(end, mode="clip"))


def _sum_rows(rows: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Return the distinct rows, and the sum of each one's counts."""
    first, place = distinct_rows(rows)
    return rows[first], np.column_stack([np.bincount(place, column) for column in counts.T]).astype(np.int32)
