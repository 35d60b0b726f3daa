"""What passed each way between two people."""

from itertools import permutations
from pathlib import Path

import pandas as pd
import streamlit as st

from ... import explore
from ...analytics.acts.names import ACTS
from ...common.errors import LetterbookError
from .. import controls, filters, links
from ..markup import figures, gauge, joined, spoken, title
from ..tables import MESSAGE_COLUMNS, RELATIONSHIP_COLUMNS, records, table

_LATEST = 8


def show(archive: Path) -> None:
    one, other = (records(explore.person(archive, controls.needed(name)))[0] for name in ("id", "other"))
    title(f"{one.name} and {other.name}", joined([links.person(each.id, each.name) for each in (one, other)], " · "))
    names = {each.id: each.name + f" ({each.address or each.id})" * (one.name == other.name) for each in (one, other)}
    ways = {f"{names[a]} to {names[b]}": {"sender": a, "recipient": b} for a, b in permutations(names)}
    if not ways:
        raise LetterbookError("Both are the same person; name two people.")
    figures({name: links.count(explore.count_messages(archive, **way), **way) for name, way in ways.items()})
    filters.histogram(archive, ways)
    lines = explore.relationships(archive, one.id)
    table(
        f"{one.name}, by inference",
        lines[lines.other_id == other.id],
        RELATIONSHIP_COLUMNS,
        empty="The mail shows no line of reporting, assisting or advising between them.",
    )
    exchange = explore.exchange(archive, one.id, other.id)
    for column, (name, way) in zip(st.columns(2, gap="large"), ways.items(), strict=True):
        with column:
            _one_way(archive, name, way, exchange[exchange.sender_id == way["sender"]])


def _one_way(archive: Path, name: str, way: dict, exchange: pd.DataFrame) -> None:
    acts = exchange.melt("messages", ACTS, "act", "having")
    columns = {
        "Act": lambda row: spoken(row.act),
        "Messages": lambda row: links.count(row.having, **way, act=row.act),
        "Share": lambda row: gauge(row.having / row.messages),
    }
    table(
        name,
        acts[acts.having > 0],
        columns,
        links.link("Requests and promises", "requests", sender=way["sender"], to=way["recipient"]),
    )
    table(
        "Latest messages",
        explore.find_messages(archive, _LATEST, **way),
        {heading: cell for heading, cell in MESSAGE_COLUMNS.items() if heading != "From"},
        whole=lambda: explore.find_messages(archive, None, **way),
        file=f"from {way['sender']}",
        tall=True,
    )
