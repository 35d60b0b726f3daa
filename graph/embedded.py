"""Reading the embedded graph, in Ladybug. This imports little, since users' queries run in a process of their own."""

from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import ladybug
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from ..common.errors import LetterbookError

# Unless told, Ladybug maps 8 TB of address space and follows a path for only 30 edges.
LARGEST_FILE = 1 << 38
_LONGEST_PATH = 10_000
_LONGEST_IDLE = 120
"""Seconds after which a worker ends, so that none outlives a parent that was killed."""


class Embedded:
    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _database(self) -> ladybug.Database:
        """Opened on first use, since `query_within` needs it only in the other process."""
        return ladybug.Database(self._path, read_only=True, max_db_size=LARGEST_FILE)

    def query(
        self, cypher: str, parameters: dict[str, Any], limit: int | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        with ladybug.Connection(self._database) as connection:
            connection.execute(f"CALL var_length_extend_max_depth={_LONGEST_PATH}")
            try:
                result: Any = connection.execute(cypher, parameters)
            except RuntimeError as error:
                raise LetterbookError(f"The query failed: {error}") from None
            with result:
                return result.get_column_names(), [_plain(row) for row in islice(result, limit)]

    def look_up(self, cypher: str, keys: list[str]) -> tuple[list[str], list[list[Any]]]:
        """Run a query once for each of a few keys, as `wanted`."""
        with ladybug.Connection(self._database, num_threads=1) as connection:
            prepared = ladybug.PreparedStatement(connection, cypher.replace("wanted", "$key"), {"key": keys[0]})
            rows, columns = [], []
            for key in keys:
                result: Any = connection.execute(prepared, {"key": key})
                with result:
                    columns = columns or result.get_column_names()
                    rows += map(_plain, result)
            return columns, rows

    def query_within(
        self, cypher: str, parameters: dict[str, Any], seconds: float, limit: int | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        """In a process that can be killed, because Ladybug's own time limit does not stop every query."""
        worker = _idle_workers.pop() if _idle_workers else ProcessPoolExecutor(max_workers=1, timeout=_LONGEST_IDLE)
        answer = worker.submit(_query_file, self._path, cypher, parameters, limit)
        try:
            return answer.result(seconds)
        except BrokenProcessPool:
            raise LetterbookError("The query crashed, perhaps for want of memory; narrow it.") from None
        finally:
            if answer.done() and not isinstance(answer.exception(), BrokenProcessPool):
                _idle_workers.append(worker)
            else:
                worker.shutdown(kill_workers=True)


_idle_workers: list[ProcessPoolExecutor] = []
_opened = lru_cache(maxsize=1)(Embedded)


def _query_file(
    path: Path, cypher: str, parameters: dict[str, Any], limit: int | None
) -> tuple[list[str], list[list[Any]]]:
    return _opened(path).query(cypher, parameters, limit)


def _plain(value: Any) -> Any:
    """Values as Neo4j gives them: a node or edge is its properties, and a sum of integers is an integer."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        if "_LABEL" in value:
            return {key: item for key, item in value.items() if item is not None and not key.startswith("_")}
        if "_NODES" in value:
            return {"nodes": _plain(value["_NODES"]), "edges": _plain(value["_RELS"])}
        return {key: _plain(item) for key, item in value.items()}
    return int(value) if isinstance(value, Decimal) else value
