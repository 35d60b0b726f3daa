"""Messages by id, and their originals."""

from collections.abc import Iterable

import pandas as pd

from ..archive.folder import Archive
from ..common.errors import LetterbookError
from .clauses import along, beside, nodes
from .reader import Folder, query

_COLUMNS = ["id", "sent_at", "sender", "subject", "text", "acts", "recovered", "message_id", "sender_id"]
_WAYS_TO_NAME = (
    "(m:Message {id: $id})",
    *(f"(:Copy {{{key}: $id}})-[:COPY_OF]->(m:Message)" for key in ("reading", "message_id", "sha256")),
)
"""Patterns that find the message `m` by its id, a retired id, a Message-ID or a checksum, in that order."""


def messages(archive: Folder, ids: Iterable[str]) -> pd.DataFrame:
    """A row for each of these messages, in the order given."""
    own = nodes(archive, ids, [name for name in _COLUMNS[1:] if not name.startswith("sender")])
    return beside(own, along(archive, own.id, "<-[:SENT]-(p:Person)", "p.id AS sender_id, p.name AS sender"))[_COLUMNS]


def find_message(archive: Folder, id: str) -> str:
    """The id of the message with this id, Message-ID or checksum. A retired id so finds its successor."""
    for pattern in _WAYS_TO_NAME:
        found = query(archive, f"MATCH {pattern} RETURN DISTINCT m.id AS id ORDER BY id", id=id.strip().strip("<>")).id
        if len(found) > 1:
            raise LetterbookError(f"{len(found)} messages have the Message-ID {id}; give one of {', '.join(found)}.")
        if len(found):
            return found[0]
    raise LetterbookError(f"No message has the id {id}; find one with `letterbook search`.")


def original(archive: Folder, sha256: str) -> bytes:
    """A copy's bytes as they were found."""
    if (raw := Archive(archive).evidence.original(sha256)) is None:
        raise LetterbookError(f"No copy has the checksum {sha256}; give the whole `sha256` of a Copy.")
    return raw
