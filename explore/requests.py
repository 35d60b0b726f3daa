"""The ledger of requests and promises."""

import pandas as pd

from ..graph.schema.tasks import KINDS, REQUEST_STATUSES
from .people import find_person
from .reader import Folder, query, require
from .tasks import at_most, find_task, one_of

# Ladybug cannot sort without a limit in the middle of a query.
_ALL = 2**31 - 1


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
        WITH r ORDER BY r.sent_at IS NULL, r.sent_at DESC, r.id {at_most(_ALL if limit is None else limit)}
        MATCH (r)-[:MADE_IN]->(m:Message) OPTIONAL MATCH (m)-[:IN_TASK]->(t:Task)
        OPTIONAL MATCH (r)-[:MADE_BY]->(s:Person) OPTIONAL MATCH (r)-[:MADE_TO]->(p:Person)
        OPTIONAL MATCH (r)-[b:ANSWERED_BY]->(a:Message)
        RETURN r.id AS id, r.sent_at AS sent_at, r.kind AS kind, s.name AS sender, p.name AS recipient,
               r.sentence AS sentence, r.act AS act, r.confidence AS confidence,
               r.deadline AS deadline, r.deadline_text AS deadline_text, r.status AS status,
               a.id AS answer, b.basis AS basis, r.answer_sentence AS answer_sentence, r.delay_hours AS delay_hours,
               r.held_in AS held_in, m.id AS message, m.subject AS subject, m.message_id AS message_id, t.id AS task,
               s.id AS sender_id, p.id AS recipient_id""",
        **values,
    )
    return rows.sort_values(["sent_at", "id"], ascending=[False, True], ignore_index=True)
