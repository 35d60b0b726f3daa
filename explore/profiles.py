"""Who a person was: their profile of acts, their roles and titles, and the messages behind each number."""

from datetime import datetime

import pandas as pd

from ..analytics.acts.names import ACTS
from ..analytics.people.profiles import FEATURES, TOTALS
from .choices import one_of
from .messages import messages
from .people import find_person, person
from .reader import Folder, edition, per_edition, query, require

_PATTERNS = {"out": "(p:Person {id: $id})-[:SENT]->(m:Message)", "in": "(p:Person {id: $id})<-[:SENT_TO]-(m:Message)"}


def profile(archive: Folder, who: str) -> pd.DataFrame:
    """For each `direction` and `act`: its `messages` out of `total`, the `share`, everyone's `mean` and `spread`
    (standard deviation), and the `mark`, high or low."""
    require(archive, "roles")
    about = person(archive, who).iloc[0]
    marks = {feature: mark for mark in ("high", "low") for feature in about[mark] or ()}
    norms = _norms(archive)
    rows = []
    for direction in TOTALS if pd.notna(about.role) else ():
        counted = _mail(archive, about.id, direction, profiled=True)
        counts = counted.acts.explode().value_counts()
        for act in ACTS:
            feature = f"{direction}_{act}"
            standing = (about[feature], *norms[feature], marks.get(feature))
            rows.append((direction, act, counts.get(act, 0), len(counted), *standing))
    columns = ["direction", "act", "messages", "total", "share", "mean", "spread", "mark"]
    return pd.DataFrame(rows, columns=columns).astype({"share": float})


def roles(archive: Folder, who: str) -> pd.DataFrame:
    """By period, those at work first, each with its `reason` and `examples`."""
    require(archive, "roles")
    return query(
        archive,
        """MATCH (:Person {id: $id})-[:PLAYS]->(r:Role)
        RETURN r.name AS role, r.sphere AS sphere, r.first_seen AS first_seen, r.last_seen AS last_seen,
               r.messages AS messages, r.reason AS reason, r.examples AS examples ORDER BY sphere DESC, first_seen""",
        id=find_person(archive, who),
    )


def titles(archive: Folder, who: str) -> pd.DataFrame:
    """The titles that they signed with, in time order. `examples` has every message that bears one."""
    require(archive, "roles")
    return query(
        archive,
        """MATCH (:Person {id: $id})-[:SIGNS_AS]->(t:Title)
        RETURN t.title AS title, t.first_seen AS first_seen, t.last_seen AS last_seen, t.messages AS messages,
               t.examples AS examples ORDER BY first_seen, title""",
        id=find_person(archive, who),
    )


def person_messages(
    archive: Folder,
    who: str,
    direction: str | None = None,
    act: str | None = None,
    other: str | None = None,
    profiled: bool = False,
    sphere: str | None = None,
    between: tuple[datetime, datetime] | None = None,
    limit: int | None = 20,
) -> pd.DataFrame:
    """What they sent (`out`) or were sent (`in`), the latest first, with an `act`, to or from an `other` person.

    `profiled` keeps only what their profile counts; `between` two times, inclusive, that is what a work role counts.
    """
    direction, act = direction and one_of(TOTALS, direction, "direction"), act and one_of(ACTS, act, "act")
    id, other = find_person(archive, who), other and find_person(archive, other)
    rows = pd.concat([_mail(archive, id, way, profiled, other) for way in ([direction] if direction else TOTALS)])
    if act:
        rows = rows[[act in (acts or ()) for acts in rows.acts]] if len(rows) else rows
    if sphere:
        rows = rows[rows.sphere == sphere]
    rows = rows.assign(sent_at=pd.to_datetime(rows.sent_at, utc=True)).drop_duplicates("id")
    if between:
        first, last = pd.to_datetime(list(between), utc=True)
        rows = rows[rows.sent_at.between(first, last)]
    return messages(archive, rows.sort_values(["sent_at", "id"], ascending=[False, True]).id[:limit])


def _mail(archive: Folder, id: str, direction: str, profiled: bool, other: str | None = None) -> pd.DataFrame:
    pattern, conditions, values = _PATTERNS[direction], ["true"], {"id": id}
    if other:
        pattern += f"{'-[:SENT_TO]->' if direction == 'out' else '<-[:SENT]-'}(:Person {{id: $other}})"
        values["other"] = other
    if profiled:
        published = edition(archive).colophon.methods.get("roles") == "leuski"
        conditions.append("m.sphere IS NOT NULL" if published else "m.sphere = 'work'")
        if direction == "in":
            conditions += ["NOT EXISTS { MATCH (p)-[:SENT]->(m) }", "true" if published else "m.direct"]
    return query(
        archive,
        f"""MATCH {pattern} WHERE {" AND ".join(conditions)}
        RETURN m.id AS id, m.sent_at AS sent_at, m.acts AS acts, m.sphere AS sphere""",
        **values,
    )


@per_edition
def _norms(archive: Folder) -> pd.DataFrame:
    """Each share's mean and standard deviation over people."""
    moments = ", ".join(f"avg(p.{name}) AS {name}, avg(p.{name} * p.{name}) AS {name}_2" for name in FEATURES)
    means, squares = query(archive, f"MATCH (p:Person) RETURN {moments}").to_numpy(float).reshape(-1, 2).T
    return pd.DataFrame([means, (squares - means**2).clip(0) ** 0.5], columns=FEATURES).round(4)
