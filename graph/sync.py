"""Writing to Neo4j: only what differs from what it holds, so that users' additions stay and a rerun resumes."""

from collections.abc import Iterable, Iterator
from typing import Any

import neo4j
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..common.errors import LetterbookError
from ..common.frames import among
from ..common.parallel import progress
from .rows import ENDS
from .schema import NODES, Edge, Node
from .server import BEING_WRITTEN, DIGEST, Server

_BATCH_ROWS = 10_000
_BATCH_BYTES = 8 << 20


def check(server: Server) -> None:
    """Raise unless the server answers, and holds either this archive's graph or nothing that could be taken for it."""
    if server.marker() is None:
        with server.session() as session:
            for node in NODES:
                if _run(session, f"MATCH (n:`{node.label}`) RETURN 1 LIMIT 1").value():
                    raise LetterbookError(
                        f"Neo4j at {server.uri} holds {node.label} nodes from elsewhere; give --neo4j an empty one."
                    )


def write(server: Server, parts: Iterable[tuple[Node | Edge, pa.Table]]) -> None:
    check(server)
    mark = "MERGE (marker:Letterbook {archive: $archive}) SET marker.state = $state"
    with server.session(neo4j.WRITE_ACCESS) as session:
        _run(session, mark, archive=server.archive_id, state=BEING_WRITTEN).consume()
        for node in NODES:
            _run(session, f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:`{node.label}`) REQUIRE n.`{node.key}` IS UNIQUE")
        for part, rows in parts:
            _sync(session, part, rows)
        for node in NODES:
            for name in node.indexed:
                _run(session, f"CREATE INDEX IF NOT EXISTS FOR (n:`{node.label}`) ON (n.`{name}`)")
        _run(session, mark, archive=server.archive_id, state="ready").consume()


def _sync(session: neo4j.Session, part: Node | Edge, rows: pa.Table) -> None:
    """A digest covers a row's keys and properties. A stale digest whose keys are still wanted means an update."""
    if isinstance(part, Node):
        name, keys = part.label, [part.key]
        every, their_keys = f"(x:`{name}`)", f"x.`{part.key}`"
        create = f"CREATE (x:`{name}`)"
    else:
        name, keys = part.type, list(ENDS)
        every, their_keys = f"()-[x:`{name}`]->()", f"startNode(x).`{part.start.key}`, endNode(x).`{part.end.key}`"
        start, end = (f"`{node.label}` {{`{node.key}`: row[{n}]}}" for n, node in enumerate((part.start, part.end)))
        create = f"MATCH (a:{start}) MATCH (b:{end}) CREATE (a)-[x:`{name}`]->(b)"
    digests = _digests(rows)
    held = _run(session, f"MATCH {every} WHERE x.{DIGEST} IS NOT NULL RETURN collect(x.{DIGEST})").value()[0]
    rows = rows.append_column(DIGEST, pa.array(digests)).filter(~np.isin(digests, held))
    stale = _run(
        session,
        f"MATCH {every} WHERE x.{DIGEST} IN $stale RETURN elementId(x), {their_keys}",
        stale=np.setdiff1d(held, digests).tolist(),
    ).values()
    stale = pd.DataFrame(stale, columns=["element", *keys], dtype="str")
    elements = rows.select(keys).to_pandas().astype("str").merge(stale, how="left").element
    gone = pa.table({"element": stale.element[~among(stale.element, elements)]})

    assign = "SET " + ", ".join(f"x.`{c}` = row[{n}]" for n, c in enumerate(rows.column_names) if c not in ENDS)
    by_element = f"MATCH {every} WHERE elementId(x) = row[-1]"
    rows = rows.append_column("element", pa.array(elements))
    with progress(f"Writing {name} to Neo4j", "rows", len(rows) + len(gone)) as bar:
        for statement, table in (
            (f"{by_element} DETACH DELETE x", gone),
            (f"{by_element} {assign}", rows.filter(pc.field("element").is_valid())),
            (f"{create} {assign}", rows.filter(pc.field("element").is_null())),
        ):
            for batch in _batches(table):
                _run(session, f"UNWIND $rows AS row {statement}", rows=batch).consume()
                bar.update(len(batch))


def _digests(rows: pa.Table) -> np.ndarray:
    flat = [pc.binary_join(column, "\0") if pa.types.is_list(column.type) else column for column in rows.columns]
    texts = [column.cast(pa.large_string()).fill_null("\1") for column in flat]
    joined = pc.binary_join_element_wise(*texts, pa.scalar("\2", pa.large_string()))
    return pd.util.hash_array(joined.to_numpy(), categorize=False).view(np.int64)


def _batches(table: pa.Table) -> Iterator[list[tuple]]:
    """Small enough for a transaction on a default heap."""
    if len(table) > _BATCH_ROWS or table.nbytes > _BATCH_BYTES and len(table) > 1:
        yield from _batches(table.slice(0, len(table) // 2))
        yield from _batches(table.slice(len(table) // 2))
    elif len(table):
        yield list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def _run(session: neo4j.Session, statement: Any, **parameters: Any) -> neo4j.Result:
    return session.run(statement, parameters)
