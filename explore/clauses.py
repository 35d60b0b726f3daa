"""Pieces of Cypher that many questions share."""

from collections.abc import Iterable

import pandas as pd

from .reader import Folder, edition, engine, frame, per_edition, query

# Given a list of keys, Ladybug reads every node of the label. Asking for one key costs as much as reading so many:
_TEXTS_PER_KEY, _NODES_PER_KEY, _EDGES_PER_KEY = 100, 1000, 5000


def nodes(archive: Folder, ids: Iterable[str], names: Iterable[str], label: str = "Message") -> pd.DataFrame:
    """The `id` and these properties of each node, in the order given."""
    keys, names = _keys(ids), dict.fromkeys(["id", *names])
    few = _are_few(archive, keys, _TEXTS_PER_KEY if "text" in names else _NODES_PER_KEY)
    rows = _for_each(archive, keys, f"MATCH (n:{label} {{id: wanted}}) RETURN {properties('n', names)}", few)
    places = {key: place for place, key in enumerate(keys)}
    return rows.sort_values("id", key=lambda found: found.map(places), ignore_index=True)


def along(archive: Folder, ids: Iterable[str], edge: str, columns: str, label: str = "Message") -> pd.DataFrame:
    """For each such edge of these nodes, the node's `id` and the columns, of which the first must have a value."""
    keys = _keys(ids)
    few = _are_few(archive, keys, _EDGES_PER_KEY)
    # From a list of nodes Ladybug follows just their optional edges, but reads all the edges of a required type.
    cypher = f"MATCH (n:{label} {{id: wanted}}) {'' if few else 'OPTIONAL'} MATCH (n){edge}"
    rows = _for_each(archive, keys, f"{cypher} RETURN n.id AS id, {columns}", few)
    return rows.dropna(subset=rows.columns[1])


def beside(rows: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    """`rows`, with what `along` found for each `id`, if anything."""
    return rows.join(found.set_index("id").reindex(rows.id).set_axis(rows.index))


def properties(variable: str, names: Iterable[str]) -> str:
    """For RETURN: a column for each property."""
    return ", ".join(f"{variable}.{name} AS {name}" for name in names)


def at_most(limit: int | None) -> str:
    return "" if limit is None else f"LIMIT {int(limit)}"


def _keys(ids: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(ids)) or [""]  # No node has this key, and the answer still has its columns.


def _are_few(archive: Folder, keys: list[str], cost: int) -> bool:
    return len(keys) <= max(1, _messages_held(archive) // cost)


@per_edition
def _messages_held(archive: Folder) -> int:
    return edition(archive).size("messages")


def _for_each(archive: Folder, keys: list[str], cypher: str, few: bool) -> pd.DataFrame:
    """Runs the Cypher with `wanted` standing for each key in turn."""
    if few:
        return frame(*engine(archive).look_up(cypher, keys))
    return query(archive, f"UNWIND $keys AS wanted {cypher}", keys=keys)
