"""The ledger of requests and promises."""

import pandas as pd

from ..graph.schema.tasks import KINDS, REQUEST, REQUEST_STATUSES
from .choices import one_of
from .clauses import along, at_most, beside, nodes
from .people import find_person
from .reader import Folder, query, require
from .tasks import find_task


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
    match, values = _chosen(archive, to, sender, kind, status, task)
    order = "ORDER BY sent_at IS NULL, sent_at DESC, id"
    found = query(archive, f"{match} RETURN r.id AS id, r.sent_at AS sent_at {order} {at_most(limit)}", **values)
    return _with_names(archive, nodes(archive, found.id, REQUEST.properties, "Request"))


def request_statuses(
    archive: Folder, to: str | None = None, sender: str | None = None, kind: str | None = None
) -> pd.DataFrame:
    """For each `status`, the number of `requests` that the function of that name lists."""
    match, values = _chosen(archive, to, sender, kind, None, None)
    counts = query(archive, f"{match} RETURN r.status AS status, count(*) AS requests", **values).set_index("status")
    return counts.requests.reindex(REQUEST_STATUSES).dropna().astype(int).reset_index()


def _chosen(
    archive: Folder, to: str | None, sender: str | None, kind: str | None, status: str | None, task: str | None
) -> tuple[str, dict[str, str]]:
    """The clauses that find each such request `r`, and their parameters."""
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
    return f"MATCH {', '.join(patterns)} WHERE {' AND '.join(conditions)}", values


def _with_names(archive: Folder, rows: pd.DataFrame) -> pd.DataFrame:
    """Fetched by key, which Ladybug does much faster than following each row's edges."""
    people = pd.concat([rows.sender, rows.recipient]).dropna().unique()
    names = nodes(archive, people, ["name"], "Person").set_index("id").name
    messages = nodes(archive, rows.message, ["subject", "message_id"])
    messages = beside(messages, along(archive, messages.id, "-[:IN_TASK]->(t:Task)", "t.id AS task")).set_index("id")
    named = rows.assign(sender=rows.sender.map(names), recipient=rows.recipient.map(names))
    about = messages.reindex(rows.message).set_axis(rows.index)
    return named.join(about).assign(sender_id=rows.sender, recipient_id=rows.recipient)
