"""Connecting to Neo4j: its transactions, its errors, and the marker that says whether its graph is whole."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions
from neo4j.graph import Entity, Path

from ..common.errors import LetterbookError

DIGEST = "letterbook_digest"
"""Marks the nodes and edges that Letterbook owns, and tells whether their properties have changed."""
BEING_WRITTEN, READY = "being written", "ready"

_MARKERS = "MATCH (marker:Letterbook) RETURN properties(marker)"
_RETRY_SECONDS = 5
"""Enough for a deadlock to clear. After a longer break, running the command again resumes the write."""
_UNREACHABLE = (
    exceptions.ServiceUnavailable,
    exceptions.SessionExpired,
    exceptions.DatabaseUnavailable,
    exceptions.ConnectionPoolError,
)

logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Server:
    """An archive's graph in Neo4j. A path in the URI names a database other than the user's default.

    `edition` is the archive's edition that is being written, or that a reader has the tables and search index of.
    """

    def __init__(self, uri: str, archive_id: str, edition: str | None = None) -> None:
        if "@" in uri:
            raise LetterbookError("The Neo4j URI holds a sign-in; put it in NEO4J_USERNAME and NEO4J_PASSWORD instead.")
        self.uri, self.archive_id, self.edition = uri, archive_id, edition
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME", "neo4j"), password) if password else None
        try:
            parts = urlsplit(uri)
            # Reading the port checks it. The driver would also take http://, with packages that are not installed.
            if parts.port == 0 or not parts.scheme.startswith(("bolt", "neo4j")):
                raise ValueError(uri)
            self._database = parts.path.strip("/") or None
            self._driver = neo4j.GraphDatabase.driver(
                parts._replace(path="").geturl(),
                auth=auth,
                connection_timeout=10,
                max_transaction_retry_time=_RETRY_SECONDS,
                # Otherwise a dashboard's first query fails after Neo4j has been restarted.
                liveness_check_timeout=1,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except exceptions.ConfigurationError, ValueError:
            raise LetterbookError(f"{uri} is no Neo4j URI; write it as bolt://HOST:7687.") from None

    def query(self, cypher: str, parameters: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
        return self.query_within(cypher, parameters, None)

    def look_up(self, cypher: str, keys: list[str]) -> tuple[list[str], list[list[Any]]]:
        return self.query(f"UNWIND $keys AS wanted {cypher}", {"keys": keys})

    def query_within(
        self, cypher: Any, parameters: dict[str, Any], seconds: float | None, limit: int | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        with self._session(neo4j.READ_ACCESS) as session, session.begin_transaction(timeout=seconds) as transaction:
            result = transaction.run(cypher, parameters)
            answer = list(result.keys()), [_plain(list(row)) for row in islice(result, limit)]
            result.consume()
            # Asked afterwards, to catch a write that began meanwhile, and of the same member of a cluster.
            marker = self._own(transaction.run(_MARKERS).value()) or {}
        # Neo4j is ready a moment before the archive's folder switches to the same edition.
        if marker.get("state") != READY or self.edition and marker.get("edition", self.edition) != self.edition:
            raise LetterbookError(
                f"The graph at {self.uri} is being written, or was left unfinished; wait, or run `letterbook analyze`."
            )
        return answer

    def commit(self, *statements: Any, **parameters: Any) -> list[list[Any]]:
        """Run one transaction, again after a deadlock or the like, and give the last statement's rows.

        The driver does not repeat one whose commit may have arrived, so nothing is created twice.
        """

        def work(transaction: neo4j.ManagedTransaction) -> list[list[Any]]:
            return [transaction.run(statement, parameters).values() for statement in statements][-1]

        with self._session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(work)

    def marker(self) -> dict[str, Any] | None:
        """The node that says whose graph this is and what state it is in."""
        with self._session(neo4j.WRITE_ACCESS) as session:
            return self._own(session.run(_MARKERS).value())

    def mark(self, state: str) -> None:
        statement = "MERGE (marker:Letterbook {archive: $archive}) SET marker.state = $state, marker.edition = $edition"
        self.commit(statement, archive=self.archive_id, state=state, edition=self.edition)

    def close(self) -> None:
        self._driver.close()

    def _own(self, markers: list[dict[str, Any]]) -> dict[str, Any] | None:
        if any(marker.get("archive") != self.archive_id for marker in markers):
            raise LetterbookError(
                f"Neo4j at {self.uri} holds another archive's graph; name an empty server with --neo4j."
            )
        return markers[0] if markers else None

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        """The bookmarks let each session see what the earlier ones wrote, on whichever member of a cluster."""
        try:
            with self._driver.session(
                database=self._database,
                default_access_mode=access,
                fetch_size=20_000,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
            ) as session:
                yield session
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            reading, code = access == neo4j.READ_ACCESS, getattr(error, "code", None) or ""
            if reading and "TransactionTimedOut" in code:
                raise TimeoutError from None
            if trouble := _trouble(error, code):
                raise LetterbookError(f"Neo4j at {self.uri} {trouble}.") from None
            reason = getattr(error, "message", None) or str(error)
            if reading:
                raise LetterbookError(f"The query failed: {reason}") from None
            cause = reason.partition("\n")[0].rstrip(".")
            raise LetterbookError(
                f"Neo4j at {self.uri} could not be written ({cause}); put that right and run the command again."
            ) from None


def _trouble(error: Exception, code: str) -> str | None:
    """The cause and the remedy, for the errors that are no fault of a query."""
    if isinstance(error, exceptions.AuthError) or code.endswith("AuthenticationRateLimit"):
        return "refused the sign-in; set the right NEO4J_USERNAME and NEO4J_PASSWORD"
    if code.endswith("CredentialsExpired"):
        return "still has its first password; change it in Neo4j Browser or cypher-shell, and set NEO4J_PASSWORD"
    if code.endswith("DatabaseNotFound"):
        return "has no such database; correct the name at the end of the URI, or leave it out"
    if "OutOfMemory" in code or code.endswith("MemoryLimit"):
        return "ran out of memory; raise its server.memory.heap.max_size, and run the command again"
    if isinstance(error, exceptions.ConfigurationError):
        return "is too old; use version 5.26 or later"
    if isinstance(error, _UNREACHABLE):
        return "cannot be reached; start it or correct the URI, and run the command again"
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Path):
        return {"nodes": _plain(list(value.nodes)), "edges": _plain(list(value.relationships))}
    if isinstance(value, Entity | dict):
        return {key: _plain(item) for key, item in value.items() if key != DIGEST}
    return value.to_native() if hasattr(value, "to_native") else value
