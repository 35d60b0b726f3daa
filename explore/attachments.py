"""The files attached to messages."""

import pandas as pd

from ..common.errors import LetterbookError
from .messages import find_message, original
from .reader import Folder, query


def attachments(archive: Folder, message: str | None = None, name: str = "") -> pd.DataFrame:
    """In time order: all of them, those of one message, or those whose name holds `name` in any letter case."""
    return query(
        archive,
        f"""MATCH (m:Message {"{id: $id}" if message else ""})-[:HAS_ATTACHMENT]->(a:Attachment)
        WHERE $name = '' OR toLower(a.name) CONTAINS $name
        RETURN a.name AS name, a.type AS type, a.size AS size, a.sha256 AS sha256, m.id AS message,
               m.sent_at AS sent_at, m.subject AS subject ORDER BY sent_at, message, name, sha256""",
        name=name.lower(),
        **({"id": find_message(archive, message)} if message else {}),
    )


def attachment(archive: Folder, sha256: str) -> bytes:
    """An attachment's bytes, decoded from the original of a message that carries it."""
    from ..ingest.parse import attached_files  # Slow to import, and few look-ups read an original.

    sha256 = sha256.strip().lower()
    carriers = query(archive, "MATCH (a:Attachment {sha256: $sha256}) RETURN a.original AS raw LIMIT 1", sha256=sha256)
    for carrier in carriers.raw:
        for file in attached_files(original(archive, carrier)):
            if file.sha256 == sha256:
                return file.data
    raise LetterbookError(f"No attachment has the checksum {sha256}; `letterbook attachments` lists them.")
