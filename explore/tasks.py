"""Tasks, and the messages and people of one."""

from collections.abc import Iterable

import pandas as pd

from ..common.errors import LetterbookError
from ..common.frames import among
from ..graph.schema.tasks import PARTS, TASK, TASK_STATUSES
from .choices import one_of
from .clauses import along, at_most, nodes
from .messages import find_message
from .people import find_person
from .reader import Folder, query, require
from .search import hits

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
    chosen = f"MATCH {pattern} {'WHERE t.status = $status' if status else ''} RETURN t.id AS id"
    if not search:
        largest = f"{chosen}, t.messages AS messages ORDER BY messages DESC, id {at_most(limit)}"
        return _by_id(archive, query(archive, largest, **values).id)
    found = hits(archive, search, None if person or status or limit is None else max(_MOST_HITS, limit))
    rows = along(archive, found.id, "-[:IN_TASK]->(t:Task)", "t.id AS task")
    if values:
        rows = rows[among(rows.task.astype("str"), query(archive, chosen, **values).id.astype("str"))]
    scores = rows.id.map(found.set_index("id").score).astype(float).groupby(rows.task).sum().round(3)
    return _by_id(archive, scores.sort_values(ascending=False, kind="stable").index[:limit])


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


def _by_id(archive: Folder, ids: Iterable[str]) -> pd.DataFrame:
    return nodes(archive, ids, TASK.properties, "Task")
