"""What can be opened to readers."""

from pathlib import Path

import pandas as pd
import streamlit as st

from ... import explore
from .. import controls, links
from ..markup import notice, quoted, snippet, tags, title
from ..tables import table


def show(archive: Path) -> None:
    title("Access", "What is withheld from readers, and what may need to be. This dashboard itself shows everything.")
    notice(
        "Withhold mail with `letterbook restrict` or `letterbook redact`; `letterbook release` makes the readers' copy."
    )
    columns = {
        "Message": lambda row: links.message(row.id, snippet(row.subject) or row.id),
        "State": lambda row: tags(row.state),
    }
    table("Withheld", explore.withheld(archive), columns, empty="Nothing is restricted or redacted.")
    if controls.flag("review", "Read all the mail for sensitive passages"):
        with st.spinner("Reading; a large archive takes minutes"):
            rows = explore.review(archive)
        kind = controls.choice("kind", "Kind", sorted(rows.kind.unique()))
        _passages(rows[rows.kind == kind] if kind else rows)


def _passages(rows: pd.DataFrame) -> None:
    columns = {
        "Kind": lambda row: tags(row.kind),
        "Passage": lambda row: quoted(row.passage),
        "Message": lambda row: links.message(row.message, snippet(row.subject)),
    }
    table("To review", rows, columns, "Found by pattern. What is not listed is not thereby cleared.", tall=True)
