"""Pieces of Cypher that many questions share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from .reader import Folder, query


def for_each(archive: Folder, ids: Iterable[str], cypher: str, **parameters: Any) -> pd.DataFrame:
    """Runs the Cypher with `wanted` bound to each id in turn."""
    ids = list(ids)
    # Ladybug cannot tell the type of an empty list.
    return query(archive, f"UNWIND $ids AS wanted {cypher}{'' if ids else ' LIMIT 0'}", ids=ids or [""], **parameters)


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
