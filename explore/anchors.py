"""From what a user types to the anchor that a correction keeps."""

from ..common.errors import LetterbookError
from .messages import WAYS_TO_NAME
from .people import find_person
from .reader import Folder, query


def message_anchor(archive: Folder, typed: str) -> tuple[str, str]:
    """The id and the anchor of the message with this id, Message-ID or checksum."""
    for pattern in WAYS_TO_NAME:
        cypher = f"MATCH {pattern} OPTIONAL MATCH (c:Copy)-[:COPY_OF]->(m) RETURN m.id AS id, min(c.sha256) AS sha256"
        found = query(archive, cypher, id=typed.strip().strip("<>"))
        if len(found) > 1:
            raise LetterbookError(
                f"{len(found)} messages have the Message-ID {typed}; give one of {', '.join(found.id)}."
            )
        if len(found):
            return found.id[0], found.sha256.fillna(found.id)[0]
    raise LetterbookError(f"No message has the id {typed}; find its id with `letterbook search`.")


def person_anchor(archive: Folder, who: str) -> tuple[str, str]:
    """The name and the anchor of a person. An address that was typed is the anchor itself."""
    cypher = """MATCH (p:Person {id: $id}) OPTIONAL MATCH (a:Address {address: $typed})-[:ADDRESS_OF]->(p)
        RETURN p.name AS name, coalesce(a.address, p.address, p.id) AS anchor"""
    found = query(archive, cypher, id=find_person(archive, who), typed=who.strip().lower())
    return found.name[0], found.anchor[0]
