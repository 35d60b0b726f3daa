"""Pieces of Cypher that many questions share."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from .reader import Folder, query


def for_each(archive: Folder, ids: Iterable[str], cypher: str, few: int = 1, **parameters: Any) -> pd.DataFrame:
    """Runs the Cypher with `wanted` standing for each id in turn.

    For a list of keys Ladybug reads every node of the label, so up to `few` are looked up one by one.
    """
    ids = list(ids) or [""]  # No node has this key, and the answer still has its columns.
    if len(ids) > few:
        return query(archive, f"UNWIND $ids AS wanted {cypher}", ids=ids, **parameters)
    keys = {f"id{number}": id for number, id in enumerate(ids)}
    return query(archive, " UNION ALL ".join(cypher.replace("wanted", f"${key}") for key in keys), **keys, **parameters)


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
