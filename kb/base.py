"""`KnowledgeBase`: every operation on a base, declared once.

The command line and the HTTP service derive their options from these signatures (see `kb.operation`). A
question runs a function of `kb.queries` on one snapshot, and a change runs one of `kb.changes` on a draft.
Each method imports that function itself, so that a one-word question does not load the tagger.
"""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Annotated, Any, Concatenate, ParamSpec, Self, TypeVar

from kb.chains.records import Chain, Keyphrase, Segment, Sentence
from kb.changes.records import LINKED_TERMS, LINKED_TOPICS, Added, Built, Linked, Rebuilt
from kb.concepts.records import Concept, SenseToken
from kb.corpus.document import Document
from kb.corpus.options import DEFAULT_OPTIONS, ReadOptions
from kb.errors import ConflictError, InputError
from kb.export.options import ExportFormat, ExportOptions
from kb.graph.address import Address, address_from_environment
from kb.graph.manifest import check_name
from kb.operation import Help, operation
from kb.progress import SILENT, Progress
from kb.queries.records import (
    DocumentTopics,
    Finding,
    Info,
    RankedTerm,
    Relation,
    Similarity,
    Term,
    Topic,
    TopicWeight,
    TreeNode,
    Unit,
    UnitSense,
)
from kb.review.records import Decision, Edit, Imported, Proposal, Reviewed
from kb.search.records import Over, Passage, Results
from kb.settings import Linkage, Measure, Method, Settings, require_positive
from kb.util.batches import storable, text_batches

if TYPE_CHECKING:
    from kb.graph.connection import Graph
    from kb.graph.draft import Draft
    from kb.graph.snapshot import Reader, Snapshot
    from kb.text import Text
    from kb.util.workers import Workers

Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")

Sources = Path | str | Document | Iterable[str | Path | Document]
Language = Annotated[str | None, Help("An ISO 639 code, such as en.", "XX")]
Encoding = Annotated[str | None, Help("Of text files that are not UTF-8.", "NAME")]
Replace = Annotated[bool, Help("Replace the base if it exists.")]
OwnMethod = Annotated[Method | str | None, Help("The base's own, if not given.")]
Top = Annotated[int, Help("How many.", minimum=1)]
TopOrAll = Annotated[int | None, Help("How many. JSON has all, if not given.", minimum=1)]
AnyMeasure = Annotated[Measure | str, Help("All but the last are read from the tree.")]
SentencePerLine = Annotated[bool, Help("Each line is one sentence.")]
SenseOrder = Annotated[bool, Help("Trust the dictionary's order of senses.")]
TopicCount = Annotated[int | None, Help("Cut the tree into exactly K topics.", "K", minimum=1)]
Where = Annotated[
    Sequence[str], Help("Only documents with such a field; also !=, >= and <=. Repeatable.", "FIELD=VALUE")
]
By = Annotated[str | None, Help("A field, or for dates FIELD:year or FIELD:month.", "FIELD")]
Offset = Annotated[int, Help("Skip this many hits.", minimum=0)]
Distinct = Annotated[bool, Help("At most one passage of a document.")]
About = Annotated[str | None, Help("Only documents with this topic.", "ID")]
SearchOver = Annotated[Over | str, Help("Concepts need a dictionary.")]
BaseUri = Annotated[str | None, Help("skos: begins every URI.", "URI")]
OnlyAccepted = Annotated[bool, Help("skos: only what was accepted.")]
MaxRules = Annotated[int | None, Help("solr: the N surest.", "N", minimum=1)]


class KnowledgeBase:
    """One named base in Neo4j. Safe to share between threads; it always answers from the live state.

    Without an `address`, the `NEO4J_*` variables name the server, or else a local one is started.
    Each change is stored whole or not at all. It runs on `workers` local processes (one a core by
    default), or on a Dask `scheduler`.
    """

    def __init__(
        self,
        name: str = "default",
        *,
        address: Address | None = None,
        progress: Progress = SILENT,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        require_positive(workers=workers)
        self.name = check_name(name)
        self._address = address
        self._progress = progress
        self._workers = workers
        self._scheduler = scheduler
        self._reader: Reader | None = None
        self._connecting = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections. The local server, if one was started, stays up."""
        if self._reader:
            self._reader.graph.close()
            self._reader = None

    @property
    def address(self) -> Address:
        """The server in use, which is started if it is the local one."""
        return self._graph.address

    # Learn

    @operation
    def build(
        self,
        sources: Sources = (),
        *,
        from_cypher: Annotated[
            str | None, Help("Learn from your own nodes: return node and text.", "QUERY")
        ] = None,
        language: Language = None,
        method: Annotated[Method | str, Help("What measures best, or the papers exactly.")] = Method.DEFAULT,
        linkage: Annotated[Linkage | str, Help("How clusters are merged.")] = Linkage.AVERAGE,
        encoder: Annotated[
            str | None, Help("Blend in a pretrained encoder: a name or a folder.", "MODEL")
        ] = None,
        stop_terms: Iterable[str] = (),
        keep_terms: Iterable[str] = (),
        synonyms: Annotated[Path | str | None, Help("Load this too.", "DICTIONARY")] = None,
        replace: Replace = False,
        options: ReadOptions = DEFAULT_OPTIONS,
    ) -> Built:
        """Learn a base from documents.

        They come from files, folders or `Document`s, or from a query that returns `node` and `text`. With
        `replace`, an existing base gets new documents and settings, and keeps its dictionary and decisions.
        """
        from kb.changes.build import build
        from kb.concepts.formats.read import read_dictionary
        from kb.corpus.sources import SourceReader
        from kb.language.detect import check_language
        from kb.taxonomy.encoder import lasting_name

        language = check_language(language) if language else None
        encoder = encoder and lasting_name(encoder)
        settings = Settings(
            language, Method(method), Linkage(linkage), encoder, _several(stop_terms), _several(keep_terms)
        )
        reader = SourceReader(sources, options, self._progress)
        dictionary = read_dictionary(Path(synonyms), options.encoding) if synonyms else None
        with reader, self._working(create=True, dictionary=bool(dictionary)) as (draft, workers):
            self._require_free(draft, replace)
            build(
                draft, reader.documents(workers), from_cypher, settings, dictionary, workers, self._progress
            )
        return Built(**vars(self.info()), reading=reader.reading)

    @operation
    def rebuild(self) -> Rebuilt:
        """Learn a base again from its documents, and report what is new and what is gone."""
        from kb.changes.build import rebuild

        with self._working() as (draft, workers):
            differences = rebuild(draft, workers, self._progress)
        return Rebuilt(**vars(self.info()), **vars(differences))

    @operation
    def add(
        self,
        sources: Sources,
        *,
        update: Annotated[bool, Help("Replace documents that have changed.")] = False,
        options: ReadOptions = DEFAULT_OPTIONS,
    ) -> Added:
        """Add documents. They are searchable at once, and learned from at the next rebuild."""
        from kb.changes.documents import add
        from kb.corpus.sources import SourceReader

        with SourceReader(sources, options, self._progress) as reader, self._working() as (draft, workers):
            added = add(draft, reader.documents(workers), update, workers, self._progress)
        return dataclasses.replace(added, reading=reader.reading)

    @operation
    def remove(self, *ids: str) -> int:
        """Delete documents, by id or by their file's path, with their text and their saved chains.

        Return how many there were.
        """
        from kb.changes.documents import remove

        with self._changing() as draft:
            return remove(draft, list(dict.fromkeys(map(storable, ids))), self._progress)

    @operation
    def load_synonyms(
        self,
        path: Annotated[
            Path | str, Help("MyThes .dat, a WordNet folder, Solr synonyms or TSV.", "DICTIONARY")
        ],
        *,
        syntactic: Annotated[bool, Help("Use the paper's syntactic filter.")] = False,
        mrf: Annotated[bool, Help("Train the MRF even if the dictionary has definitions.")] = False,
        encoding: Encoding = None,
    ) -> Info:
        """Load a synonym dictionary, in place of any earlier one, and train the sense model."""
        from kb.changes.synonyms import attach_dictionary
        from kb.changes.tagging import tag_stored
        from kb.concepts.formats.read import read_dictionary

        dictionary = read_dictionary(Path(path), encoding)
        with self._working(dictionary=True) as (draft, workers):
            shards = tag_stored(draft, workers, self._progress)
            attach_dictionary(draft, dictionary, shards, syntactic, workers, self._progress, mrf)
        return self.info()

    # Explore the taxonomy

    @operation
    def term(self, word: str) -> Term:
        """Describe a word: its senses, definitions, broader, narrower and nearest terms, and examples."""
        from kb.queries.terms import describe_term

        return self._ask(describe_term, word)

    @operation
    def terms(
        self, top: TopOrAll = None, *, prefix: Annotated[str, Help("Only those that begin so.", "TEXT")] = ""
    ) -> list[RankedTerm]:
        """List the terms, the most characteristic first."""
        from kb.queries.terms import rank_terms

        return self._ask(rank_terms, top, prefix)

    @operation
    def relations(
        self,
        top: TopOrAll = None,
        *,
        under: Annotated[str | None, Help("Only the kinds of this term, at any depth.", "WORD")] = None,
    ) -> list[Relation]:
        """List the is-a links, the surest first, with the sentences that show them."""
        from kb.queries.relations import rank_relations

        return self._ask(rank_relations, top, under)

    @operation
    def tree(
        self,
        word: Annotated[str | None, Help("Give only the way to its senses.", positional=True)] = None,
        *,
        node: Annotated[str | None, Help("Start at this id, not at the root.", "ID")] = None,
        depth: Annotated[int, Help("How many levels.", minimum=1)] = 2,
        shares: Annotated[bool, Help("Give each node's share of the documents.")] = False,
    ) -> list[TreeNode]:
        """List the taxonomy's nodes depth first, or the way to a word."""
        from kb.queries.terms import outline_below, outline_to, with_shares

        def outline(snapshot: "Snapshot") -> list[TreeNode]:
            nodes = outline_below(snapshot, node, depth) if word is None else outline_to(snapshot, word)
            return with_shares(snapshot, nodes) if shares else nodes

        return self._ask(outline)

    @operation
    def similarity(self, a: str, b: str, measure: AnyMeasure = Measure.LIN) -> Similarity:
        """Score two words, with the ancestor that they share as the reason."""
        from kb.queries.similarity import compare_words

        return self._ask(compare_words, a, b, Measure(measure))

    @operation
    def similarities(
        self, pairs: Iterable[tuple[str, str]], measure: AnyMeasure = Measure.LIN
    ) -> list[Similarity]:
        """Score many pairs, in order. A pair with an unknown word has no score."""
        from kb.queries.similarity import compare_pairs

        return self._ask(compare_pairs, list(pairs), Measure(measure))

    @operation
    def concepts(self, word: str) -> list[Concept]:
        """List a word's concepts in the dictionary."""
        from kb.queries.concepts import word_concepts

        return self._ask(word_concepts, word)

    # Topics

    @operation
    def topics(
        self,
        count: TopicCount = None,
        *,
        by: By = None,
        where: Where = (),
        topic: Annotated[str | None, Help("Only this node, of any level of the tree.", "ID")] = None,
    ) -> list[Topic]:
        """List what the documents are about, the largest topic first."""
        from kb.queries.topics import list_topics

        return self._ask(list_topics, count, where, by, topic)

    @operation
    def documents(
        self,
        *ids: str,
        topic: Annotated[str | None, Help("Only this topic's, the most typical first.", "ID")] = None,
        count: TopicCount = None,
        top: TopOrAll = None,
        where: Where = (),
    ) -> list[DocumentTopics]:
        """List documents with their topics: all of them, a topic's, or those named, with their text."""
        from kb.queries.topics import list_documents

        return self._ask(list_documents, list(map(storable, ids)), topic, count, top, where)

    @operation
    def classify(self, text: str, count: TopicCount = None, *, title: str = "") -> list[TopicWeight]:
        """Find the topics of a text, the heaviest first. One that fits no topic has none."""
        return next(self.classify_many([Document("", text, title).content], count))

    @operation
    def classify_many(self, texts: Iterable[str], count: TopicCount = None) -> Iterator[list[TopicWeight]]:
        """Classify many texts in few round trips."""
        from kb.queries.topics import classify

        for batch in text_batches(texts):
            yield from self._ask(classify, batch, count)

    # Find documents

    @operation
    def search(
        self,
        query: str | None = None,
        top: Top = 10,
        *,
        offset: Offset = 0,
        where: Where = (),
        topic: About = None,
        like: Annotated[str | None, Help("Find documents like this one, with no query.", "ID")] = None,
        plain: Annotated[bool, Help("Read quotation marks, - and * as text.")] = False,
        over: SearchOver = Over.WORDS,
        method: OwnMethod = None,
    ) -> Results:
        """Rank the base's documents for a query, which may hold "a phrase", -word and prefix*."""
        from kb.queries.search import search_like

        if query is not None and like is None:
            return self.search_many(
                [query], top, offset=offset, where=where, topic=topic, plain=plain, over=over, method=method
            )[0]
        if query is not None or like is None:
            raise InputError("Give either a query or `like=ID`.")
        return self._ask(
            search_like,
            like,
            top=top,
            offset=offset,
            where=where,
            topic=topic,
            over=Over(over),
            method=_own(method),
        )

    @operation
    def search_many(
        self,
        queries: Iterable[str],
        top: Top = 10,
        *,
        offset: Offset = 0,
        where: Where = (),
        topic: About = None,
        plain: bool = True,
        over: SearchOver = Over.WORDS,
        method: OwnMethod = None,
        snippets: bool = True,
    ) -> list[Results]:
        """Answer many queries in shared round trips. Without `snippets`, no document's text is read."""
        from kb.queries.search import search

        return self._ask(
            search,
            list(chain.from_iterable(text_batches(queries))),
            top=top,
            offset=offset,
            where=where,
            topic=topic,
            operators=not plain,
            over=Over(over),
            method=_own(method),
            snippets=snippets,
        )

    @operation
    def retrieve(
        self,
        question: str,
        top: Top = 5,
        *,
        where: Where = (),
        topic: About = None,
        distinct: Distinct = False,
    ) -> list[Passage]:
        """Find the passages that together answer a question, across documents."""
        return self.retrieve_many([question], top, where=where, topic=topic, distinct=distinct)[0]

    @operation
    def retrieve_many(
        self,
        questions: Iterable[str],
        top: Top = 5,
        *,
        where: Where = (),
        topic: About = None,
        distinct: Distinct = False,
    ) -> list[list[Passage]]:
        """Retrieve for many questions in shared round trips."""
        from kb.queries.retrieve import retrieve

        texts = list(chain.from_iterable(text_batches(questions)))
        return self._ask(retrieve, texts, top=top, where=where, topic=topic, distinct=distinct)

    # Read texts

    @operation
    def read(
        self, texts: Iterable[str], *, method: OwnMethod = None, sentence_per_line: SentencePerLine = False
    ) -> Iterator["Text"]:
        """Read many texts in few round trips. Each can then give its chains, summary and so on."""
        from kb.queries.texts import read_texts
        from kb.text import texts_of

        def read(snapshot: "Snapshot", batch: list[str]) -> list["Text"]:
            chosen = _own(method) or snapshot.manifest.settings.method
            return texts_of(read_texts(snapshot, batch, sentence_per_line), chosen)

        for batch in text_batches(texts):
            yield from self._ask(read, batch)

    @operation
    def units(
        self, text: str, *, senses: Annotated[bool, Help("Give each mention's sense.")] = False
    ) -> list[UnitSense | Unit]:
        """Find the nominal units of a text."""
        return next(self.read([text])).units(senses=senses)

    @operation
    def chains(
        self,
        text: str,
        top: TopOrAll = None,
        *,
        constant: Annotated[
            float | None, Help("The paper's c, 7 if not given. Higher is tighter.", "C")
        ] = None,
        measure: Annotated[
            Measure | str, Help("What the paper's chainer compares by. The default has no choice.")
        ] = Measure.LIN,
        method: OwnMethod = None,
    ) -> list[Chain]:
        """Find the lexical chains of a text, the strongest first."""
        return next(self.read([text], method=method)).chains(top, constant=constant, measure=measure)

    @operation
    def summarize(
        self,
        text: str,
        sentences: Annotated[int | None, Help("3 if no length is given.", minimum=1)] = None,
        *,
        words: Annotated[int | None, Help("The length in words instead.", minimum=1)] = None,
        method: OwnMethod = None,
    ) -> list[Sentence]:
        """Summarise a text with its own sentences."""
        if sentences and words:
            raise InputError("Give `sentences` or `words`, not both.")
        return next(self.read([text], method=method)).summary(sentences, words=words)

    @operation
    def keyphrases(
        self, text: str, top: Top = 10, *, title: str = "", method: OwnMethod = None
    ) -> list[Keyphrase]:
        """Find the phrases that say what a text is about."""
        return next(self.read([Document("", text, title).content], method=method)).keyphrases(top)

    @operation
    def segment(
        self, text: str, *, sentence_per_line: SentencePerLine = False, method: OwnMethod = None
    ) -> list[Segment]:
        """Cut a text where its topic changes."""
        return next(self.read([text], method=method, sentence_per_line=sentence_per_line)).segments()

    @operation
    def disambiguate(
        self, text: str, *, sense_order: SenseOrder = True, method: OwnMethod = None
    ) -> list[SenseToken]:
        """Choose a concept for each word of a text that the dictionary has."""
        return next(self.disambiguate_many([text], sense_order=sense_order, method=method))

    @operation
    def disambiguate_many(
        self, texts: Iterable[str], *, sense_order: SenseOrder = True, method: OwnMethod = None
    ) -> Iterator[list[SenseToken]]:
        """Disambiguate many texts in few round trips."""
        from kb.queries.disambiguation import disambiguate

        for batch in text_batches(texts):
            yield from self._ask(disambiguate, batch, sense_order=sense_order, method=_own(method))

    @operation
    def save_chains(self, chains: Mapping[str, Sequence[Chain]]) -> None:
        """Store chains under document ids, in place of any that those ids had."""
        from kb.graph.saved_chains import save_chains

        with self._changing() as draft, self._progress.stage("Storing the chains"):
            save_chains(draft, chains)

    @operation
    def saved_chains(self) -> dict[str, list[Chain]]:
        """Return the saved chains by document id."""
        from kb.graph.saved_chains import CHAINS, read_chains

        return self._ask(lambda snapshot: read_chains(snapshot, snapshot.manifest.all(CHAINS)))

    # Review and deliver

    @operation
    def import_thesaurus(self, path: Annotated[Path | str, Help(metavar="THESAURUS")]) -> Imported:
        """Take a SKOS thesaurus as the backbone to extend, and learn the base again with its labels."""
        from kb.changes.build import rebuild
        from kb.changes.thesaurus import describe_import, import_thesaurus

        with self._working() as (draft, workers):
            import_thesaurus(draft, path, self._progress)
            rebuild(draft, workers, self._progress)
            return describe_import(draft)

    @operation
    def proposals(self, top: TopOrAll = None) -> list[Proposal]:
        """List what most needs a reviewer: terms to merge or to place, new labels, and unused concepts."""
        from kb.queries.export import proposals

        return self._ask(lambda snapshot: proposals(snapshot, top))

    @operation
    def review(self, path: Path | str, *, encoding: Encoding = None) -> Reviewed:
        """Apply a sheet's decisions, all or none: accept, reject, label, merge, move, broader and more."""
        from kb.changes.review import read_sheet, review

        rows = read_sheet(path, encoding)
        with self._changing() as draft:
            return review(draft, rows, str(path))

    @operation
    def decide(
        self,
        edits: Sequence[Edit],
        *,
        revision: Annotated[str | None, Help("Refuse if the base is no longer at this revision.")] = None,
    ) -> Reviewed:
        """Apply decisions, all or none, given as records with the three columns of a sheet."""
        from kb.changes.review import review

        with self._changing() as draft:
            return review(draft, dict(enumerate(edits, start=1)), "The edits", revision)

    @operation
    def decisions(self) -> list[Decision]:
        """List the review decisions, the oldest first."""
        from kb.graph.decisions import read_review

        return self._ask(read_review).decisions

    @operation
    def export(
        self,
        path: Annotated[Path | str, Help("Or - for standard output.", "FILE")],
        format: ExportFormat | str,
        *,
        base_uri: BaseUri = None,
        accepted: OnlyAccepted = False,
        max_rules: MaxRules = None,
    ) -> None:
        """Write SKOS, GraphML, synonym rules or a sheet to review. An edited file is never replaced."""
        from kb.export.target import write_export

        write_export(path, self.exported(format, base_uri=base_uri, accepted=accepted, max_rules=max_rules))

    @operation
    def exported(
        self,
        format: ExportFormat | str,
        *,
        base_uri: BaseUri = None,
        accepted: OnlyAccepted = False,
        max_rules: MaxRules = None,
    ) -> bytes:
        """Return SKOS, GraphML, synonym rules or a sheet to review, as the content of a file."""
        from kb.queries.export import export

        return self._ask(export, ExportOptions(ExportFormat(format), base_uri, accepted, max_rules))

    @operation
    def link(
        self,
        *,
        terms: Annotated[int, Help("The most MENTIONS from one node.", minimum=0)] = LINKED_TERMS,
        topics: Annotated[int, Help("The most ABOUT from a node of yours.", minimum=0)] = LINKED_TOPICS,
    ) -> Linked:
        """Link your own nodes to their main terms and topics, and documents from files to their main terms.

        The stored copies of the nodes are brought up to date too. A document always has its topics.
        """
        from kb.changes.links import link
        from kb.graph.user_nodes import LinkLimits

        with self._working() as (draft, workers):
            return link(draft, LinkLimits(terms, topics), workers, self._progress)

    # Manage

    @operation
    def info(self) -> Info:
        """Describe a base: its size, its settings, and what has changed since it was learned."""
        from kb.queries.info import describe_base

        return self._ask(describe_base)

    @operation
    def bases(self) -> list[Info]:
        """List the bases on the server."""
        from kb.queries.info import describe_bases

        return describe_bases(self._graph, self._progress)

    @operation
    def check(self) -> list[Finding]:
        """Verify a base's invariants, and count how often each is broken."""
        from kb.queries.check import check

        return self._ask(check)

    @operation
    def dump(self, path: Annotated[Path | str, Help(metavar="FILE")]) -> None:
        """Write a whole base to a file, to keep or to move to another server."""
        from kb.graph.archive import dump

        dump(self._connected(), Path(path), self._progress)

    @operation
    def restore(self, path: Annotated[Path | str, Help(metavar="FILE")], *, replace: Replace = False) -> Info:
        """Load a dump as this base, whatever name it had before."""
        from kb.changes.taxonomy import join_user_nodes
        from kb.graph.archive import restore

        with self._changing(create=True) as draft:
            self._require_free(draft, replace)
            restore(draft, Path(path), self._progress)
            join_user_nodes(draft, self._progress)
        return self.info()

    @operation
    def drop(self) -> None:
        """Delete a base, and nothing else."""
        from kb.graph.draft import drop_base

        drop_base(self._graph, self.name, self._progress)

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: Annotated[bool, Help("Let the query change the graph.")] = False,
    ) -> list[dict[str, Any]]:
        """Run Cypher or a recipe, read-only by default. $kb is the base's name."""
        from kb.queries.cypher import run_cypher

        return run_cypher(self._graph, query, {"kb": self.name, **(parameters or {})}, write)

    @operation
    def browser_url(
        self,
        word: Annotated[str | None, Help("Show this, not the top of the taxonomy.", positional=True)] = None,
    ) -> str:
        """Return a link that opens Neo4j Browser on the top of the taxonomy, or on a word."""
        from kb.queries.browser import recipe_url

        if word is None:
            return recipe_url(self.address, "draw_top", kb=self._ask(lambda snapshot: snapshot.manifest.name))
        return recipe_url(self.address, "draw_word", kb=self.name, word=self.term(word).term)

    # The connection, which opens on first use

    def _connected(self) -> "Reader":
        from kb.graph.connection import Graph
        from kb.graph.snapshot import Reader
        from kb.server.local import LocalServer

        with self._connecting:
            if self._reader is None:
                address = self._address or address_from_environment() or LocalServer().start(self._progress)
                self._reader = Reader(Graph(address), self.name)
            return self._reader

    @property
    def _graph(self) -> "Graph":
        return self._connected().graph

    def _ask(
        self,
        question: Callable[Concatenate["Snapshot", Arguments], Answer],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Answer:
        """Call a function with one consistent snapshot of the base, and these further arguments."""
        return self._connected().ask(lambda snapshot: question(snapshot, *arguments, **keywords))

    @contextmanager
    def _changing(self, create: bool = False) -> Iterator["Draft"]:
        """Yield a draft of the base, which is published unless an error interrupts."""
        from kb.graph.draft import change

        with change(self._graph, self.name, self._progress, create=create) as draft:
            yield draft

    @contextmanager
    def _working(self, create: bool = False, dictionary: bool = False) -> Iterator[tuple["Draft", "Workers"]]:
        """Yield a draft, and workers for a change that computes much."""
        from kb.graph.housekeeping import refuse_constraints
        from kb.graph.sense_model import DICTIONARY
        from kb.util.blas import one_thread
        from kb.util.workers import start_workers

        with (
            one_thread,
            start_workers(self._workers, self._scheduler) as workers,
            self._changing(create) as draft,
        ):
            refuse_constraints(draft.graph, dictionary or bool(draft.manifest.find(DICTIONARY)))
            yield draft, workers

    def _require_free(self, draft: "Draft", replace: bool) -> None:
        if draft.live and not replace:
            raise ConflictError(f'The base "{self.name}" exists. Use `replace=True`, or another `name=NAME`.')


def _own(method: Method | str | None) -> Method | None:
    return None if method is None else Method(method)


def _several(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
