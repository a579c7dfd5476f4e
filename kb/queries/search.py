"""Find the documents that answer a query."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.errors import LimitError
from kb.graph.documents import fetch_ids, fetch_passages
from kb.graph.search_index import Index, profiles_part
from kb.graph.sense_model import no_dictionary
from kb.graph.snapshot import Snapshot
from kb.graph.stored_tagger import analyzer_of
from kb.queries.concepts import concept_names
from kb.search.feedback import blend
from kb.search.inb2 import Found, alone, lexical_scores
from kb.search.query import Query, Word, words_of
from kb.search.records import Hit, Over, Results
from kb.search.snippets import Explainer, make_snippet
from kb.settings import Method
from kb.util.arrays import Floats
from kb.util.batches import chunks
from kb.util.blas import one_thread

QUERY_CHARACTERS = 100_000
"""A long article, to find others like it."""
_QUERIES_AT_ONCE = 200
_RELATED_TERMS = 8


class _Ranked(NamedTuple):
    text: int
    document: int
    score: float


@one_thread
def search(
    snapshot: Snapshot,
    queries: Sequence[str],
    *,
    top: int = 10,
    over: Over = Over.WORDS,
    method: Method | None = None,
    snippets: bool = True,
) -> list[Results]:
    """Return the `top` documents for each query, by the base's own method unless one is given."""
    if (longest := max(map(len, queries), default=0)) > QUERY_CHARACTERS:
        raise LimitError(
            f"A query has {longest:,} characters, and the limit is {QUERY_CHARACTERS:,}. Shorten it."
        )
    searcher = _Searcher(snapshot, over, method or snapshot.manifest.settings.method)
    return [
        results
        for some in chunks(queries, _QUERIES_AT_ONCE)
        for results in searcher.search(some, top, snippets)
    ]


class _Searcher:
    """Answers a batch of queries with one round trip for their terms and one for their hits."""

    def __init__(self, snapshot: Snapshot, over: Over, method: Method) -> None:
        part = profiles_part(snapshot.manifest, over)
        if part is None:
            raise no_dictionary(snapshot)
        self._snapshot = snapshot
        self._over = over
        self._method = method
        self._index = Index(snapshot, over, part)
        self._collection = self._index.collection

    def search(self, texts: Sequence[str], top: int, snippets: bool) -> list[Results]:
        queries = [Query(words) for words in self._words(texts)]
        related = [self._related(query) if snippets else [] for query in queries]
        wanted = [terms for query in queries for terms in query.ranges()]
        found = self._index.fetch_occurrences([*wanted, *(alone(term) for own in related for term in own)])
        rankings = [self._rank(query, found, top) for query in queries]
        if snippets:
            explainers = [
                Explainer(self._collection, found, names, own)
                for names, own in zip(self._names(queries), related, strict=True)
            ]
            hits = self._explained_hits(rankings, explainers)
        else:
            hits = self._plain_hits(rankings)
        return [
            Results([next(hits) for _ in ranking], query.unknown(found))
            for query, ranking in zip(queries, rankings, strict=True)
        ]

    def _words(self, texts: Sequence[str]) -> list[list[Word]]:
        tokens = analyzer_of(self._snapshot).analyze(texts)
        concepts = None
        if self._over == Over.CONCEPTS:
            from kb.concepts.decoding import choose_concepts
            from kb.queries.disambiguation import find_ambiguities

            concepts = choose_concepts(find_ambiguities(self._snapshot, tokens))
        return words_of(tokens, self._snapshot.manifest.language, concepts)

    def _related(self, query: Query) -> list[int]:
        if self._method == Method.PAPER:
            return []
        return self._index.profiles().related(query.counts(), _RELATED_TERMS)

    def _rank(self, query: Query, found: Found, top: int) -> list[_Ranked]:
        if not query.known(found):
            return []
        scores = self._scores(query, found)
        best = self._collection.best(scores, top)
        return [_Ranked(text, document, float(scores[text])) for text, document in best]

    def _scores(self, query: Query, found: Found) -> Floats:
        if self._method == Method.PAPER:
            return self._index.dsir().scores(query.counts())
        lexical = lexical_scores(query.counts(), found, self._collection.lengths)
        return blend(lexical, self._collection.profiles, *self._index.profiles().of_query(query.known(found)))

    def _names(self, queries: Sequence[Query]) -> list[dict[int, str]]:
        """Return what each query's terms are called: the word as it was typed, with its concept's name."""
        concepts = {word.concept for query in queries for word in query.words if word.concept >= 0}
        names = concept_names(self._snapshot, concepts) if concepts else {}
        notes = {concept: f" ({name})" for concept, name in names.items()}
        return [{w.term: w.text + notes.get(w.concept, "") for w in query.words} for query in queries]

    def _plain_hits(self, rankings: Sequence[list[_Ranked]]) -> Iterator[Hit]:
        ranked = [hit for ranking in rankings for hit in ranking]
        numbers = self._collection.numbers[[hit.document for hit in ranked]].tolist()
        ids = fetch_ids(self._snapshot, set(numbers))
        return (Hit(ids[number], hit.score) for number, hit in zip(numbers, ranked, strict=True))

    def _explained_hits(
        self, rankings: Sequence[list[_Ranked]], explainers: Sequence[Explainer]
    ) -> Iterator[Hit]:
        ranked = [(hit, why) for ranking, why in zip(rankings, explainers, strict=True) for hit in ranking]
        spans = [self._collection.span(hit.document, why.best_sentence(hit.text)) for hit, why in ranked]
        passages = fetch_passages(self._snapshot, spans)
        words = self._words([passage.text for passage in passages])
        for (hit, why), passage, own in zip(ranked, passages, words, strict=True):
            snippet, highlights = make_snippet(passage.text, why.highlights(own))
            yield Hit(
                passage.id,
                hit.score,
                passage.title,
                passage.source,
                snippet,
                why.matched(hit.text),
                highlights,
            )
