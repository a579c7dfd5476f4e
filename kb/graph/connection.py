"""One connection pool to Neo4j, whose failures come out as one clear line."""

import logging
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Any

import neo4j
from neo4j import exceptions

from kb.errors import ConflictError, InputError, KbError, UnavailableError
from kb.graph.address import Address
from kb.graph.statements import statement

OLDEST_SERVER = (5, 26)
ABANDONED: ContextVar[Event | None] = ContextVar("abandoned", default=None)
"""Once this event is set, nobody waits for the work of this thread, and its next statement is refused."""

_CONNECT_SECONDS = 5
_IDLE_SECONDS = 0.5
"""A pooled connection that has lain idle for longer is tested first: a firewall may have dropped it."""
_PANIC = ("Neo.DatabaseError.Transaction.", "Neo.TransientError.General.DatabaseUnavailable")
"""Begin the codes of a database that has failed, and answers nothing until it is restarted."""
_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\da-fA-F:.]+\])(:\d{1,5})?/?(\?.+)?")

_log = logging.getLogger("kb.cypher")
# The driver logs each lost connection, which we report ourselves.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Transaction:
    """Runs named statements that commit together."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        _log.debug(name)
        return list(self._transaction.run(statement(name), parameters))

    def commit(self) -> None:
        self._transaction.commit()


class Graph:
    """A Neo4j database. Safe to share between threads."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._uri = re.sub(r"//.*@", "//", address.uri)  # Messages must not show a password.
        if not _URI.fullmatch(address.uri):
            raise UnavailableError(
                f'"{self._uri}" is not a Neo4j address. Set NEO4J_URI to one like neo4j://host:7687.'
            )
        with self._translated():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=4 * _CONNECT_SECONDS,
                liveness_check_timeout=_IDLE_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        # On a cluster, bookmarks keep each statement at least as up to date as the one before it.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        try:
            with self._translated():
                check_version(self._driver.get_server_info().agent)
        except KbError:
            self.close()
            raise

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a named statement that changes nothing, in one round trip."""
        _log.debug(name)
        with self._translated():
            try:
                return self._run(statement(name), parameters, neo4j.READ_ACCESS)
            except (exceptions.ServiceUnavailable, exceptions.SessionExpired, exceptions.TransientError):
                # The pooled connection may be older than a restart of the server.
                return self._run(statement(name), parameters, neo4j.READ_ACCESS)

    def stream(self, name: str, /, **parameters: Any) -> Iterator[neo4j.Record]:
        """Yield the rows of a named statement that changes nothing, holding few at a time."""
        _log.debug(name)
        with self._translated(), self._session(neo4j.READ_ACCESS) as session:
            yield from session.run(statement(name), parameters)

    def write(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run a named statement in a transaction of its own."""
        _log.debug(name)
        with self._translated():
            return self._run(statement(name), parameters, neo4j.WRITE_ACCESS)

    @contextmanager
    def transaction(self, timeout: float = 0) -> Iterator[Transaction]:
        """Yield a transaction that rolls back unless it is committed. A timeout of 0 is none."""
        with self._translated(), self._session(neo4j.WRITE_ACCESS) as session:
            yield Transaction(session.begin_transaction(timeout=timeout))

    def query(self, text: str, parameters: Mapping[str, Any], write: bool = False) -> Iterator[neo4j.Record]:
        """Stream the rows of the user's own Cypher. The server refuses a write unless it is asked for."""
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with self._translated(), self._session(mode) as session:
            try:
                yield from session.run(text, dict(parameters))
            except exceptions.AuthError:
                raise
            except exceptions.ClientError as error:
                if error.code == "Neo.ClientError.Statement.AccessMode":
                    raise InputError(
                        "This query writes to the graph, which it may do only with `write=True`."
                    ) from error
                raise InputError(f"Neo4j refused the query: {_first_line(error)}") from error
            except (ValueError, OverflowError) as error:
                raise InputError(f"The query or a parameter cannot be sent to Neo4j: {error}.") from error

    def _run(self, text: str, parameters: dict[str, Any], mode: str) -> list[neo4j.Record]:
        with self._session(mode) as session:
            return list(session.run(text, parameters))

    def _session(self, mode: str) -> neo4j.Session:
        if (abandoned := ABANDONED.get()) and abandoned.is_set():
            raise CancelledError
        return self._driver.session(
            database=self.address.database, default_access_mode=mode, bookmark_manager=self._bookmarks
        )

    @contextmanager
    def _translated(self) -> Iterator[None]:
        uri = self._uri
        try:
            yield
        except exceptions.AuthError as error:
            raise UnavailableError(
                f'Neo4j at {uri} refused the user "{self.address.username}". '
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except exceptions.ConfigurationError as error:
            # An old server's protocol fails here, before it can be asked for its version.
            raise UnavailableError(f"Neo4j at {uri} cannot be used: {error} {_needs()}") from error
        except exceptions.DriverError as error:
            raise UnavailableError(
                f"Neo4j does not answer at {uri}. Check that it is running, and try again."
            ) from error
        except exceptions.ConstraintError as error:
            raise ConflictError(
                f"One of your constraints refuses kb's nodes: {_first_line(error)}"
            ) from error
        except exceptions.Neo4jError as error:
            if (error.code or "").startswith(_PANIC):
                raise UnavailableError(
                    f"Neo4j at {uri} has stopped its database, most often because the disk is full. "
                    "Make room, then restart it. Stop the local one with `kb.LocalServer().stop()`."
                ) from error
            raise UnavailableError(f"Neo4j at {uri} failed: {_first_line(error)}") from error


def check_version(agent: str) -> None:
    """Refuse a server, named as in "Neo4j/5.26.0", that is too old for our statements."""
    version = tuple(int(number) for number in re.findall(r"\d+", agent.partition("/")[2])[:2])
    if version < OLDEST_SERVER:
        raise UnavailableError(f"The server is {agent}. {_needs()}")


def _needs() -> str:
    version = ".".join(map(str, OLDEST_SERVER))
    return f"kb needs Neo4j {version} or later: upgrade it, or unset NEO4J_URI to let kb run its own."


def _first_line(error: exceptions.Neo4jError) -> str:
    return (error.message or str(error)).partition("\n")[0]
