"""Multi-hop retrieval: a beam search over paths of passages, with no language model.

A log-linear model gives the next passage p of a path the probability

    P(p | path) ∝ exp(match(p, path)) · (1 + Σ exp(link(s, name, p)))

`match` rewards the question's words that the path does not cover yet. The sum runs over the names that p
shares with a passage s of the path. The path may also stop. A passage's score is the probability that
a path reaches it, so the first hits hedge between the likely ways to the answer.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from kb.search.inverted_index import Matches, top_k
from kb.search.passages import SUBJECT, PassageGraph, Role, name_keys
from kb.search.query import Query, Word
from kb.util.arrays import Bools, Floats, Ints, ranges

_BEAM = 2
_HOPS = 4
_NEGLIGIBLE = 0.02
"""A path that is less likely than this is not extended."""
_SUBJECT_WORDS = 12
_K1, _B = 0.9, 0.4
"""Of BM25."""
_HIGHEST_IDF = 7.5
"""That of a word in one passage of 3,000. Idfs are divided by it, or in a smaller collection by its own."""
_SOME_WORD = 0.4


class MatchWeights(NamedTuple):
    """Each but `length` multiplies an idf. New is what no passage of the path has."""

    new_word: float = 1.94
    new_word_bm25: float = -1.64
    new_name: float = 2.8
    """For a word with a capital."""
    old_word_bm25: float = 0.21
    old_name: float = -1.55
    new_pair: float = 0.88
    new_title_word: float = 1.38
    new_subject: float = 3.94
    """The question names what the passage is about."""
    sentence: float = 2.54
    """The new words of the passage's best sentence."""
    length: float = -0.64


class LinkWeights(NamedTuple):
    bias: float = 3.88
    frequency: float = -1.24
    """The logarithm of how many other passages have the name."""
    asked: float = -2.41
    """The question has the name, so it is no news."""
    context: float = 1.33
    """The share of the source's matching words that stand in the name's sentence."""
    earlier: float = -1.57
    """The source is not the path's last passage."""
    used: float = -2.01
    """Two passages of the path have the name."""
    source_repeated: float = -0.3
    source_lead: float = 1.4
    source_whole: float = 2.05
    source_common: float = -0.75
    source_in_title: float = 0.19
    source_opening: float = -1.12
    source_title: float = -1.09
    target_repeated: float = 0.69
    target_lead: float = 1.09
    target_whole: float = 0.76
    target_common: float = -0.44
    target_in_title: float = 1.07
    target_opening: float = 0.78
    target_title: float = 1.8


class StopWeights(NamedTuple):
    bias: float = 1.51
    hops: float = 5.74
    uncovered: float = -1.98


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


class Question:
    """The model for one question. Each of its three logits is linear in the weights."""

    def __init__(self, evidence: Evidence, query: Query, terms: Sequence[int], weights: Weights) -> None:
        """`terms` has the term of each of the query's words."""
        self._graph = graph = evidence.graph
        self._evidence, self._weights = evidence, weights
        self._clauses = clauses = list({clause.pattern: clause for clause in query.clauses}.values())
        capitals = {word.text for word in query.words if word.is_capital or word.is_proper_noun}
        places = evidence.matches.places(
            [*(clause.pattern for clause in clauses), *dict.fromkeys(query.pairs)]
        )
        count, w = len(clauses), weights.match
        idf = evidence.idf[places]
        idf[:count] *= [clause.weight for clause in clauses]
        self._idf = idf[:count]
        is_word = np.arange(len(places)) < count
        is_name = np.zeros(len(places))
        is_name[:count] = [clause.is_name or clause.label in capitals for clause in clauses]

        # A row is a word, a pair, a word in a title, or a subject. An entry is a passage that has one.
        entries, row = evidence.in_passages.entries(places)
        bm25 = evidence.bm25[entries]
        per_bm25 = idf * np.where(is_word, w.new_word_bm25 + w.new_name * is_name, w.new_pair)
        new = (w.new_word * idf * is_word)[row] + per_bm25[row] * bm25
        old = (idf * (w.old_word_bm25 * is_word + w.old_name * is_name))[row] * bm25
        titles, title_row = evidence.in_titles.entries(places[:count])
        self._asked, subject_row, about, rarity = _subjects(graph, query.words, terms)
        self._row = np.concatenate([row, len(places) + title_row, len(places) + count + subject_row])
        self._passage = np.concatenate(
            [evidence.in_passages.unit[entries], evidence.in_titles.unit[titles], about]
        )
        self._new = np.concatenate([new, w.new_title_word * idf[title_row], w.new_subject * rarity])
        self._old = np.concatenate([old, np.zeros(len(self._row) - len(old))])
        self._rows = len(places) + count + len(self._asked)
        self._title_rows = slice(len(places), len(places) + count)

        entries, self._sentence_row = evidence.matches.in_sentences.entries(places[:count])
        self._sentence = evidence.matches.in_sentences.unit[entries]
        self._sentence_passage = graph.passage_of_sentence[self._sentence]
        self._has_word = np.zeros(len(graph), bool)
        self._has_word[self._passage] = True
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
                best = top_k(reached - _NEGLIGIBLE, _BEAM).tolist()
                longer += [(float(reached[passage]), (*path, passage)) for passage in best]
            beam = sorted(longer, reverse=True)[:_BEAM]
        return sum(steps.values(), np.zeros(len(allowed))), steps

    def explain(self, passage: int, steps: dict[Path, Floats]) -> Found:
        """Return the likeliest way to a passage. A link is shown if it at least doubles its odds."""
        shares = {path: float(reached[passage]) for path, reached in steps.items()}
        path = max(shares, key=shares.__getitem__)
        labels = (
            clause.label for clause, has in zip(self._clauses, self._rows_of(passage), strict=False) if has
        )
        found = Found(passage, sum(shares.values()), list(dict.fromkeys(filter(None, labels))), None, None)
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
        covered, w, size = self._covered_by(path), self._weights.match, len(self._graph)
        logits: Floats = w.length * self._evidence.log_lengths
        logits += np.bincount(self._passage, np.where(covered[self._row], self._old, self._new), size)
        together = np.bincount(self._sentence, (self._idf * ~covered[: len(self._idf)])[self._sentence_row])
        best = np.zeros(size)
        np.maximum.at(best, self._sentence_passage, together[self._sentence])
        return logits + w.sentence * best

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
        w, uncovered = self._weights.stop, self._idf @ ~self._covered_by(path)[: len(self._idf)]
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
        linked = np.zeros(len(allowed))
        for source, logits in zip(path, self.link_logits(path), strict=True):
            np.add.at(linked, self.links(source).target, np.exp(logits))
        is_open = allowed & (self._has_word | (linked > 0))
        is_open[list(path)] = False
        candidates = np.flatnonzero(is_open)
        logits, stop = self.match_logits(path)[candidates], self.stop_logit(path)
        highest = logits.max(initial=max(stop, np.finfo(float).min))
        odds = np.exp(logits - highest) * (1 + linked[candidates])
        probabilities = np.zeros(len(allowed))
        probabilities[candidates] = odds / (odds.sum() + np.exp(stop - highest))
        return probabilities

    def _context(self, source: int, mentions: Ints) -> Floats:
        """Return the share of a passage's matching words, less its title's, in each mention's sentence."""
        graph, rows = self._graph, self._rows_of(source)
        idf = self._idf * ~rows[self._title_rows]
        first, count = graph.first_sentence[source], graph.sentences[source]
        own = np.flatnonzero(self._sentence_passage == source)
        weights = np.bincount(self._sentence[own] - first, idf[self._sentence_row[own]], count)
        sentence = graph.collection.spans[first + 1 : first + count, 0].searchsorted(
            graph.start[mentions], "right"
        )
        shares: Floats = weights[sentence] / (idf @ rows[: len(idf)] + _SOME_WORD)
        return shares

    def _rows_of(self, passage: int) -> Bools:
        if passage not in self._covered:
            self._covered[passage] = np.zeros(self._rows, bool)
            self._covered[passage][self._row[self._passage == passage]] = True
        return self._covered[passage]

    def _covered_by(self, path: Path) -> Bools:
        covered = np.zeros(self._rows, bool)
        for passage in path:
            covered |= self._rows_of(passage)
        return covered


def _subjects(
    graph: PassageGraph, words: Sequence[Word], terms: Sequence[int]
) -> tuple[Ints, Ints, Ints, Floats]:
    """Return the names in a question, and the passages that are about one: the name's place, and its idf.

    A name inside a longer one that a passage is about is no subject.
    """
    start = np.arange(len(words)).repeat(_SUBJECT_WORDS)
    end = start + np.tile(np.arange(1, _SUBJECT_WORDS + 1), len(words))
    start, end = start[end <= len(words)], end[end <= len(words)]
    name = graph.names_of(name_keys(np.array(terms, np.uint64), start, end))
    start, end, name = start[name >= 0], end[name >= 0], name[name >= 0]
    sizes = graph.target_bounds[name + 1] - graph.target_bounds[name]
    targets, place = ranges(graph.target_bounds[name], sizes), np.arange(len(name)).repeat(sizes)
    is_about = graph.target_role[targets] & SUBJECT > 0
    targets, place = targets[is_about], place[is_about]
    # Runs are in the order of their starts, and then of their ends.
    reach = np.zeros(len(words) + 1, int)
    np.maximum.at(reach, start[place] + 1, end[place])
    is_outer = (end[place] == reach[start[place] + 1]) & (
        end[place] > np.maximum.accumulate(reach)[start[place]]
    )
    targets, place = targets[is_outer], place[is_outer]
    return name, place, graph.target[targets], _idf(graph.frequency[name[place]], len(graph))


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
