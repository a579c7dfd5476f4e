"""Find the documents that answer a query."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kb.corpus.document import span_in_text
from kb.errors import InputError, LimitError, NotFoundError, quoted
from kb.graph.documents import fetch_documents, fetch_ids, fetch_passages, find_numbers
from kb.graph.search_index import Index, profiles_part, read_variants
from kb.graph.sense_model import no_dictionary
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.queries.fields import matching_documents
from kb.search.feedback import FeedbackWeights, breadth_of, with_feedback
from kb.search.inb2 import InB2, LexicalWeights
from kb.search.inverted_index import Matches, Pattern, Selection, top_k
from kb.search.query import Clause, Query, QueryBuilder, Word, words_of
from kb.search.query_parser import ParsedQuery, parse_query
from kb.search.records import Hit, Over, Results
from kb.search.snippets import Explainer, make_snippet
from kb.settings import Method
from kb.util.arrays import Bools, Floats, Ints
from kb.util.batches import chunks
from kb.util.blas import one_thread

QUERY_CHARACTERS = 100_000
"""A long article, to find others like it."""
_MOST_QUERIES_AT_ONCE = 1_000
_QUERIES_BY_POSITIONS = 2_000_000_000
"""Bounds the postings that one batch holds: the larger the index, the fewer its queries."""
_RELATED_TERMS = 8
_LEAST_SCORE = 1e-9
"""Of a match, which is a hit even where the paper's cosine is 0."""


class Ranking(NamedTuple):
    """One page of the hits of a query."""

    texts: Ints
    documents: Ints
    scores: list[float]
    related: list[bool]
    matches: int


@one_thread
def search(
    snapshot: Snapshot,
    queries: Sequence[str],
    *,
    top: int = 10,
    offset: int = 0,
    where: Sequence[str] = (),
    topic: str | None = None,
    operators: bool = False,
    over: Over = Over.WORDS,
    method: Method | None = None,
    snippets: bool = True,
) -> list[Results]:
    """Return `top` documents for each query, by the base's own method unless one is given.

    Only the documents that meet `where` and have the `topic` can be hits. All count in the statistics.
    """
    searcher = Searcher(snapshot, over, method)
    selection, page = searcher.select(where, topic), slice(offset, offset + top)
    return [
        results
        for texts in searcher.batches(queries)
        for results in searcher.search(texts, operators, selection, page, snippets)
    ]


@one_thread
def search_like(
    snapshot: Snapshot,
    id_: str,
    *,
    top: int = 10,
    offset: int = 0,
    where: Sequence[str] = (),
    topic: str | None = None,
    over: Over = Over.WORDS,
    method: Method | None = None,
) -> Results:
    """Return the other documents that best answer a document's own text."""
    found = fetch_documents(snapshot, find_numbers(snapshot, [id_]).values())
    if not found:
        raise NotFoundError(f'"{snapshot.manifest.name}" has no document {quoted(id_)}.')
    [(number, document)] = found.items()
    searcher = Searcher(snapshot, over, method, breadth=1)
    selection, page = searcher.select(where, topic, without=number), slice(offset, offset + top)
    [results] = searcher.search([document.content[:QUERY_CHARACTERS]], False, selection, page, True)
    return Results(results.hits, [], results.matches)


class Searcher:
    """Answers a batch of queries with one round trip for their terms and one for their hits."""

    def __init__(
        self, snapshot: Snapshot, over: Over, method: Method | None, breadth: float | None = None
    ) -> None:
        """Without a `breadth`, each query's own is estimated."""
        part = profiles_part(snapshot.manifest, over)
        if part is None:
            raise no_dictionary(snapshot)
        self._snapshot = snapshot
        self._over = over
        self._by_paper = (method or snapshot.manifest.settings.method) == Method.PAPER
        self._breadth = breadth
        self.index = Index(snapshot, over, part)
        self.weights = LexicalWeights(), FeedbackWeights()
        lexicon = self.index.lexicon() if over == Over.WORDS else None
        variants = read_variants(snapshot) if over == Over.WORDS and not self._by_paper else None
        self.builder = QueryBuilder(self.words, snapshot.manifest.language, lexicon, variants)

    def select(self, where: Sequence[str], topic: str | None, without: int | None = None) -> Selection:
        """Return the documents that meet some conditions and have a topic, less one."""
        within = None
        if topic is not None:
            from kb.queries.topics import documents_about  # Other searches need none of SciPy.

            within = documents_about(self._snapshot, topic)
        if (matching := matching_documents(self._snapshot, where)) is not None:
            within = matching if within is None else np.intersect1d(within, matching)
        return self.index.collection.select(within, without)

    def batches(self, texts: Sequence[str]) -> Iterator[list[str]]:
        if (longest := max(map(len, texts), default=0)) > QUERY_CHARACTERS:
            raise LimitError(
                f"A query has {longest:,} characters, and the limit is {QUERY_CHARACTERS:,}. Shorten it."
            )
        size = _QUERIES_BY_POSITIONS // (1 + int(self.index.collection.sentence_starts[-1]))
        return chunks(texts, max(1, min(size, _MOST_QUERIES_AT_ONCE)))

    def words(self, texts: Sequence[str]) -> list[list[Word]]:
        tokens = analyzer_of(self._snapshot).analyze(texts)
        concepts = None
        if self._over == Over.CONCEPTS:
            from kb.concepts.decoding import choose_concepts
            from kb.queries.disambiguation import find_ambiguities

            concepts = choose_concepts(find_ambiguities(self._snapshot, tokens))
        return words_of(tokens, self._snapshot.manifest.language, concepts)

    def queries(self, texts: Sequence[str], operators: bool = False) -> list[Query]:
        parsed = [parse_query(text) if operators else ParsedQuery(text, []) for text in texts]
        if operands := [operand for each in parsed for operand in each.operands]:
            if self._over == Over.CONCEPTS:
                raise InputError(
                    "A search over concepts has no operators. Read them as text with `plain=True`."
                )
            if any(each.is_prefix or not (each.is_excluded and each.text.isalnum()) for each in operands):
                self._snapshot.require_learned("phrases and prefixes")
        return self.builder.build(parsed)

    def search(
        self, texts: Sequence[str], operators: bool, selection: Selection, page: slice, snippets: bool
    ) -> list[Results]:
        queries = self.queries(texts, operators)
        matches = self.index.match(pattern for query in queries for pattern in query.patterns())
        lexical = InB2(matches)
        rankings = [self.rank(query, lexical, selection, page) for query in queries]
        hits = self._explained_hits(queries, rankings, matches) if snippets else self._plain_hits(rankings)
        return [
            Results(
                [next(hits) for _ in ranking.scores],
                _unknown(query, matches),
                ranking.matches,
                self.builder.corrected(text, query) if snippets else None,
            )
            for text, query, ranking in zip(texts, queries, rankings, strict=True)
        ]

    def rank(self, query: Query, lexical: InB2, selection: Selection, page: slice) -> Ranking:
        matches, allowed = lexical.matches, selection.counts > 0
        for pattern in query.required:
            allowed &= matches.having([pattern])
        if query.excluded:
            allowed &= ~matches.having(query.excluded)
        has_word = allowed & matches.having(clause.pattern for clause in query.clauses if clause.label)
        scores = self._scores(query, lexical, allowed) if has_word.any() else np.zeros(len(allowed))
        scores = np.maximum(scores, has_word * _LEAST_SCORE)
        texts, documents = (own[page] for own in selection.of(top_k(scores, page.stop)))
        count = int(selection.counts @ has_word)
        return Ranking(texts, documents, scores[texts].tolist(), (~has_word[texts]).tolist(), count)

    def _scores(self, query: Query, lexical: InB2, allowed: Bools) -> Floats:
        if self._by_paper:
            return self.index.dsir().scores(query.counts()) * allowed
        lexical_weights, weights = self.weights
        scores = lexical.scores(query, lexical_weights) * allowed
        scores /= scores.max()
        if not (breadth := self._breadth or breadth_of(query, scores, weights)):
            return scores
        profile = self.index.profiles().of_query(query.profile_weights())
        return with_feedback(scores - ~allowed, self.index.collection.profiles, profile, breadth, weights)

    def _plain_hits(self, rankings: Sequence[Ranking]) -> Iterator[Hit]:
        numbers = [self.index.collection.numbers[ranking.documents].tolist() for ranking in rankings]
        ids = fetch_ids(self._snapshot, set().union(*numbers))
        for own, ranking in zip(numbers, rankings, strict=True):
            for number, score, related in zip(own, ranking.scores, ranking.related, strict=True):
                yield Hit(ids[number], score, related=related)

    def _explained_hits(
        self, queries: Sequence[Query], rankings: Sequence[Ranking], matches: Matches
    ) -> Iterator[Hit]:
        """Explain a related hit by related terms, which take one more round trip."""
        related = [self._related(q) if any(r.related) else [] for q, r in zip(queries, rankings, strict=True)]
        further = self.index.match(clause.pattern for clauses in related for clause in clauses)
        hits, spans = [], []
        for clauses, others, ranking in zip(self._labelled(queries), related, rankings, strict=True):
            by_words = Explainer(matches, clauses, ranking.texts)
            by_others = Explainer(further, others, ranking.texts) if others else by_words
            for text, document, score, is_related in zip(*ranking[:4], strict=True):
                why = by_others if is_related else by_words
                sentence = why.best_sentence(text)
                spans.append(self.index.collection.span(document, sentence, sentence))
                hits.append((score, why.matched(text), is_related, why))
        passages = fetch_passages(self._snapshot, spans)
        words = self.words([passage.text for passage in passages])
        for hit, (_, *span), passage, own in zip(hits, spans, passages, words, strict=True):
            (score, matched, is_related, why), (id_, title, source, _) = hit, passage
            snippet, highlights = make_snippet(passage.text, why.highlights(own))
            place = span_in_text(title, *span)
            yield Hit(id_, score, title, source, snippet, matched, highlights, is_related, *place)

    def _related(self, query: Query) -> list[Clause]:
        terms = (
            [] if self._by_paper else self.index.profiles().related(query.profile_weights(), _RELATED_TERMS)
        )
        own = [Clause(pattern) for clause in query.clauses for pattern in (clause.pattern, clause.relatives)]
        return own + [Clause((((term,),),)) for term in terms]

    def _labelled(self, queries: Sequence[Query]) -> list[list[Clause]]:
        """Return the clauses that were typed. Over concepts, each label gets its concept's name."""
        names = {}
        if concepts := {word.concept for query in queries for word in query.words if word.concept >= 0}:
            from kb.queries.concepts import concept_names

            names = concept_names(self._snapshot, concepts)
        labelled = []
        for query in queries:
            notes: dict[Pattern, str] = {
                (((w.term,),),): f" ({names[w.concept]})" for w in query.words if w.concept in names
            }
            own = [clause for clause in query.clauses if clause.label]
            labelled.append([each._replace(label=each.label + notes.get(each.pattern, "")) for each in own])
        return labelled


def _unknown(query: Query, matches: Matches) -> list[str]:
    typed = (clause for clause in query.clauses if clause.label and not clause.is_guess)
    return list(dict.fromkeys(clause.label for clause in typed if not matches.occurs(clause.pattern)))
