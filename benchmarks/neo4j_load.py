"""Time four ways of getting an archive's graph into Neo4j: python benchmarks/neo4j_load.py ARCHIVE

Each load has a new server. The clock runs from the graph's rows in memory until every index is online.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import neo4j
import pyarrow as pa

from letterbook import workflow
from letterbook.explore.reader import edition
from letterbook.graph import sync
from letterbook.graph.rows import graph_rows
from letterbook.graph.schema import NODES, Edge, Node
from letterbook.graph.server import Server

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from neo4j_server import admin_import, running_neo4j  # noqa: E402

Parts = list[tuple[Node | Edge, pa.Table]]
BATCH_ROWS = 2000
"""The plain loader was no faster with 10,000."""
HEAP = "1g"
AWAIT_INDEXES = "CALL db.awaitIndexes(3600)"


def compare(archive_path: str | os.PathLike[str]) -> dict[str, float]:
    """Seconds for each way. The import's include reading the archive, and leave out the indexes."""
    parts = list(graph_rows(edition(archive_path).tables()))
    with _new_server() as uri:
        plain = _seconds(load_plainly, uri, parts)
    with _new_server() as uri:
        first, unchanged = _seconds(load, uri, parts), _seconds(load, uri, parts)
    with tempfile.TemporaryDirectory() as scratch:
        imported = _seconds(export_and_import, archive_path, Path(scratch))
    return {"plain": plain, "letterbook": first, "unchanged": unchanged, "import": imported}


def load_plainly(uri: str, parts: Parts) -> None:
    """The usual loader: uniqueness constraints first, then UNWIND and MERGE in batches, and other indexes last."""
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", os.environ["NEO4J_PASSWORD"])) as driver:
        for node in NODES:
            driver.execute_query(f"CREATE CONSTRAINT FOR (n:{node.label}) REQUIRE n.{node.key} IS UNIQUE")
        for part, table in parts:
            if isinstance(part, Node):
                merge = f"MERGE (x:{part.label} {{{part.key}: row.{part.key}}}) SET x += row"
            else:
                merge = (
                    f"MATCH (a:{part.start.label} {{{part.start.key}: row._start}}) "
                    f"MATCH (b:{part.end.label} {{{part.end.key}: row._end}}) MERGE (a)-[x:{part.type}]->(b)"
                ) + "".join(f" SET x.`{name}` = row.`{name}`" for name in part.properties)
            for start in range(0, len(table), BATCH_ROWS):
                driver.execute_query(f"UNWIND $rows AS row {merge}", rows=table.slice(start, BATCH_ROWS).to_pylist())
        for node in NODES:
            for name in node.indexed:
                driver.execute_query(f"CREATE INDEX FOR (n:{node.label}) ON (n.{name})")
        driver.execute_query(AWAIT_INDEXES)


def load(uri: str, parts: Parts) -> None:
    with closing(Server(uri, "benchmark")) as server:
        sync.write(server, iter(parts))
        server.commit(AWAIT_INDEXES)


def export_and_import(archive_path: str | os.PathLike[str], scratch: Path) -> None:
    workflow.export(archive_path, "neo4j", scratch / "export", include_restricted=True)
    admin_import(scratch / "home", scratch / "export", HEAP)


@contextmanager
def _new_server() -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory() as home,
        running_neo4j(Path(home), HEAP) as server,
        patch.dict(os.environ, NEO4J_USERNAME=server.username, NEO4J_PASSWORD=server.password),
    ):
        yield server.uri


def _seconds(function: Callable[..., None], *arguments: object) -> float:
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


if __name__ == "__main__":
    times = compare(sys.argv[1])
    for way, seconds in times.items():
        print(f"{way:<10} {seconds:7.1f} s  {times['plain'] / seconds:4.1f} times as fast as plain")
