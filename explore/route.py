"""Paths between two people that respect time: each message is sent after the one before it."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

import pandas as pd

from ..common.days import start_of
from ..common.errors import LetterbookError
from .clauses import along
from .matter import RECIPIENT, recipients
from .messages import messages
from .people import find_person
from .reader import Folder, query
from .spread import mentions

Times = dict[str, datetime]
"""By person, the earliest time at which word can have reached them."""

_MOST_STEPS = 6
_COLUMNS = [
    "sent_at", "sender", "recipient", "field", "subject", "id", "message_id", "recovered", "sender_id", "recipient_id",
]  # fmt: skip


def route(archive: Folder, start: str, end: str, topic: str | None = None, after: str | None = None) -> pd.DataFrame:
    """Of the shortest chains of messages from one person to another, the first to arrive: a row for each message.

    With `topic`, only messages that show it count; `after` is the first day. No rows: there is no such chain.
    """
    source, target = find_person(archive, start), find_person(archive, end)
    # A moment before the day begins, since a step must come strictly later.
    since = start_of(after or "1700") - pd.Timedelta(microseconds=1)
    if source == target:
        raise LetterbookError(f"{start!r} and {end!r} are the same person; name two people.")
    into, onward = (partial(_into, archive), partial(_onward, archive)) if topic is None else _within(archive, topic)
    rounds, last_steps = [{source: since}], into(target)
    while (steps := _first_from(rounds[-1], last_steps)).empty and len(last_steps) and len(rounds) < _MOST_STEPS:
        best = {person: time for reached in rounds for person, time in reached.items()}
        sooner = {who: time for who, time in onward(rounds[-1]).items() if who not in best or time < best[who]}
        if not sooner:
            break
        rounds.append(sooner)
    for reached in reversed(rounds[:-1] if len(steps) else []):
        steps = pd.concat([_first_from(reached, into(steps.sender_id.iloc[0])), steps])
    return messages(archive, steps.id).join(steps[["recipient", "recipient_id", "field"]].reset_index())[_COLUMNS]


def _first_from(reached: Times, deliveries: pd.DataFrame) -> pd.DataFrame:
    return _possible(reached, deliveries).sort_values(["sent_at", "id"]).head(1)


def _possible(reached: Times, deliveries: pd.DataFrame) -> pd.DataFrame:
    since = pd.to_datetime(deliveries.sender_id.map(reached), utc=True)
    return deliveries[pd.to_datetime(deliveries.sent_at, utc=True) > since]


def _within(archive: Folder, topic: str) -> tuple[Callable[[str], pd.DataFrame], Callable[[Times], Times]]:
    """What `_into` and `_onward` are for all mail."""
    mail = mentions(archive, topic)
    senders = along(archive, mail.id, "<-[:SENT]-(p:Person)", "p.id AS sender_id")
    sent = mail.merge(senders).merge(recipients(archive, mail.id))
    return (
        lambda person: sent[sent.recipient_id == person],
        lambda reached: _possible(reached, sent).groupby("recipient_id").sent_at.min().to_dict(),
    )


def _into(archive: Folder, person: str) -> pd.DataFrame:
    return query(
        archive,
        f"""MATCH (p:Person {{id: $person}})<-[t:SENT_TO]-(m:Message)<-[:SENT]-(s:Person)
        WHERE NOT coalesce(m.bulk, false)
        RETURN m.id AS id, s.id AS sender_id, m.sent_at AS sent_at, {RECIPIENT}""",
        person=person,
    )


def _onward(archive: Folder, reached: Times) -> Times:
    rows = query(
        archive,
        """UNWIND $reached AS each WITH each.person AS person, each.since AS since
        MATCH (:Person {id: person})-[:SENT]->(m:Message) WHERE m.sent_at > since AND NOT coalesce(m.bulk, false)
        WITH m MATCH (m)-[:SENT_TO]->(p:Person) RETURN p.id AS id, min(m.sent_at) AS sent_at""",
        reached=[
            {"person": person, "since": pd.Timestamp(time).tz_convert(None).to_pydatetime()}
            for person, time in reached.items()
        ],
    )
    return rows.set_index("id").sent_at.to_dict()
