"""The people, organisations and places that mail mentions."""

import pandas as pd

from .choices import one_of
from .clauses import at_most
from .messages import messages
from .reader import Folder, query, require

_KINDS = ("person", "organisation", "place")


def entities(
    archive: Folder, search: str | None = None, kind: str | None = None, limit: int | None = 20
) -> pd.DataFrame:
    """The most mentioned first. `search` is part of a name; `person_id` is the correspondent who bears it."""
    require(archive, "entities")
    kind = kind and one_of(_KINDS, kind, "kind of entity")
    conditions = {"search": "toLower(e.name) CONTAINS $search", "kind": "e.kind = $kind"}
    values = {name: typed.lower() for name, typed in (("search", search), ("kind", kind)) if typed}
    return query(
        archive,
        f"""MATCH (e:Entity) WHERE {" AND ".join(conditions[name] for name in values) or "true"}
        OPTIONAL MATCH (e)-[:NAMES]->(p:Person)
        RETURN e.id AS id, e.name AS name, e.kind AS kind, e.messages AS messages, p.id AS person_id
        ORDER BY messages DESC, id {at_most(limit)}""",
        **values,
    )


def entity_messages(archive: Folder, id: str, limit: int | None = 20) -> pd.DataFrame:
    """The messages that mention an entity, the earliest first."""
    require(archive, "entities")
    found = query(
        archive,
        f"""MATCH (m:Message)-[:MENTIONS]->(:Entity {{id: $id}})
        RETURN m.id AS id, m.sent_at AS sent_at ORDER BY sent_at, id {at_most(limit)}""",
        id=id,
    )
    return messages(archive, found.id)
