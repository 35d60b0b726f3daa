"""One message, with all that is known of it."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from ... import explore
from ...explore.letter import Letter
from .. import controls, forms, links
from ..markup import (
    block,
    facts,
    heading,
    joined,
    moment,
    notice,
    shown,
    small,
    snippet,
    spoken,
    tags,
    title,
    tone,
    write,
)
from ..tables import download, records, sender, table

_LONGEST_SHOWN = 200_000
_WITHHELD = {
    "restricted": "This message is restricted. It shows here, and is left out of releases and exports.",
    "cut": "Some words of this message are withheld. They show here, and are cut from releases and exports.",
}


def show(archive: Path) -> None:
    asked = controls.needed("id")
    letter = explore.message(archive, asked)
    (about,) = records(letter.about)
    title(about.subject or "(no subject)")
    if asked != about.id:
        notice(f"{asked} leads to this message, whose id is {about.id}.")
    for state in explore.withheld(archive, [about.id]).state:
        notice(_WITHHELD[state])
    if about.recovered:
        notice(
            "This message survives only as quoted in others. It may be cut or altered, and its time zone is inferred."
        )
    main, side = st.columns([3, 2], gap="large")
    with main:
        facts(
            {
                "From": sender(about),
                **{
                    str(field).capitalize(): _people(rows)
                    for field, rows in letter.recipients.groupby("field", sort=False)
                },
                "Sent": joined([moment(about.sent_at), about.sent_at and "UTC", small(about.date_text)], " "),
                "Task": links.task(about.task, about.task_title),
                "Topic": about.topic and links.link(about.topic_name, "topics", topic=about.topic),
            }
        )
        block("words sheet", _highlighted(about.text, letter.acts) or small("The sender wrote no words of their own."))
        if len(letter.copies):
            _folded(archive, letter.copies.sha256[0])
    with side:
        _apparatus(archive, letter, about.id)


def _people(recipients: pd.DataFrame) -> Markup:
    implied = small(" (implied: wrote what this answers)")
    return joined(links.person(row.id, row.name) + (implied if row.implied else "") for row in records(recipients))


def _highlighted(text: str, acts: pd.DataFrame) -> Markup:
    parts, done = [], 0
    for _, same in acts[acts.act != "deliver"].groupby(["start", "stop"]):
        same = same.sort_values("confidence", ascending=False)
        start, stop = max(done, same.start.iloc[0]), max(done, same.stop.iloc[0])
        sure = ", ".join(f"{spoken(row.act)}: confidence {row.confidence:.2f}" for row in records(same))
        mark = Markup('<mark class="{}" title="{}">{}</mark> {}')
        parts += [text[done:start], mark.format(tone(same.act.iloc[0]), sure, text[start:stop], tags(*same.act))]
        done = stop
    return joined([*parts, text[done:]], "")


def _folded(archive: Path, sha256: str) -> None:
    """Each is read from the original only when it is unfolded."""
    if (fold := _fold("Quoted messages", sha256)).open:
        with fold:
            quotes = records(explore.quotes(archive, sha256))
            for quote in quotes:
                write(small(joined([quote.kind.capitalize(), quote.author, quote.date_text, quote.subject], " · ")))
                block("words branch", quote.text)
            if not quotes:
                block("muted", "It quotes none.")
    if (fold := _fold("Whole text, with quotes and signature", sha256)).open:
        with fold:
            block("words", explore.body(archive, sha256)[:_LONGEST_SHOWN])
    if (fold := _fold("The original, with its headers", sha256)).open:
        with fold:
            raw = explore.original(archive, sha256)
            block("raw", raw[:_LONGEST_SHOWN].decode(errors="replace").replace("\r\n", "\n"))
            if len(raw) > _LONGEST_SHOWN:
                notice("Only the start is shown; the download has all.")
    download(
        "Download the original", partial(explore.original, archive, sha256), f"{sha256[:16]}.eml", "message/rfc822"
    )


def _fold(label: str, sha256: str) -> Any:
    return st.expander(label, key=f"{label} {sha256}", on_change="rerun")


def _apparatus(archive: Path, letter: Letter, id: str) -> None:
    heading("Citation", "Click it to select it.")
    block("citation", letter.citation)
    if len(letter.related):
        columns = {
            "This": lambda row: (
                shown(row.relation) + small(row.method and f"{row.method}, confidence {row.confidence:.2f}")
            ),
            "Message": lambda row: (
                links.message(row.id, snippet(row.subject)) + small(joined([sender(row), moment(row.sent_at)], " · "))
            ),
        }
        table("Linked messages", letter.related, columns)
    if len(letter.attachments):
        table("Attachments", letter.attachments, {"Name": "name", "Type": "type", "Bytes": "size"})
        with controls.row():
            for number, file in enumerate(records(letter.attachments), 1):
                content = partial(explore.attachment, archive, file.sha256)
                download(f"Download no. {number}", content, f"{number}-{file.name}", "application/octet-stream")
    if len(letter.copies):
        place = Markup('<span class="path">{}{}</span>')
        columns = {
            "Found in": lambda row: place.format(row.source, small(f"Position {row.position} · SHA-256 {row.sha256}"))
        }
        table("Copies", letter.copies, columns)
    forms.for_message(archive, id)
