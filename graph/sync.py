"""Writing to Neo4j: only what differs from what it holds, so that users' additions stay and a rerun resumes.

Nodes and edges are found by Neo4j's own ids, which are read afresh in each write. So a first load needs no index, and
builds them all at the end. `id()` is deprecated, but `elementId()` is long text and slower to look up.
"""

from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from ..common.errors import LetterbookError
from .batches import for_each_row
from .digests import with_digests
from .phrases import Phrases, phrases
from .rows import ENDS
from .schema import NODES, Edge, Node
from .server import BEING_WRITTEN, DIGEST, READY, Server

_ID = "_id"
_HELD = pa.schema({_ID: pa.int64(), DIGEST: pa.int64()})
_HELD_AT_ONCE = 500_000
_KeysAndIds = tuple[pa.ChunkedArray, pa.ChunkedArray]


def check(server: Server) -> None:
    """Raise unless the server answers, and holds either this archive's graph or nothing that could be taken for it."""
    if server.marker() is None:
        for label in sorted(_in_use(server, "labels") & {node.label for node in NODES}):
            if server.commit(f"MATCH (n:`{label}`) RETURN 1 LIMIT 1"):
                raise LetterbookError(
                    f"Neo4j at {server.uri} holds {label} nodes from elsewhere; give --neo4j an empty one."
                )


def write(server: Server, parts: Iterable[tuple[Node | Edge, pa.Table]]) -> None:
    """`parts` has each node before its edges."""
    check(server)
    server.mark(BEING_WRITTEN)
    in_use = _in_use(server, "labels") | _in_use(server, "relationshipTypes")
    nodes: dict[str, _KeysAndIds] = {}
    for part, rows in parts:
        rows = with_digests(part, rows)
        if isinstance(part, Edge):
            rows = _between_ids(rows, nodes[part.start.label], nodes[part.end.label])
        cypher = phrases(part)
        held = _held(server, cypher, len(rows)) if cypher.name in in_use else _HELD.empty_table()
        placed = _sync(server, cypher, rows, held)
        if isinstance(part, Node):
            nodes[part.label] = rows[part.key], _look_up(rows[DIGEST], placed[DIGEST], placed[_ID])
    server.commit(*_indexes())
    server.mark(READY)


def _between_ids(edges: pa.Table, *ends: _KeysAndIds) -> pa.Table:
    """Sorted by the end with fewer nodes, so that batches sent together seldom lock the same node."""
    for place, (end, nodes) in enumerate(zip(ENDS, ends, strict=True)):
        edges = edges.set_column(place, end, _look_up(edges[end], *nodes))
    return edges.sort_by(min(ENDS, key=lambda end: pc.count_distinct(edges[end]).as_py()))


def _held(server: Server, cypher: Phrases, expected: int) -> pa.Table:
    """The ids and digests on the server. They come as lists, which is quick, and in shares, which spares its heap."""
    shares = expected // _HELD_AT_ONCE + 1
    statement = (
        f"{cypher.every} WITH x WHERE id(x) % $shares = $share RETURN collect(id(x)), collect(coalesce(x.{DIGEST}, 0))"
    )
    return _table(_HELD, (server.commit(statement, shares=shares, share=share) for share in range(shares)))


def _sync(server: Server, cypher: Phrases, rows: pa.Table, held: pa.Table) -> pa.Table:
    """Make the server hold `rows`. Gives the ids and digests that it then has, except for new edges."""

    def run(statement: str, table: pa.Table, answer: pa.Schema = _HELD) -> pa.Table:
        return _table(answer, for_each_row(server, statement, table, f"Writing {cypher.name} to Neo4j"))

    wanted, keys = pc.is_in(held[DIGEST], rows[DIGEST]), list(cypher.keys)
    # Filtering copies the table, which a first load can do without.
    if len(held):
        rows = rows.filter(pc.invert(pc.is_in(rows[DIGEST], held[DIGEST])))
    stale = run(
        f"{cypher.by_id} RETURN collect(id(x)), {', '.join(f'collect({key})' for key in cypher.keys.values())}",
        held.filter(pc.invert(wanted)).select([_ID]),
        pa.schema([_HELD.field(_ID), *rows.select(keys).schema]),
    )
    # A stale digest whose keys are still wanted means an update.
    changed = rows.select([*keys, DIGEST]).join(stale, keys, join_type="inner").select(_HELD.names)
    gone = stale.filter(pc.invert(pc.is_in(stale[_ID], changed[_ID])))
    run(f"{cypher.by_id} AND x.{DIGEST} IS NOT NULL DETACH DELETE x", gone.select([_ID]))
    if len(changed):
        rows = rows.append_column(_ID, _look_up(rows[DIGEST], changed[DIGEST], changed[_ID]))
        run(f"{cypher.by_id} SET x += {cypher.values}", rows.filter(pc.field(_ID).is_valid()))
        rows = rows.filter(pc.field(_ID).is_null()).drop_columns(_ID)
    return pa.concat_tables([held.filter(wanted), changed, run(cypher.create, rows)])


def _indexes() -> Iterator[str]:
    for node in NODES:
        yield f"CREATE CONSTRAINT IF NOT EXISTS FOR (n:`{node.label}`) REQUIRE n.`{node.key}` IS UNIQUE"
        for name in node.indexed:
            yield f"CREATE INDEX IF NOT EXISTS FOR (n:`{node.label}`) ON (n.`{name}`)"


def _in_use(server: Server, names: str) -> set[str]:
    """Those that a node, an edge or an index has. One query, where a new server is slow to plan one for each."""
    return {name for (name,) in server.commit(f"CALL db.{names}()")}


def _table(schema: pa.Schema, answers: Iterable[list[list]]) -> pa.Table:
    """An answer is no row, or one with a list for each column."""
    return pa.Table.from_batches((pa.record_batch(row, schema=schema) for rows in answers for row in rows), schema)


def _look_up(wanted: pa.ChunkedArray, keys: pa.ChunkedArray, values: pa.ChunkedArray) -> pa.ChunkedArray:
    return values.take(pc.index_in(wanted, keys))
