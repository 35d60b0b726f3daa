"""Tables whose cells are links, each with its download."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from ..explore.formats import as_csv
from ..explore.reader import Superseded, one_edition
from . import links
from .markup import Number, block, heading, joined, moment, percent, period, quoted, shown, small, snippet, tags, write

Columns = dict[str, str | Callable[[Any], Any]]
"""By heading: the name of a column, or a function from a row to its cell."""
MOST_ROWS = 100


def records(rows: pd.DataFrame) -> list[Any]:
    """Rows with attributes, and None for whatever is missing."""
    return list(rows.astype(object).where(rows.notna(), None).itertuples(index=False))


def table(
    name: str,
    rows: pd.DataFrame,
    columns: Mapping[str, str | Callable[[Any], Any]],
    about: Any = "",
    whole: Callable[[], pd.DataFrame] | None = None,
    empty: str = "None found in this archive.",
    most: int = MOST_ROWS,
    tall: bool = False,
    bare: bool = False,
    file: str | None = None,
    above: Callable[[], None] | None = None,
) -> None:
    """`whole` gives the rows to download, where `rows` are only the first of them.

    A `tall` table does not scroll, a `bare` one has no column headings, and `above` draws under the heading.
    """
    headed(name, about, whole or (lambda: rows), len(rows) > 0, file)
    if above:
        above()
    if rows.empty:
        block("muted", empty)
        return
    cells = [
        [shown(getattr(row, cell) if isinstance(cell, str) else cell(row)) for cell in columns.values()]
        for row in records(rows[:most])
    ]
    kinds = ["number" if any(isinstance(c, Number) for c in column) else "" for column in zip(*cells, strict=True)]

    def line(tag: str, texts: Any) -> Markup:
        cell = Markup('<{0} class="{1}">{2}</{0}>')
        return Markup("<tr>{}</tr>").format(joined(map(cell.format, [tag] * len(kinds), kinds, texts, strict=True), ""))

    write(
        Markup('<div class="rows {}"><table aria-label="{}"><thead>{}</thead><tbody>{}</tbody></table></div>{}').format(
            "tall" if tall else "",
            name,
            "" if bare else line("th", columns),
            joined((line("td", texts) for texts in cells), ""),
            small(len(rows) > most and f"Only the first {most:,} rows are shown; the CSV has all."),
        )
    )


def headed(
    name: str, about: Any, rows: Callable[[], pd.DataFrame], any_rows: bool = True, file: str | None = None
) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        heading(name, about)
        if any_rows:
            # The mark at the start tells Excel that the file is UTF-8.
            download("CSV", lambda: as_csv(rows()).encode("utf-8-sig"), f"{file or name.lower()}.csv", "text/csv")


def download(label: str, content: Callable[[], bytes | str], file: str, kind: str) -> None:
    """The content is made only when the button is pressed, and all from one edition."""

    def made() -> bytes | str:
        while True:
            with suppress(Superseded), one_edition():
                return content()

    st.download_button(
        label,
        made,
        file,
        kind,
        key=f"download {file}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def sender(row: Any) -> Markup:
    return links.person(row.sender_id, row.sender)


def subject(row: Any) -> Markup:
    marks = tags(*(act for act in row.acts or () if act != "deliver"), row.recovered and "recovered from a quote")
    return joined([links.message(row.id, snippet(row.subject)), marks, small(snippet(row.text))], " ")


MESSAGE_COLUMNS: Columns = {"Sent (UTC)": lambda row: moment(row.sent_at), "From": sender, "Message": subject}
REQUEST_COLUMNS: Columns = {
    "Sent": "sent_at",
    "From": sender,
    "To": lambda row: links.person(row.recipient_id, row.recipient) if row.recipient_id else small("a group"),
    "Words": lambda row: joined(
        [
            tags(row.kind == "promise" and row.kind),
            quoted(row.sentence),
            small(links.message(row.message, snippet(row.subject))),
        ],
        " ",
    ),
    "Due": "deadline",
    "What the archive shows": lambda row: joined(
        [tags(row.status), small(links.message(row.answer, quoted(row.answer_sentence) or "The later message"))], " "
    ),
}
TASK_COLUMNS: Columns = {
    "Task": lambda row: links.task(row.id, snippet(row.title)),
    "Status": lambda row: tags(row.status),
    "Began": "started_at",
    "Last message": "ended_at",
    "Messages": lambda row: links.count(row.messages, "task", id=row.id),
    "People": lambda row: links.count(row.people, "task", id=row.id),
}
RELATIONSHIP_COLUMNS: Columns = {
    "Relationship": lambda row: joined(
        [row.relationship, links.person(row.other_id, row.other), small(row.basis)], " "
    ),
    "Confidence": lambda row: Number(
        links.link(f"{row.confidence:.2f}", "relationship", id=row.person_id, other=row.other_id)
    ),
    "Seen": lambda row: period(row.first_seen, row.last_seen),
    "Cited": lambda row: links.cited(row.examples, row.messages),
}


def expertise_columns(behind: Callable[[Any], dict[str, str]]) -> Columns:
    """`behind` gives a row's `who` and `topic`."""

    def count(number: float, row: Any, parts: str = "") -> Number:
        return links.count(number, "messages", **behind(row), parts=parts)

    return {
        "Expertise": lambda row: count(round(row.expertise, 1), row),
        "Statements": lambda row: count(row.statements, row, "statement answer"),
        "Of them, answers": lambda row: count(row.answers, row, "answer"),
        "Trust": lambda row: percent(row.trust),
        "Requests sent to them": lambda row: Number("{} of {}").format(
            count(row.requests_received, row, "request"), shown(row.requests)
        ),
        "Seen": lambda row: period(row.first_seen, row.last_seen),
    }
