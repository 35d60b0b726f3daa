"""The curation log."""

import pandas as pd

from ..archive.curation import Entry
from ..archive.folder import Archive
from .reader import Folder, edition, query
from .restrictions import REDACT, RESTRICT

_COLUMNS = ["number", "made_at", "kind", "summary", "state"]


def corrections(archive: Folder, about: str | None = None, limit: int | None = None) -> pd.DataFrame:
    """The latest first: all, or those about the message, task or person with this id.

    The `state` is `in force` or `undone`, with `, not yet in the graph` until the next `refresh`.
    """
    published, anchors = edition(archive).colophon.entries, _anchors(archive, about) if about else None

    def state(entry: Entry) -> str:
        waiting = entry.kind not in (RESTRICT, REDACT) and bool(entry.undone_at) == (entry.number in published)
        return ("undone" if entry.undone_at else "in force") + (", not yet in the graph" if waiting else "")

    rows = [
        {**vars(entry), "state": state(entry)}
        for entry in reversed(Archive(archive).curation.history())
        if anchors is None or any(str(value) in anchors for fact in entry.facts for value in fact.values())
    ]
    return pd.DataFrame(rows, columns=_COLUMNS)[:limit]


def entered_titles(archive: Folder, person: str) -> pd.DataFrame:
    """The titles that curators entered for the person with this id."""
    cypher = """MATCH (:Person {id: $id})-[:HOLDS]->(p:Post)
        RETURN p.title AS title, p.since AS since, p.until AS until ORDER BY since, title"""
    return query(archive, cypher, id=person)


def _anchors(archive: Folder, id: str) -> set[str]:
    cypher = """MATCH (c:Copy)-[:COPY_OF]->(:Message {id: $id}) RETURN c.sha256 AS anchor
        UNION MATCH (a:Address)-[:ADDRESS_OF]->(:Person {id: $id}) RETURN a.address AS anchor"""
    return {id, *query(archive, cypher, id=id).anchor}
