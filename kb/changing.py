"""The methods of `KnowledgeBase` that change a base. Each imports what only it needs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from kb.chains.records import Chain
from kb.changes.records import LINKED_TERMS, LINKED_TOPICS, Added, Linked, Rebuilt
from kb.corpus.document import Document
from kb.corpus.options import DEFAULT_OPTIONS, ReadOptions
from kb.errors import ConflictError
from kb.handle import Handle
from kb.queries.records import Info
from kb.review.records import Reviewed
from kb.settings import Linkage, Method, Settings, choose
from kb.util.batches import storable

if TYPE_CHECKING:
    from kb.graph.draft import Draft
    from kb.util.workers import Workers

Sources = str | Path | Document | Iterable[str | Path | Document]


class Changing(Handle):
    """Each change is stored whole or not at all."""

    def build(
        self,
        sources: Sources = (),
        *,
        from_cypher: str | None = None,
        language: str | None = None,
        method: Method | str = Method.DEFAULT,
        linkage: Linkage | str = Linkage.AVERAGE,
        encoder: str | None = None,
        stop_terms: Iterable[str] = (),
        keep_terms: Iterable[str] = (),
        synonyms: str | Path | None = None,
        replace: bool = False,
        options: ReadOptions = DEFAULT_OPTIONS,
    ) -> Info:
        """Learn the base from files, folders or documents, or from a query that returns `node` and `text`.

        With `replace`, an existing base gets new documents and settings. It keeps its dictionary, saved
        chains and review decisions.
        """
        from kb.changes.build import build
        from kb.concepts.formats.read import read_dictionary
        from kb.corpus.sources import read_documents
        from kb.language.detect import check_language

        settings = Settings(
            check_language(language) if language else None,
            choose(Method, method),
            choose(Linkage, linkage),
            encoder,
            _terms(stop_terms),
            _terms(keep_terms),
        )
        documents = read_documents(sources, options, self._progress)
        dictionary = read_dictionary(Path(synonyms), options.encoding) if synonyms else None
        with self._working(create=True) as (draft, workers):
            self._require_free(draft, replace)
            build(draft, documents, from_cypher, settings, dictionary, workers, self._progress)
        return self.info()

    def rebuild(self) -> Rebuilt:
        """Learn the base again from its documents, and report what is new and what is gone."""
        from kb.changes.build import rebuild

        with self._working() as (draft, workers):
            differences = rebuild(draft, workers, self._progress)
        return Rebuilt(**vars(self.info()), **vars(differences))

    def add(self, sources: Sources, *, update: bool = False, options: ReadOptions = DEFAULT_OPTIONS) -> Added:
        """Store documents, searchable at once. The taxonomy learns from them at the next `rebuild`."""
        from kb.changes.documents import add
        from kb.corpus.sources import read_documents

        documents = read_documents(sources, options, self._progress)
        with self._working() as (draft, workers):
            return add(draft, documents, update, workers, self._progress)

    def remove(self, *ids: str) -> int:
        """Delete documents, and return how many."""
        from kb.changes.documents import remove

        with self._changing() as draft:
            return remove(draft, list(dict.fromkeys(map(storable, ids))))

    def load_synonyms(
        self, path: str | Path, *, syntactic: bool = False, encoding: str | None = None
    ) -> Info:
        """Load a synonym dictionary in place of any earlier one, and train the sense model."""
        from kb.changes.synonyms import attach_dictionary
        from kb.changes.tagging import tag_stored
        from kb.concepts.formats.read import read_dictionary

        dictionary = read_dictionary(Path(path), encoding)
        with self._working() as (draft, workers):
            shards = tag_stored(draft, workers, self._progress)
            attach_dictionary(draft, dictionary, shards, syntactic, workers, self._progress)
        return self.info()

    def save_chains(self, chains: Mapping[str, Sequence[Chain]]) -> None:
        """Store chains under document ids, in place of any that those ids had."""
        from kb.graph.saved_chains import save_chains

        with self._changing() as draft, self._progress.stage("Storing the chains"):
            save_chains(draft, chains)

    def review(self, path: str | Path, *, encoding: str | None = None) -> Reviewed:
        """Apply the decisions of a sheet with the columns `id`, `decision` and `value`."""
        from kb.changes.review import read_sheet, review

        rows = read_sheet(path, encoding)
        with self._changing() as draft:
            return review(draft, rows, str(path), self._progress)

    def link(self, *, terms: int = LINKED_TERMS, topics: int = LINKED_TOPICS) -> Linked:
        """Link the nodes that `from_cypher` finds now to their main terms and topics, at most so many."""
        from kb.changes.links import link
        from kb.graph.user_nodes import Caps

        with self._changing() as draft:
            return link(draft, Caps(terms, topics), self._progress)

    def drop(self) -> None:
        """Delete the base, and nothing else."""
        with self._changing() as draft:
            draft.retire(draft.manifest.parts)

    def restore(self, path: str | Path, *, replace: bool = False) -> Info:
        """Make this base a copy of a dump, whatever name it had there."""
        from kb.changes.review import join_user_nodes
        from kb.graph.archive import restore

        with self._changing(create=True) as draft:
            self._require_free(draft, replace)
            restore(draft, Path(path), self._progress)
            join_user_nodes(draft, self._progress)
        return self.info()

    @contextmanager
    def _changing(self, create: bool = False) -> Iterator["Draft"]:
        from kb.graph.draft import change

        with change(self._graph, self.name, self._progress, create=create) as draft:
            yield draft

    @contextmanager
    def _working(self, create: bool = False) -> Iterator[tuple["Draft", "Workers"]]:
        from kb.util.blas import one_thread
        from kb.util.workers import start_workers

        with (
            one_thread,
            self._changing(create) as draft,
            start_workers(self._workers, self._scheduler) as workers,
        ):
            yield draft, workers

    def _require_free(self, draft: "Draft", replace: bool) -> None:
        if draft.live and not replace:
            raise ConflictError(
                f'The base "{self.name}" exists. Replace it with --replace, or name another with --kb.'
            )


def _terms(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
