"""The service's hold on its base, through stops and restarts of Neo4j."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from threading import Event, Lock
from typing import TypeVar

from kb.base import KnowledgeBase
from kb.errors import UnavailableError
from kb.graph.address import Address, address_from_environment
from kb.graph.connection import ABANDONED
from kb.graph.manifest import check_name
from kb.server.local import LocalServer

Answer = TypeVar("Answer")

_WARMING_TERMS = 10_000
_WARMING_QUERIES = 300
_WARMING_SENTENCES = 40


class Work(Enum):
    """Each kind has its own threads, so that books cannot hold up a look-up."""

    QUICK = auto()
    LONG = auto()
    WRITE = auto()


_AT_ONCE = {Work.QUICK: 16, Work.LONG: 4, Work.WRITE: 1}
"""Long work is for the processor, so more threads would only take more memory."""


class Backend:
    """Puts questions to a base wherever its server now is. It never starts that server."""

    def __init__(self, name: str, address: Address | None = None) -> None:
        self._name = check_name(name)
        self._given = address or address_from_environment()
        self._address: Address | None = None
        self._base: KnowledgeBase | None = None
        self._locating = Lock()
        self._threads = {work: ThreadPoolExecutor(count) for work, count in _AT_ONCE.items()}

    def close(self) -> None:
        for threads in self._threads.values():
            threads.shutdown(cancel_futures=True)
        if self._base:
            self._base.close()

    async def ask(self, question: Callable[[KnowledgeBase], Answer], work: Work = Work.QUICK) -> Answer:
        """Ask on a thread.

        If this is cancelled, a waiting question never starts, and a running one ends at its next round trip.
        A running write goes on, since it must release the base's lock.
        """
        abandoned = Event()

        def answer() -> Answer:
            ABANDONED.set(None if work is Work.WRITE else abandoned)
            return self._ask(question)

        try:
            return await asyncio.wrap_future(self._threads[work].submit(answer))
        finally:
            abandoned.set()

    def warm(self) -> None:
        """Ask each kind of question once, which loads the models and has Neo4j plan the statements."""
        self._ask(_ask_everything)

    def _ask(self, question: Callable[[KnowledgeBase], Answer]) -> Answer:
        base = self._base or self._located()
        try:
            return question(base)
        except UnavailableError:
            # The local server comes back on other ports if its own were taken meanwhile.
            if (moved := self._located()) is base:
                raise
            return question(moved)

    def _located(self) -> KnowledgeBase:
        with self._locating:
            address = self._given or LocalServer().address()
            if address is None:
                raise UnavailableError("The local Neo4j is not running. Its operator can start it.")
            if self._base is None or address != self._address:
                if self._base:
                    self._base.close()
                self._address, self._base = address, KnowledgeBase(self._name, address=address)
            return self._base


def _ask_everything(base: KnowledgeBase) -> None:
    terms = [ranked.term for ranked in base.terms(_WARMING_TERMS)]
    base.tree(depth=1)
    for term in terms[:1]:
        base.term(term)
        base.similarity(term, term)
    # A word costs most the first time that it is seen, so read the base's own terms and some of its prose.
    queries = terms[:: 1 + len(terms) // _WARMING_QUERIES]
    prose = [hit.snippet for found in base.search_many(queries) for hit in found.hits]
    base.units("\n\n".join([*terms, *prose]))
    passage = " ".join(prose[:_WARMING_SENTENCES])
    for text in base.read([passage]):
        text.chains()
        text.summary()
        text.keyphrases()
        text.segments()
    if base.info().dictionary:
        base.disambiguate(passage)
