"""The rows of each node and edge type, drawn from an edition's tables and typed as the schema says."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from ..archive.tables import Tables
from ..common.frames import among
from .schema import EDGES, NODES, Edge, Node
from .schema.kinds import TEXT, Properties

ENDS: Properties = {"_start": (TEXT, ""), "_end": (TEXT, "")}


def graph_rows(tables: Tables) -> Iterator[tuple[Node | Edge, pa.Table]]:
    """Nodes, then edges. What a job has not yet made is null or absent; so is an edge whose node has gone."""
    keys: dict[str, pd.Series] = {}
    for node in NODES:
        (first, properties), *others = node.tables.items()
        rows = _columns(tables, first, list(properties))
        for table, properties in others:
            rows = rows.merge(_columns(tables, table, [node.key, *properties]), on=node.key, how="left")
        keys[node.label] = rows[node.key]
        yield node, _typed(rows, node.properties)
    for edge in EDGES:
        rows = _columns(tables, edge.table, [*edge.columns, *edge.properties])
        rows.columns = [*ENDS, *edge.properties]
        rows = rows[among(rows["_start"], keys[edge.start.label]) & among(rows["_end"], keys[edge.end.label])]
        yield edge, _typed(rows.drop_duplicates(list(ENDS)), ENDS | edge.properties)


def _columns(tables: Tables, table: str, columns: list[str]) -> pd.DataFrame:
    return (
        tables.read(table, list(dict.fromkeys(columns)))[columns]
        if table in tables
        else pd.DataFrame(columns=columns, dtype=object)
    )


def _typed(rows: pd.DataFrame, properties: Properties) -> pa.Table:
    def column(values: pd.Series, kind: pa.DataType) -> pa.Array:
        return pa.nulls(len(values), kind) if values.isna().all() else pa.array(values).cast(kind, safe=False)

    return pa.table({name: column(rows[name], kind.arrow) for name, (kind, _) in properties.items()})
