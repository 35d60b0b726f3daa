"""Tasks, and the messages and people of one."""

import pandas as pd

from ..common.errors import LetterbookError
from ..graph.schema.tasks import PARTS, TASK, TASK_STATUSES
from .choices import one_of
from .clauses import at_most, for_each, properties
from .messages import find_message
from .people import find_person
from .reader import Folder, query, require
from .search import hits

_COLUMNS = properties("t", TASK.properties)
_MOST_HITS = 1000


def tasks(
    archive: Folder,
    search: str | None = None,
    person: str | None = None,
    status: str | None = None,
    limit: int | None = 20,
) -> pd.DataFrame:
    """The largest tasks first; or with `search`, those whose messages match it best. `person` must take part."""
    require(archive, "tasks")
    pattern, values = "(t:Task)", {}
    if person:
        pattern, values["person"] = "(t:Task)<-[:TAKES_PART]-(:Person {id: $person})", find_person(archive, person)
    if status:
        values["status"] = one_of(TASK_STATUSES, status, "status")
    chosen = f"{pattern} {'WHERE t.status = $status' if status else ''}"
    if not search:
        return query(archive, f"MATCH {chosen} RETURN {_COLUMNS} ORDER BY messages DESC, id {at_most(limit)}", **values)
    found = hits(archive, search, None if person or status or limit is None else max(_MOST_HITS, limit))
    cypher = f"MATCH (m:Message {{id: wanted}})-[:IN_TASK]->{chosen} RETURN m.id AS message, t.id AS task"
    rows = for_each(archive, found.id, cypher, **values)
    scores = rows.message.map(found.set_index("id").score).astype(float).groupby(rows.task).sum().round(3)
    return _by_id(archive, scores.sort_values(ascending=False, kind="stable").index[:limit].tolist())


def find_task(archive: Folder, id: str) -> str:
    """The task that holds the message with this id, Message-ID or checksum. A retired id so finds its successor."""
    require(archive, "tasks")
    cypher = "MATCH (:Message {id: $id})-[:IN_TASK]->(t:Task) RETURN t.id AS id"
    for found in query(archive, cypher, id=find_message(archive, id)).id:
        return found
    raise LetterbookError(f"The message {id} is in no task; list the tasks with `letterbook tasks`.")


def task(archive: Folder, id: str) -> pd.DataFrame:
    """Its one row, as `tasks` gives it."""
    return _by_id(archive, [find_task(archive, id)])


def task_messages(archive: Folder, id: str) -> pd.DataFrame:
    """In time order, each with its acts, its `parent` (which may be in another task) and why it belongs."""
    rows = query(
        archive,
        """MATCH (:Task {id: $id})<-[i:IN_TASK]-(m:Message)
        OPTIONAL MATCH (m)<-[:SENT]-(p:Person) OPTIONAL MATCH (m)-[r:REPLY]->(parent:Message)
        RETURN m.id AS id, m.sent_at AS sent_at, p.name AS sender, m.subject AS subject, m.text AS text, m.acts AS acts,
               parent.id AS parent, r.method AS method, r.confidence AS confidence,
               i.reason AS reason, i.beside AS beside, i.shared AS shared,
               m.recovered AS recovered, m.message_id AS message_id, p.id AS sender_id""",
        id=find_task(archive, id),
    )
    return rows.sort_values(["sent_at", "id"], ignore_index=True)


def task_people(archive: Folder, id: str) -> pd.DataFrame:
    """Who took part, the foremost parts first, each with the message and sentence that show it."""
    rows = query(
        archive,
        """MATCH (:Task {id: $id})<-[k:TAKES_PART]-(p:Person)
        RETURN p.id AS id, p.name AS name, k.part AS part, k.parts AS parts, k.messages AS messages,
               k.message AS message, k.sentence AS sentence ORDER BY messages DESC, name, id""",
        id=find_task(archive, id),
    )
    return rows.sort_values("part", key=lambda parts: parts.map(PARTS.index), kind="stable", ignore_index=True)


def _by_id(archive: Folder, ids: list[str]) -> pd.DataFrame:
    rows = for_each(archive, ids, f"MATCH (t:Task {{id: wanted}}) RETURN {_COLUMNS}")
    return rows.set_index("id").loc[ids].reset_index()
