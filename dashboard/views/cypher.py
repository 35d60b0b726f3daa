"""Users' own queries, with the cookbook and the schema."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from ... import explore
from ...common.errors import LetterbookError
from ...explore.reader import edition
from .. import charts, controls, links
from ..markup import heading, joined, moment, notice, shown, small, snippet, title
from ..tables import table

_MOST_ROWS = 200
_SECONDS = 20


def show(archive: Path) -> None:
    title("Cypher", f"Ask the graph directly. A query can only read, and is stopped after {_SECONDS} seconds.")
    main, side = st.columns([3, 1.15], gap="large")
    with side:
        recipes = {"question": lambda row: links.link(row.question, "cypher", query=row.query)}
        table("Cookbook", explore.cookbook(), recipes, bare=True, tall=True)
    with main:
        query = controls.long_text("query", "Query", "MATCH (m:Message) RETURN count(m) AS messages")
        # A click takes the focus from the box, which is what sends its text.
        st.button("Run", type="primary")
        try:
            if (rows := _answer(archive, query)) is not None:
                _result(rows)
        except LetterbookError as error:
            notice(str(error))
        columns = {
            "Pattern": lambda row: Markup("<code>{}</code>").format(row.pattern),
            "Meaning and properties": lambda row: shown(row.meaning.replace("`", "")) + small(joined(row.properties)),
        }
        table("Schema", explore.schema(), columns)


def _answer(archive: Path, query: str | None) -> pd.DataFrame | None:
    """Kept until the query or the edition changes, so that turning to the graph does not run it again."""
    asking = query, edition(archive).path
    asked, rows = st.session_state.get("last query", (None, None))
    if asked != asking:
        rows = explore.cypher(archive, query, timeout=_SECONDS, limit=_MOST_ROWS + 1) if query else None
        st.session_state["last query"] = asking, rows
    return rows


def _result(rows: pd.DataFrame) -> None:
    if len(rows) > _MOST_ROWS:
        notice(f"Only the first {_MOST_ROWS} rows are shown, and downloaded. `letterbook cypher` prints all.")
    rows = rows[:_MOST_ROWS]
    if controls.tabs("view", ["table", "graph"]) == "graph":
        _graph(rows)
        return
    columns = {name: lambda row, at=at, name=name: _cell(name, row[at]) for at, name in enumerate(rows.columns)}
    table("Result", rows, columns, empty="No rows.", most=_MOST_ROWS)


def _cell(name: str, value: Any) -> Any:
    if name in ("message", "task") and isinstance(value, str):
        return links.link(value, name, id=value)
    if isinstance(value, pd.Timestamp):
        return moment(value)
    return snippet(str(value), 600) if isinstance(value, str | dict) else value


def _graph(rows: pd.DataFrame) -> None:
    heading("Result", "Each row is a line between its first two columns, or the path that it holds.")
    pairs = []
    for cells in rows.astype(object).where(rows.notna(), None).to_numpy().tolist():
        paths = [cell["nodes"] for cell in cells if isinstance(cell, dict) and "nodes" in cell]
        nodes = [cell for cell in cells if isinstance(cell, dict) and "id" in cell]
        for chain in paths or [nodes if len(nodes) > 1 else cells[:2]]:
            pairs += [(*_named(start), *_named(end)) for start, end in pairwise(chain) if None not in (start, end)]
    if not pairs:
        notice("There is nothing to draw; return two columns of names or nodes, or a path.")
        return
    edges = pd.DataFrame(pairs, columns=["start", "from", "end", "to"]).value_counts().reset_index(name="weight")
    labels = dict(zip([*edges.start, *edges.end], [*edges["from"], *edges["to"]], strict=True))
    nodes = pd.DataFrame(
        {"id": list(labels), "label": list(labels.values()), "tip": list(labels.values()), "group": None}
    )
    charts.graph(nodes, edges.assign(tip=edges["from"] + " → " + edges["to"]))


def _named(cell: Any) -> tuple[str, str]:
    """What tells it from others, and what to call it."""
    names = [cell.get(key) for key in ("name", "title", "subject", "address", "id")] if isinstance(cell, dict) else []
    return str(cell), str(next(filter(None, names), cell))
