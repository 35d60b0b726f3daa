"""Connecting to Neo4j and reading from it."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import neo4j
from neo4j import exceptions
from neo4j.graph import Entity, Path

from ..common.errors import LetterbookError

DIGEST = "letterbook_digest"
"""Marks the nodes and edges that Letterbook owns, and tells whether their properties have changed."""
BEING_WRITTEN = "being written"

logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Server:
    def __init__(self, uri: str, archive_id: str) -> None:
        if "@" in uri:
            raise LetterbookError("The Neo4j URI holds a sign-in; put it in NEO4J_USERNAME and NEO4J_PASSWORD instead.")
        self.uri, self.archive_id = uri, archive_id
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME", "neo4j"), password) if password else None
        try:
            self._driver = neo4j.GraphDatabase.driver(
                uri, auth=auth, connection_timeout=10, notifications_min_severity="OFF", telemetry_disabled=True
            )
        except (exceptions.ConfigurationError, ValueError):
            raise LetterbookError(f"{uri} is no Neo4j URI; write it as bolt://HOST:7687.") from None

    @contextmanager
    def session(self, access: str = neo4j.READ_ACCESS) -> Iterator[neo4j.Session]:
        try:
            with self._driver.session(default_access_mode=access, fetch_size=20_000) as session:
                yield session
        except exceptions.AuthError:
            raise LetterbookError(
                f"Neo4j at {self.uri} refused the sign-in; set the right NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        except (exceptions.ServiceUnavailable, exceptions.SessionExpired, exceptions.DatabaseUnavailable):
            raise LetterbookError(
                f"Neo4j at {self.uri} cannot be reached; start it or correct the URI, and run the command again."
            ) from None
        except exceptions.Neo4jError as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise TimeoutError from None
            raise LetterbookError(f"The query failed: {error.message}") from None

    def marker(self) -> dict[str, Any] | None:
        """The node that says whose graph this is and what state it is in."""
        with self.session() as session:
            found = session.run("MATCH (marker:Letterbook) RETURN properties(marker)").value()
        if found and found[0].get("archive") != self.archive_id:
            raise LetterbookError(
                f"Neo4j at {self.uri} holds another archive's graph; name an empty server with --neo4j."
            )
        return found[0] if found else None

    def query(self, cypher: str, parameters: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
        return self.query_within(cypher, parameters, None)

    def query_within(
        self, cypher: Any, parameters: dict[str, Any], seconds: float | None, limit: int | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        with self.session() as session:
            result = session.run(neo4j.Query(cypher, timeout=seconds), parameters)
            answer = list(result.keys()), [_plain(list(row)) for row in islice(result, limit)]
        # Asked afterwards, so that a write which began meanwhile is caught too.
        if (self.marker() or {}).get("state", BEING_WRITTEN) == BEING_WRITTEN:
            raise LetterbookError(
                f"The graph at {self.uri} is being written, or was left unfinished; wait, or run `letterbook analyze`."
            )
        return answer

    def close(self) -> None:
        self._driver.close()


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
