"""Pieces of Cypher that many questions share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from .reader import Folder, engine, frame, query


def for_each(archive: Folder, ids: Iterable[str], cypher: str, **parameters: Any) -> pd.DataFrame:
    """Runs the Cypher with `wanted` standing for each id in turn. Long properties come faster from `nodes`."""
    ids = list(ids) or [""]  # No node has this key, and the answer still has its columns.
    if len(ids) > 1:
        return query(archive, f"UNWIND $ids AS wanted {cypher}", ids=ids, **parameters)
    return query(archive, cypher.replace("wanted", "$id"), id=ids[0], **parameters)


def nodes(archive: Folder, ids: Iterable[str], names: Iterable[str], label: str = "Message") -> pd.DataFrame:
    """The `id` and these properties of each node."""
    cypher = f"MATCH (n:{label} {{id: wanted}}) RETURN {properties('n', ['id', *names])}"
    return frame(*engine(archive).look_up(cypher, list(dict.fromkeys(ids))))


def along(archive: Folder, ids: Iterable[str], edge: str, columns: str, label: str = "Message") -> pd.DataFrame:
    """For each such edge of these nodes, the node's `id` and the columns, of which the first must have a value."""
    # Ladybug follows an optional edge from just these nodes, but reads all the edges of a required one.
    cypher = f"MATCH (n:{label} {{id: wanted}}) OPTIONAL MATCH (n){edge} RETURN n.id AS id, {columns}"
    rows = for_each(archive, ids, cypher)
    return rows.dropna(subset=rows.columns[1])


def properties(variable: str, names: Iterable[str]) -> str:
    """For RETURN: a column for each property."""
    return ", ".join(f"{variable}.{name} AS {name}" for name in names)


def at_most(limit: int | None) -> str:
    return "" if limit is None else f"LIMIT {int(limit)}"
