"""Search, and the list behind any count of messages."""

from pathlib import Path
from typing import Any

import streamlit as st

from ... import explore
from .. import controls, filters, links
from ..markup import block, joined, spoken, title
from ..tables import MESSAGE_COLUMNS, table

_PAGE = 30
_FACETS = {"sender": "From", "recipient": "To", "from_organisation": "From organisation", "act": "Speech act"}
_SYNTAX = (
    'Words, prefix*, "a phrase", AND, OR, NOT, brackets, from:, to:, subject:, act:propose, after:2001-05, before:2002'
)


def show(archive: Path) -> None:
    title("Search")
    with controls.row():
        controls.text("search", "Search subjects and senders' own words", _SYNTAX)
        controls.flag("everything", "Quotes and signatures too")
    chosen = filters.in_address()
    total = explore.count_messages(archive, **chosen)
    filters.chips(archive, {name: v for name, v in chosen.items() if name not in ("search", "everything")})
    results, side = st.columns([3.2, 1], gap="large")
    with results:
        page = controls.whole_number("page", 1)
        skip = (page - 1) * _PAGE
        order = "the best matches" if "search" in chosen else "the latest"
        table(
            f"{total:,} message{'s' * (total != 1)}",
            explore.find_messages(archive, _PAGE, skip, **chosen),
            MESSAGE_COLUMNS,
            total > 1 and f"{skip + 1:,} to {min(total, skip + _PAGE):,}, {order} first.",
            whole=lambda: explore.find_messages(archive, None, **chosen),
            empty="Try fewer words or filters, or search quotes and signatures too.",
            tall=True,
            file="messages",
        )
        earlier = page > 1 and links.here("← Previous", page=page - 1)
        later = skip + _PAGE < total and links.here("Next →", page=page + 1)
        block("pages", joined([earlier, later], " · "))
    if total:
        with side:
            _facets(archive, chosen)


def _facets(archive: Path, chosen: dict[str, Any]) -> None:
    filters.histogram(archive, {"messages": chosen})
    counts = explore.facets(archive, 6, **chosen)
    for facet, name in _FACETS.items():
        rows = counts[counts.facet == facet]
        if facet not in chosen and len(rows):
            columns = {
                "label": lambda row: links.link(
                    spoken(row.label) if row.facet == "act" else row.label, "search", **chosen, **{row.facet: row.value}
                ),
                "messages": lambda row: links.count(row.messages, **chosen, **{row.facet: row.value}),
            }
            table(name, rows, columns, bare=True)
