"""The embedded engine, Ladybug. Its readers get wrong answers while a file is written, so each file is written once."""

from collections.abc import Iterable
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import ladybug
import pyarrow as pa
import pyarrow.parquet as pq
from joblib.externals.loky import ProcessPoolExecutor

from ..common.errors import LetterbookError
from .schema import Edge, Node

# Unless told, Ladybug maps 8 TB of address space and follows a path for only 30 edges.
_LARGEST_FILE = 1 << 38
_LONGEST_PATH = 10_000


def write(path: Path, parts: Iterable[tuple[Node | Edge, pa.Table]]) -> None:
    staging = path.with_name("rows.parquet")
    literal = staging.as_posix().replace("\\", "\\\\").replace("'", "\\'")
    with ladybug.Database(path, max_db_size=_LARGEST_FILE) as database, ladybug.Connection(database) as connection:
        for part, rows in parts:
            columns = [f"`{name}` {kind.ladybug}" for name, (kind, _) in part.properties.items()]
            if isinstance(part, Node):
                name, table, columns = part.label, "NODE", [*columns, f"PRIMARY KEY (`{part.key}`)"]
            else:
                name, table, columns = part.type, "REL", [f"FROM `{part.start.label}` TO `{part.end.label}`", *columns]
            connection.execute(f"CREATE {table} TABLE `{name}` ({', '.join(columns)})")
            if len(rows):
                pq.write_table(rows, staging, compression="none", row_group_size=20_000)
                connection.execute(f"COPY `{name}` FROM '{literal}'")
                staging.unlink()


class Embedded:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._database = ladybug.Database(path, read_only=True, max_db_size=_LARGEST_FILE)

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

    def query_within(
        self, cypher: str, parameters: dict[str, Any], seconds: float, limit: int | None = None
    ) -> tuple[list[str], list[list[Any]]]:
        """In a process that can be killed, because Ladybug's own time limit does not stop every query."""
        worker = ProcessPoolExecutor(max_workers=1)
        try:
            return worker.submit(_query_file, self._path, cypher, parameters, limit).result(seconds)
        finally:
            worker.shutdown(kill_workers=True)

    def close(self) -> None:
        self._database.close()


def _query_file(
    path: Path, cypher: str, parameters: dict[str, Any], limit: int | None
) -> tuple[list[str], list[list[Any]]]:
    return Embedded(path).query(cypher, parameters, limit)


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
