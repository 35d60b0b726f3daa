"""From what a user types to the anchor that a correction keeps."""

from .messages import find_message
from .people import find_person
from .reader import Folder, query


def message_anchor(archive: Folder, typed: str) -> tuple[str, str]:
    """The id and the anchor of the message with this id, Message-ID or checksum."""
    id = find_message(archive, typed)
    copies = query(archive, "MATCH (c:Copy)-[:COPY_OF]->(:Message {id: $id}) RETURN c.sha256 AS sha256", id=id)
    return id, min(copies.sha256, default=id)


def person_anchor(archive: Folder, who: str) -> tuple[str, str]:
    """The name and the anchor of a person. An address that was typed is the anchor itself."""
    cypher = """MATCH (p:Person {id: $id}) OPTIONAL MATCH (a:Address {address: $typed})-[:ADDRESS_OF]->(p)
        RETURN p.name AS name, coalesce(a.address, p.address, p.id) AS anchor"""
    found = query(archive, cypher, id=find_person(archive, who), typed=who.strip().lower())
    return found.name[0], found.anchor[0]
