"""Find the passages that together answer a question."""

from collections.abc import Iterator, Sequence

import numpy as np

from kb.corpus.document import span_in_text
from kb.graph.documents import fetch_passages
from kb.graph.search_index import read_variants
from kb.graph.snapshot import Snapshot
from kb.queries.search import Searcher
from kb.search.inverted_index import Selection, top_k
from kb.search.multi_hop import Evidence, Found, Question, Weights
from kb.search.passages import PassageGraph, name_keys
from kb.search.query import Query
from kb.search.records import Over, Passage, Span, Via
from kb.settings import Method
from kb.util.arrays import Floats, bounds_of
from kb.util.batches import chunks
from kb.util.blas import one_thread

_PROFILES_AT_ONCE = 32


@one_thread
def retrieve(
    snapshot: Snapshot,
    questions: Sequence[str],
    *,
    top: int = 5,
    where: Sequence[str] = (),
    topic: str | None = None,
    distinct: bool = False,
) -> list[list[Passage]]:
    """Return the `top` passages for each question; if `distinct`, each from another document.

    Only the documents that meet `where` and have the `topic` are returned or passed through.
    """
    retriever = Retriever(snapshot)
    selection = retriever.searcher.select(where, topic)
    return [
        passages
        for texts in retriever.searcher.batches(questions)
        for passages in retriever.retrieve(texts, selection, top, distinct)
    ]


class Retriever:
    """Answers a batch of questions with one round trip for their terms and one for their passages."""

    def __init__(self, snapshot: Snapshot) -> None:
        snapshot.require_learned("passages to retrieve")
        self._snapshot = snapshot
        self.searcher = Searcher(snapshot, Over.WORDS, Method.DEFAULT)
        index = self.searcher.index
        self.graph = index.derived(
            "passages", lambda: PassageGraph(index.collection, index.passages(), self._aliases())
        )

    def read(self, texts: Sequence[str]) -> Iterator[tuple[Evidence, Query, list[int], Floats]]:
        """Yield what the model needs of each question."""
        queries = self.searcher.queries(texts)
        index = self.searcher.index
        for query in queries:
            query.clauses = self.searcher.builder.widened(query)
        matches = index.match(own for q in queries for own in (*(c.pattern for c in q.clauses), *q.pairs))
        evidence = Evidence(self.graph, matches)
        for some in chunks(queries, _PROFILES_AT_ONCE):
            profiles = np.array([index.profiles().of_query(query.profile_weights()) for query in some])
            for query, cosines in zip(some, profiles @ index.collection.profiles.T, strict=True):
                yield evidence, query, list(map(self.searcher.builder.commonest_term, query.words)), cosines

    def retrieve(
        self, texts: Sequence[str], selection: Selection, top: int, distinct: bool
    ) -> Iterator[list[Passage]]:
        graph, weights = self.graph, Weights()
        allowed, answers = selection.counts[graph.text] > 0, []
        for asked in self.read(texts):
            question = Question(*asked, weights)
            scores, steps = question.retrieve(allowed)
            best = top_k(scores, top * int(graph.siblings.max(initial=1)) if distinct else top)
            if distinct:
                best = best[np.sort(np.unique(graph.text[best], return_index=True)[1])[:top]]
            answers.append([question.explain(passage, steps) for passage in best.tolist()])
        passages = self._passages([found for answer in answers for found in answer], selection)
        return ([next(passages) for _ in answer] for answer in answers)

    def _passages(self, hits: Sequence[Found], selection: Selection) -> Iterator[Passage]:
        """Read the hits, and the passages that led to them. Of copies, the first document stands for all."""
        graph = self.graph
        wanted = list(
            {passage for hit in hits for passage in (hit.passage, hit.source) if passage is not None}
        )
        documents = selection.documents[selection.bounds[graph.text[wanted]]]
        first = graph.first_sentence[wanted]
        spans = list(map(graph.collection.span, documents, first, first + graph.sentences[wanted] - 1))
        read = dict(zip(wanted, zip(spans, fetch_passages(self._snapshot, spans), strict=True), strict=True))
        # Names are placed in the text's first document, whose spacing a copy need not share.
        named = [
            (hit.source, hit.mention) for hit in hits if hit.source is not None and hit.mention is not None
        ]
        numbers = graph.collection.numbers[graph.collection.originals]
        mentions = [(int(numbers[graph.text[source]]), *graph.extent(mention)) for source, mention in named]
        names = iter(fetch_passages(self._snapshot, mentions) if mentions else [])

        def span_of(passage: int) -> Span:
            (_, start, end), stored = read[passage]
            return Span(stored.id, *span_in_text(stored.title, start, end))

        for hit in hits:
            span, stored = span_of(hit.passage), read[hit.passage][1]
            text = stored.text[len(stored.text) - (span.end - span.start) :]
            via = Via(hit.labels)
            if hit.source is not None:
                via = Via([" ".join(next(names).text.split())], span_of(hit.source))
            yield Passage(
                span.id, span.start, span.end, text, hit.probability, via, stored.title, stored.source
            )

    def _aliases(self) -> dict[int, int]:
        """Return, for each form of a term that has several, the term's own name. Both are hashes."""
        if not (forms := read_variants(self._snapshot).forms):
            return {}
        words = self.searcher.words([text for texts in forms for text in texts])
        terms, bounds = [word.term for own in words for word in own], bounds_of(list(map(len, words)))
        keys = name_keys(np.array([*terms, 0], np.uint64), bounds[:-1], bounds[1:])
        sizes = list(map(len, forms))
        names = keys[bounds_of(sizes)[:-1]].repeat(sizes)
        return dict(zip(keys[keys != names].tolist(), names[keys != names].tolist(), strict=True))
