"""The ledger of requests and promises."""

import pandas as pd

from ..graph.schema.tasks import KINDS, REQUEST, REQUEST_STATUSES
from .people import find_person
from .reader import Folder, query, require
from .tasks import at_most, find_task, one_of

_COLUMNS = ", ".join(f"r.{name} AS {name}" for name in REQUEST.properties)


def requests(
    archive: Folder,
    to: str | None = None,
    sender: str | None = None,
    status: str | None = None,
    kind: str | None = None,
    task: str | None = None,
    limit: int | None = 20,
) -> pd.DataFrame:
    """Requests and promises, the latest first, each with its sentence and what the archive shows of its fate."""
    require(archive, "requests")
    patterns, conditions, values = ["(r:Request)"], ["true"], {}
    for name, who, edge in (("recipient", to, "MADE_TO"), ("sender", sender, "MADE_BY")):
        if who:
            patterns.append(f"(r)-[:{edge}]->(:Person {{id: ${name}}})")
            values[name] = find_person(archive, who)
    if task:
        patterns.append("(r)-[:MADE_IN]->(:Message)-[:IN_TASK]->(:Task {id: $task})")
        values["task"] = find_task(archive, task)
    for name, typed, choices in (("status", status, REQUEST_STATUSES), ("kind", kind, KINDS)):
        if typed:
            conditions.append(f"r.{name} = ${name}")
            values[name] = one_of(choices, typed, name)
    rows = query(
        archive,
        f"""MATCH {", ".join(patterns)} WHERE {" AND ".join(conditions)}
        RETURN {_COLUMNS} ORDER BY sent_at IS NULL, sent_at DESC, id {at_most(limit)}""",
        **values,
    )
    return _with_names(archive, rows)


def _with_names(archive: Folder, rows: pd.DataFrame) -> pd.DataFrame:
    """Fetched by key, which Ladybug does much faster than following each row's edges."""

    def by_id(cypher: str, ids: pd.Series) -> pd.DataFrame:
        return query(archive, f"UNWIND $ids AS id {cypher}", ids=[*ids.dropna().unique(), ""]).set_index("id")

    names = by_id("MATCH (p:Person {id: id}) RETURN id, p.name AS name", pd.concat([rows.sender, rows.recipient])).name
    messages = by_id(
        """MATCH (m:Message {id: id}) OPTIONAL MATCH (m)-[:IN_TASK]->(t:Task)
        RETURN id, m.subject AS subject, m.message_id AS message_id, t.id AS task""",
        rows.message,
    )
    named = rows.assign(sender=rows.sender.map(names), recipient=rows.recipient.map(names))
    about = messages.reindex(rows.message).set_axis(rows.index)
    return named.join(about).assign(sender_id=rows.sender, recipient_id=rows.recipient)
