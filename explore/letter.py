"""One message in full."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from .attachments import attachments
from .citations import citations
from .messages import find_message, messages, original
from .reader import Folder, query

_RELATIONS = {
    "replies to": "-[r:REPLY]->",
    "answered by": "<-[r:REPLY]-",
    "forwards": "-[r:FORWARDS]->",
    "forwarded by": "<-[r:FORWARDS]-",
    "quotes": "-[r:QUOTES]->",
    "quoted in": "<-[r:QUOTES]-",
}
_FIELDS = ["to", "cc", "bcc"]


@dataclass(frozen=True)
class Letter:
    about: pd.DataFrame
    """One row, as `messages` gives it, with the date as written and the `task` and `topic`."""
    recipients: pd.DataFrame
    acts: pd.DataFrame
    """Each with its `sentence`, which runs from `start` to `stop` in the text."""
    related: pd.DataFrame
    """The messages that it answers, forwards or quotes, and those that do so to it."""
    copies: pd.DataFrame
    attachments: pd.DataFrame
    citation: str


def message(archive: Folder, id: str) -> Letter:
    """One message, with its recipients, acts, links, copies, attachments and citation."""
    id = find_message(archive, id)

    def beside(pattern: str, columns: str) -> pd.DataFrame:
        return query(archive, f"MATCH (m:Message {{id: $id}}) {pattern} RETURN {columns}", id=id)

    about = messages(archive, [id]).join(
        beside(
            "OPTIONAL MATCH (m)-[:IN_TASK]->(t:Task) OPTIONAL MATCH (m)-[:ABOUT]->(o:Topic)",
            "m.date_text AS date_text, t.id AS task, t.title AS task_title, o.id AS topic, o.name AS topic_name",
        )
    )
    recipients = beside(
        "-[r:SENT_TO]->(p:Person)",
        "r.field AS field, p.name AS name, p.address AS address, r.implied AS implied, p.id AS id ORDER BY name, id",
    ).sort_values("field", key=lambda fields: fields.map(_FIELDS.index), kind="stable", ignore_index=True)
    acts = beside(
        "-[:PERFORMS]->(a:Act)",
        """a.name AS act, a.sentence AS sentence, a.confidence AS confidence, a.start AS start, a.stop AS stop
        ORDER BY start, act""",
    )
    copies = beside(
        "<-[:COPY_OF]-(c:Copy)",
        """c.source AS source, c.position AS position, c.folder AS folder, c.message_id AS message_id,
        c.sha256 AS sha256 ORDER BY source, position""",
    )
    attached = attachments(archive, id)[["name", "type", "size", "sha256"]]
    return Letter(about, recipients, acts, _related(archive, id), copies, attached, citations(archive, [id])[id])


def quotes(archive: Folder, sha256: str) -> pd.DataFrame:
    """The earlier messages that a copy shows, the nearest first, read afresh from its original."""
    rows = [
        (quote["kind"], _author(quote["parties"]), quote["date_text"], quote["subject"], quote["text"])
        for quote in _parsed(archive, sha256).quotes
    ]
    return pd.DataFrame(rows, columns=["kind", "author", "date_text", "subject", "text"])


def body(archive: Folder, sha256: str) -> str:
    """A copy's whole text, with its quotes and signature where they stand."""
    return _parsed(archive, sha256).body


def _parsed(archive: Folder, sha256: str) -> Any:
    from ..ingest.parse import parse  # Slow to import, and few look-ups read an original.

    return parse(original(archive, sha256))


def _author(parties: list[tuple[str, ...]]) -> str:
    return next((name or address for field, name, address, *_ in parties if field == "from"), "")


def _related(archive: Folder, id: str) -> pd.DataFrame:
    parts = [
        f"""MATCH (:Message {{id: $id}}){arrow}(o:Message) RETURN '{relation}' AS relation, o.id AS id,
        {"r.method AS method, r.confidence" if "REPLY" in arrow else "'' AS method, 1.0"} AS confidence"""
        for relation, arrow in _RELATIONS.items()
    ]
    links = query(archive, " UNION ALL ".join(parts), id=id).astype({"id": "str"})
    links = links.assign(place=links.relation.map(list(_RELATIONS).index)).sort_values("place").drop_duplicates("id")
    links.loc[links.method == "", ["method", "confidence"]] = None
    rows = links.merge(messages(archive, links.id).astype({"id": "str"}))
    return rows.sort_values(["place", "sent_at", "id"], ignore_index=True).drop(columns="place")
