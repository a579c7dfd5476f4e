"""Multi-hop retrieval: a beam search over paths of passages, with no language model.

A log-linear model gives the next passage p of a path the probability

    P(p | path) ∝ exp(match(p, path)) · (1 + Σ exp(link(s, name, p)))

`match` rewards the question's words that the path does not cover yet. The sum runs over the names that p
shares with a passage s of the path. The path may also stop. A passage's score is the probability that
a path reaches it, so the first hits hedge between the likely ways to the answer.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from kb.search.inverted_index import Matches
from kb.search.passages import SUBJECT, PassageGraph, Role, name_keys
from kb.search.query import Query, Word
from kb.util.arrays import Bools, Floats, Ints, bounds_of, ranges

_BEAM = 3
_HOPS = 4
_NEGLIGIBLE = 0.05
"""A path that is less likely than this is not extended."""
_SUBJECT_WORDS = 12
_K1, _B = 0.9, 0.4
"""Of BM25."""
_HIGHEST_IDF = 7.5
"""That of a word in one passage of 3,000. Idfs are divided by it, or in a smaller collection by its own."""
_LOWEST = -40.0
"""A logit this far below the highest still gives a probability above 0 in single precision."""
_SOME_WORD = 0.4


class MatchWeights(NamedTuple):
    """Each but the last two multiplies an idf. New is what no passage of the path has."""

    new_word: float = 1.04
    new_name: float = 1.84
    """Added for a word with a capital."""
    old_word: float = -0.55
    old_name: float = -0.92
    new_pair: float = 0.66
    new_title_word: float = 1.21
    new_subject: float = 3.82
    """The question names what the passage is about."""
    sentence: float = 2.17
    """The new words of the passage's best sentence."""
    profile: float = 1.65
    """The cosine of the question's profile with the document's."""
    length: float = -0.73
    """Its logarithm."""


class LinkWeights(NamedTuple):
    bias: float = 2.52
    frequency: float = -1.2
    """The logarithm of how many other passages have the name."""
    whole: float = 1.34
    """The share of those in which it is whole, and not only part of a longer name."""
    asked: float = -2.15
    """The question has the name, so it is no news."""
    context: float = 1.29
    """The share of the source's matching words that stand in the name's sentence."""
    earlier: float = -2.37
    """The source is not the path's last passage."""
    used: float = -2.73
    """Two passages of the path have the name."""
    source_repeated: float = -0.23
    source_lead: float = 1.55
    source_whole: float = 0.95
    source_common: float = -1.41
    source_in_title: float = 0.01
    source_opening: float = -0.86
    source_title: float = -0.83
    target_repeated: float = 0.76
    target_lead: float = 0.93
    target_whole: float = 0.52
    target_common: float = -0.17
    target_in_title: float = 0.94
    target_opening: float = 0.9
    target_title: float = 1.89


class StopWeights(NamedTuple):
    bias: float = 3.27
    hops: float = 3.69
    uncovered: float = -1.93


class Weights(NamedTuple):
    """`scripts/fit_retrieval.py` fits them."""

    match: MatchWeights = MatchWeights()
    link: LinkWeights = LinkWeights()
    stop: StopWeights = StopWeights()


Path = tuple[int, ...]


class Found(NamedTuple):
    passage: int
    probability: float
    labels: list[str]
    """The question's words that it has."""
    source: int | None
    """The passage that led to it."""
    mention: int | None
    """The source's mention of the name that they share."""


class _Rows(NamedTuple):
    """Things that a question asks for, such as its words. An entry is a passage that has one."""

    size: int
    row: Ints
    passage: Ints
    new: Floats
    """What an entry adds to `match` while the path lacks its row."""
    old: Floats
    """And once the path has it."""


class _Links(NamedTuple):
    """The ways out of one passage."""

    mentions: Ints
    name: Ints
    logits: Floats
    """For each mention."""
    origin: Ints
    """For each link, its place in `mentions`."""
    target: Ints
    target_logits: Floats


class Evidence:
    """Which passages have the patterns of a batch of questions."""

    def __init__(self, graph: PassageGraph, matches: Matches) -> None:
        self.graph, self.matches = graph, matches
        passage = graph.passage_of_sentence[matches.sentence]
        titled = graph.collection.is_heading[matches.sentence]
        copies = np.where(titled, graph.siblings[passage], 1)  # A title speaks for each passage under it.
        pattern, passage, titled = (
            matches.pattern.repeat(copies),
            ranges(passage, copies),
            titled.repeat(copies),
        )
        self.in_passages = counts = matches.tally(pattern, passage)
        self.in_titles = matches.tally(pattern[titled], passage[titled])
        holders = np.diff(counts.bounds)
        self.idf = _idf(holders, len(graph)) * (holders > 0)
        norm = _K1 * (1 - _B + _B * graph.lengths * len(graph) / graph.lengths.sum())
        self.bm25 = counts.frequency / (counts.frequency + norm[counts.unit])
        self.log_lengths = np.log(graph.lengths)

    def rows(
        self, patterns: Ints, new: Floats | float, old: Floats | float = 0, flat: Floats | float = 0
    ) -> _Rows:
        """Return a row for each pattern, with factors for its BM25 score, and `flat` for its idf alone."""
        entries, row = self.in_passages.entries(patterns)
        idf, bm25 = self.idf[patterns], self.bm25[entries]
        gains = (flat * idf)[row] + (new * idf)[row] * bm25
        return _Rows(len(patterns), row, self.in_passages.unit[entries], gains, (old * idf)[row] * bm25)

    def title_rows(self, patterns: Ints, new: Floats) -> _Rows:
        entries, row = self.in_titles.entries(patterns)
        gains = (new * self.idf[patterns])[row]
        return _Rows(len(patterns), row, self.in_titles.unit[entries], gains, np.zeros(len(row)))


class Question:
    """The model for one question. Each of its three logits is linear in the weights."""

    def __init__(
        self, evidence: Evidence, query: Query, terms: Sequence[int], cosines: Floats, weights: Weights
    ) -> None:
        """`terms` has the term of each of the query's words, and `cosines` each text's with its profile."""
        self._graph = graph = evidence.graph
        self._weights, w, places = weights, weights.match, evidence.matches.places
        self._clauses = clauses = list({clause.pattern: clause for clause in query.clauses}.values())
        capitals = {word.text for word in query.words if word.is_capital or word.is_proper_noun}
        is_name = np.array([clause.is_name or clause.label in capitals for clause in clauses], float)
        words, share = places(c.pattern for c in clauses), np.array([clause.weight for clause in clauses])
        self._idf = share * evidence.idf[words]
        self._asked, subjects = _subjects(graph, query.words, terms, w.new_subject)
        parts = [
            evidence.rows(
                words,
                share * w.new_name * is_name,
                share * (w.old_word + w.old_name * is_name),
                share * w.new_word,
            ),
            evidence.title_rows(words, share * w.new_title_word),
            evidence.rows(places(dict.fromkeys(query.pairs)), w.new_pair),
            subjects,
        ]
        self._rows = _joined(parts)
        self._words, self._title_words = slice(len(words)), slice(len(words), 2 * len(words))
        self._priors = w.profile * cosines[graph.text] + w.length * evidence.log_lengths

        entries, self._sentence_row = evidence.matches.in_sentences.entries(words)
        self._sentence = evidence.matches.in_sentences.unit[entries]
        self._sentence_passage = graph.passage_of_sentence[self._sentence]
        self._has_word = np.zeros(len(graph), bool)
        self._has_word[self._rows.passage] = True
        self._covered: dict[int, Bools] = {}
        self._links: dict[int, _Links] = {}

    def retrieve(self, allowed: Bools) -> tuple[Floats, dict[Path, Floats]]:
        """Return the probability that a path reaches each passage, and what each path adds to that."""
        steps: dict[Path, Floats] = {}
        beam: list[tuple[float, Path]] = [(1, ())]
        for _ in range(_HOPS):
            longer = []
            for probability, path in beam:
                steps[path] = reached = probability * self.next_passage(path, allowed)
                likely = np.flatnonzero(reached > _NEGLIGIBLE).tolist()
                longer += [(float(reached[passage]), (*path, passage)) for passage in likely]
            beam = sorted(longer, reverse=True)[:_BEAM]
        return np.sum(list(steps.values()), axis=0), steps

    def explain(self, passage: int, steps: dict[Path, Floats]) -> Found:
        """Return the likeliest way to a passage. A link is shown if it at least doubles its odds."""
        shares = {path: float(reached[passage]) for path, reached in steps.items()}
        direct = shares.pop(())
        path = max(shares, key=shares.__getitem__) if sum(shares.values()) > direct else ()
        labels = (
            clause.label for clause, has in zip(self._clauses, self._rows_of(passage), strict=False) if has
        )
        found = Found(
            passage, direct + sum(shares.values()), list(dict.fromkeys(filter(None, labels))), None, None
        )
        strongest = 0 if found.labels else -np.inf
        for source, logits in zip(path, self.link_logits(path), strict=True):
            links = self.links(source)
            for link in np.flatnonzero(links.target == passage).tolist():
                if logits[link] > strongest:
                    strongest, mention = logits[link], int(links.mentions[links.origin[link]])
                    found = found._replace(source=source, mention=mention)
        return found

    def match_logits(self, path: Path) -> Floats:
        """Return `match` for each passage."""
        covered, rows, size = self._covered_by(path), self._rows, len(self._graph)
        logits: Floats = self._priors + np.bincount(
            rows.passage, np.where(covered[rows.row], rows.old, rows.new), size
        )
        together = np.bincount(self._sentence, (self._idf * ~covered[self._words])[self._sentence_row])
        best = np.zeros(size)
        np.maximum.at(best, self._sentence_passage, together[self._sentence])
        return logits + self._weights.match.sentence * best

    def link_logits(self, path: Path) -> list[Floats]:
        """Return `link` for the links out of each passage of a path."""
        w, logits = self._weights.link, []
        for source in path:
            links = self.links(source)
            own = links.logits + w.earlier * (source != path[-1])
            if len(path) > 1:
                others = np.concatenate([self.links(other).name for other in path if other != source])
                own = own + w.used * _among(links.name, others)
            logits.append(own[links.origin] + links.target_logits)
        return logits

    def stop_logit(self, path: Path) -> float:
        w, uncovered = self._weights.stop, self._idf @ ~self._covered_by(path)[self._words]
        return float(w.bias + w.hops * len(path) + w.uncovered * uncovered) if path else -np.inf

    def links(self, source: int) -> _Links:
        if source not in self._links:
            graph, w = self._graph, self._weights.link
            mentions = np.arange(graph.bounds[source], graph.bounds[source + 1])
            mentions = mentions[graph.frequency[graph.name[mentions]] > 1]
            name = graph.name[mentions]
            as_source, as_target = _role_logits(w)
            logits = (
                w.bias + as_source[graph.role[mentions]] + w.frequency * np.log(graph.frequency[name] - 1)
            )
            logits += w.whole * graph.whole_share[name]
            logits += w.asked * _among(name, self._asked) + w.context * self._context(source, mentions)
            starts = graph.target_bounds[name]
            sizes = graph.target_bounds[name + 1] - starts
            targets, origin = ranges(starts, sizes), np.arange(len(name)).repeat(sizes)
            # The passages of one document all have its title, which is no link between them.
            is_own = graph.text[graph.target[targets]] == graph.text[source]
            kept = ~(is_own & (graph.target_role[targets] >= Role.IN_TITLE))
            targets, origin = targets[kept], origin[kept]
            target_logits = as_target[graph.target_role[targets]]
            self._links[source] = _Links(mentions, name, logits, origin, graph.target[targets], target_logits)
        return self._links[source]

    def next_passage(self, path: Path, allowed: Bools) -> Floats:
        """Return P(p | path) for each passage. One with no word of the question and no link gets 0."""
        logits, stop = self.match_logits(path), self.stop_logit(path)
        linked = np.zeros(len(allowed), np.float32)
        for source, own in zip(path, self.link_logits(path), strict=True):
            np.add.at(linked, self.links(source).target, np.exp(own, dtype=np.float32))
        is_open = allowed & (self._has_word | (linked > 0))
        is_open[list(path)] = False
        highest = np.max(logits, where=is_open, initial=max(stop, _LOWEST))
        odds = np.exp((logits - highest).clip(_LOWEST, 0), dtype=np.float32) * (linked + is_open) * is_open
        return np.asarray(odds / max(float(odds.sum() + np.exp(stop - highest)), 1))

    def _context(self, source: int, mentions: Ints) -> Floats:
        """Return the share of a passage's matching words, less its title's, in each mention's sentence."""
        graph, rows = self._graph, self._rows_of(source)
        idf = self._idf * ~rows[self._title_words]
        first, count = graph.first_sentence[source], graph.sentences[source]
        own = np.flatnonzero(self._sentence_passage == source)
        weights = np.bincount(self._sentence[own] - first, idf[self._sentence_row[own]], count)
        sentence = graph.collection.spans[first + 1 : first + count, 0].searchsorted(
            graph.start[mentions], "right"
        )
        shares: Floats = weights[sentence] / (idf @ rows[self._words] + _SOME_WORD)
        return shares

    def _rows_of(self, passage: int) -> Bools:
        if passage not in self._covered:
            self._covered[passage] = np.zeros(self._rows.size, bool)
            self._covered[passage][self._rows.row[self._rows.passage == passage]] = True
        return self._covered[passage]

    def _covered_by(self, path: Path) -> Bools:
        covered = np.zeros(self._rows.size, bool)
        for passage in path:
            covered |= self._rows_of(passage)
        return covered


def _joined(parts: Sequence[_Rows]) -> _Rows:
    firsts = list(accumulate((part.size for part in parts), initial=0))
    columns = [(part.row + first, *part[2:]) for part, first in zip(parts, firsts, strict=False)]
    return _Rows(firsts[-1], *map(np.concatenate, zip(*columns, strict=True)))


def _subjects(
    graph: PassageGraph, words: Sequence[Word], terms: Sequence[int], weight: float
) -> tuple[Ints, _Rows]:
    """Return the names in a question, and a row for each with the passages that are about it.

    A name inside a longer one that a passage is about is no subject. Nor is a run of function words in
    lower case, though a title may consist of them.
    """
    start = np.arange(len(terms)).repeat(_SUBJECT_WORDS)
    end = start + np.tile(np.arange(1, _SUBJECT_WORDS + 1), len(terms))
    start, end = start[end <= len(terms)], end[end <= len(terms)]
    telling = bounds_of([word.is_content or word.is_capital for word in words])
    start, end = start[telling[end] > telling[start]], end[telling[end] > telling[start]]
    name = graph.names_of(name_keys(np.array(terms, np.uint64), start, end))
    start, end, name = start[name >= 0], end[name >= 0], name[name >= 0]
    sizes = graph.target_bounds[name + 1] - graph.target_bounds[name]
    targets, place = ranges(graph.target_bounds[name], sizes), np.arange(len(name)).repeat(sizes)
    is_about = graph.target_role[targets] & SUBJECT > 0
    targets, place = targets[is_about], place[is_about]
    # Runs are in the order of their starts, and then of their ends.
    reach = np.zeros(len(terms) + 1, int)
    np.maximum.at(reach, start[place] + 1, end[place])
    is_outer = (end[place] == reach[start[place] + 1]) & (
        end[place] > np.maximum.accumulate(reach)[start[place]]
    )
    targets, place = targets[is_outer], place[is_outer]
    gains = weight * _idf(graph.frequency[name[place]], len(graph))
    return name, _Rows(len(name), place, graph.target[targets], gains, np.zeros(len(place)))


def _idf(holders: Ints, passages: int) -> Floats:
    highest = min(np.log((passages + 1) / 1.5), _HIGHEST_IDF) if passages else 1
    return np.asarray(np.log((passages + 1) / (holders + 0.5)) / highest)


def _among(values: Ints, others: Ints) -> Bools:
    """`np.isin` for a few dozen values, where it is ten times as slow."""
    return np.asarray((values[:, None] == others).any(axis=1))


@cache
def _role_logits(weights: LinkWeights) -> tuple[Floats, Floats]:
    """Return what each combination of roles adds, in the source and in the target."""
    has = np.array([[bool(roles & role) for role in Role] for roles in range(2 * max(Role))])
    source, target = (
        has @ [getattr(weights, f"{side}_{str(role.name).lower()}") for role in Role]
        for side in ("source", "target")
    )
    return source, target
