"""The Python interface, which the command line and the HTTP service also use.

Its questions are here, and its changes in `kb.changing`. Each method imports what only it needs, so that a
one-word question starts as fast as the driver does.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.chains.records import Chain, Keyphrase, Segment, Sentence
from kb.changing import Changing
from kb.concepts.records import Concept, SenseToken
from kb.export.options import ExportFormat, ExportOptions
from kb.graph.snapshot import Snapshot
from kb.queries.records import Finding, Info, RankedTerm, Similarity, Term, TreeNode, Unit
from kb.review.records import Decision
from kb.search.records import Over, Results
from kb.settings import Measure, Method, choose, require_positive
from kb.util.batches import storable, text_batches

if TYPE_CHECKING:
    from kb.text import Text


class KnowledgeBase(Changing):
    """One named base in Neo4j. Safe to share between threads; it always answers from the live state.

    Without an `address`, the `NEO4J_*` variables name the server, or else a local one is started.
    Changes run on `workers` local processes (one a core by default), or on a Dask `scheduler`.
    """

    # The base and its taxonomy

    def dump(self, path: str | Path) -> None:
        """Write the whole base to one file."""
        from kb.graph.archive import dump

        dump(self._connected(), Path(path), self._progress)

    def export(
        self,
        path: str | Path,
        format: ExportFormat | str,
        *,
        base_uri: str | None = None,
        accepted: bool = False,
        max_rules: int | None = None,
    ) -> None:
        """Write SKOS, GraphML, synonym rules or a sheet to review. An edited file is not replaced."""
        from kb.export.target import write_export
        from kb.queries.export import export

        options = ExportOptions(choose(ExportFormat, format), base_uri, accepted, max_rules)
        write_export(path, self._ask(partial(export, options=options)))

    def decisions(self) -> list[Decision]:
        """Return the review decisions, the oldest first."""
        from kb.graph.decisions import read_review

        return self._ask(read_review).decisions

    def check(self) -> list[Finding]:
        """Test the base's invariants, and return each with the number of times that it is broken."""
        from kb.queries.check import check

        return self._ask(check)

    def bases(self) -> list[Info]:
        """Describe all the bases on the server."""
        from kb.queries.info import describe_bases

        return describe_bases(self._graph, self._progress)

    def term(self, word: str) -> Term:
        """Return a word's senses, forms, nearest terms and examples."""
        from kb.queries.terms import describe_term

        return self._ask(partial(describe_term, word=word))

    def terms(self, top: int | None = None) -> list[RankedTerm]:
        """Return the terms, the most characteristic first."""
        from kb.queries.terms import rank_terms

        require_positive(top=top)
        return self._ask(partial(rank_terms, top=top))

    def tree(self, word: str | None = None, *, node: str | None = None, depth: int = 2) -> list[TreeNode]:
        """Return, depth first, the way to a word's senses, or some levels below a node or the root."""
        from kb.queries.terms import outline_below, outline_to

        require_positive(depth=depth)
        if word is not None:
            return self._ask(partial(outline_to, word=word))
        return self._ask(partial(outline_below, node=node and storable(node), depth=depth))

    def similarity(self, a: str, b: str, measure: Measure | str = Measure.LIN) -> Similarity:
        """Score two words by their best pair of senses."""
        from kb.queries.similarity import compare_words

        return self._ask(partial(compare_words, a=a, b=b, measure=choose(Measure, measure)))

    def similarities(
        self, pairs: Iterable[tuple[str, str]], measure: Measure | str = Measure.LIN
    ) -> list[Similarity]:
        """Score many pairs at once. A pair with an unknown word has the score None."""
        from kb.queries.similarity import compare_pairs

        return self._ask(partial(compare_pairs, pairs=list(pairs), measure=choose(Measure, measure)))

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> list[dict[str, Any]]:
        """Run Cypher, or a recipe by name. `$kb` is the base's name."""
        from kb.queries.cypher import run_cypher

        return run_cypher(self._graph, query, {"kb": self.name, **(parameters or {})}, write)

    def browser_url(self, word: str | None = None) -> str:
        """Return a link that opens Neo4j Browser on the top of the taxonomy, or on a word."""
        from kb.queries.browser import recipe_url

        if word is None:
            return recipe_url(self.address, "draw_top", kb=self.info().name)
        return recipe_url(self.address, "draw_word", kb=self.name, word=self.term(word).term)

    # Texts

    def read(
        self, texts: Iterable[str], *, method: Method | str | None = None, sentence_per_line: bool = False
    ) -> Iterator["Text"]:
        """Read many texts in few round trips. Each can then give its chains, summary and so on."""
        from kb.queries.texts import read_texts
        from kb.text import texts_of

        def read(batch: list[str], snapshot: Snapshot) -> list["Text"]:
            chosen = _method(method) or snapshot.manifest.settings.method
            return texts_of(read_texts(snapshot, batch, sentence_per_line), chosen)

        for batch in text_batches(texts):
            yield from self._ask(partial(read, batch))

    def units(self, text: str) -> list[Unit]:
        return next(self.read([text])).units()

    def chains(self, text: str, top: int | None = None, *, method: Method | str | None = None) -> list[Chain]:
        return next(self.read([text], method=method)).chains(top)

    def summarize(
        self, text: str, sentences: int | None = None, *, words: int | None = None
    ) -> list[Sentence]:
        return next(self.read([text])).summary(sentences, words=words)

    def keyphrases(self, text: str, top: int = 10) -> list[Keyphrase]:
        return next(self.read([text])).keyphrases(top)

    def segment(self, text: str, *, sentence_per_line: bool = False) -> list[Segment]:
        return next(self.read([text], sentence_per_line=sentence_per_line)).segments()

    def saved_chains(self) -> dict[str, list[Chain]]:
        """Return the saved chains by document id."""
        from kb.graph.saved_chains import CHAINS, read_chains

        return self._ask(lambda snapshot: read_chains(snapshot, snapshot.manifest.all(CHAINS)))

    # Concepts and search

    def concepts(self, word: str) -> list[Concept]:
        """Return a word's concepts in the dictionary."""
        from kb.queries.concepts import word_concepts

        return self._ask(partial(word_concepts, word=storable(word)))

    def disambiguate(self, text: str, *, sense_order: bool = True) -> list[SenseToken]:
        """Choose a concept for each word of the text that the dictionary has."""
        return next(self.disambiguate_many([text], sense_order=sense_order))

    def disambiguate_many(
        self, texts: Iterable[str], *, sense_order: bool = True, method: Method | str | None = None
    ) -> Iterator[list[SenseToken]]:
        from kb.queries.disambiguation import disambiguate

        for batch in text_batches(texts):
            yield from self._ask(
                partial(disambiguate, texts=batch, sense_order=sense_order, method=_method(method))
            )

    def search(
        self, query: str, top: int = 10, *, over: Over | str = Over.WORDS, method: Method | str | None = None
    ) -> Results:
        """Rank the stored documents for a query."""
        return self.search_many([query], top, over=over, method=method)[0]

    def search_many(
        self,
        queries: Iterable[str],
        top: int = 10,
        *,
        over: Over | str = Over.WORDS,
        method: Method | str | None = None,
        snippets: bool = True,
    ) -> list[Results]:
        """Answer many queries in shared round trips. Without `snippets`, no document's text is read."""
        from kb.queries.search import search

        require_positive(top=top)
        texts, space = list(chain.from_iterable(text_batches(queries))), choose(Over, over)
        return self._ask(
            partial(search, queries=texts, top=top, over=space, method=_method(method), snippets=snippets)
        )


def _method(method: Method | str | None) -> Method | None:
    return None if method is None else choose(Method, method)
