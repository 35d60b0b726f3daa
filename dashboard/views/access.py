"""What can be opened to readers."""

from pathlib import Path

import streamlit as st

from ... import explore
from ...explore.review import PRIVATE, SIGNS
from .. import controls, forms, links
from ..markup import notice, quoted, small, snippet, tags, title
from ..tables import table

_ALL = "everything sensitive"


def show(archive: Path) -> None:
    title("Access", "What is withheld from readers, and what may need to be. This dashboard itself shows everything.")
    notice("Withhold mail here, or on a message's or a person's page; `letterbook release` makes the readers' copy.")
    forms.for_archive(archive)
    columns = {
        "Message": lambda row: links.message(row.id, snippet(row.subject) or row.id),
        "State": lambda row: tags(row.state),
    }
    table("Withheld", explore.withheld(archive), columns, empty="Nothing is restricted or redacted.")
    with controls.row():
        kind = controls.choice(
            "kind",
            "Read all the mail for",
            [_ALL, *dict.fromkeys(sign.kind for sign in SIGNS), PRIVATE],
            "Choose what to look for",
        )
    if kind:
        with st.spinner("Reading; a large archive takes a while"):
            rows = explore.review(archive, kind=None if kind == _ALL else kind)
        columns = {
            "Kind": lambda row: tags(row.kind),
            "Passage": lambda row: quoted(row.passage) + small(snippet(row.context)),
            "Sent": "sent_at",
            "From": "sender",
            "Message": lambda row: links.message(row.id, snippet(row.subject)),
        }
        table("To review", rows, columns, "Found by pattern. What is not listed is not thereby cleared.", tall=True)
