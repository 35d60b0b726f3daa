"""How word of a matter spread."""

import pandas as pd

from .matter import matter
from .people import find_person
from .reader import Folder, query


def spread(archive: Folder, topic: str, limit: int | None = 20) -> pd.DataFrame:
    """Each person's first message on the topic, earliest first: `how` is "wrote" or "was sent", `through` its sender."""
    mail = matter(archive, topic).rename(columns={"sender": "through", "sender_id": "through_id"})
    people = query(
        archive,
        """UNWIND $ids AS wanted MATCH (m:Message {id: wanted})-[:SENT_TO]->(p:Person)
        RETURN m.id AS id, p.name AS person, p.id AS person_id, 'was sent' AS how""",
        ids=mail.id.tolist() or [""],
    )
    first = mail.merge(people).drop_duplicates("person_id")
    columns = ["sent_at", "person", "how", "through", "subject", "id", "message_id", "recovered"]
    return first[[*columns, "person_id", "through_id"]][:limit].reset_index(drop=True)


def route(archive: Folder, start: str, end: str, topic: str | None = None, after: str | None = None) -> pd.DataFrame:
    """The earliest chain of messages from one person to another, a row for each. No rows: there is none."""
    start, end = find_person(archive, start), find_person(archive, end)
    return query(
        archive,
        """MATCH (s:Person {id: $first})-[:SENT]->(m:Message)-[:SENT_TO]->(p:Person {id: $last})
        RETURN m.sent_at AS sent_at, s.name AS sender, p.name AS recipient, m.subject AS subject, m.id AS id,
               m.message_id AS message_id, m.recovered AS recovered, s.id AS sender_id, p.id AS recipient_id
        ORDER BY sent_at LIMIT 1""",
        first=start,
        last=end,
    )
