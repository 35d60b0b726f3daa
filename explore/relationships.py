"""Between people: who reports to, assists, advises or writes to whom, and the circles that they form."""

import pandas as pd

from ..analytics.acts.names import ACTS
from .people import find_person
from .reader import Folder, per_edition, query, require

_WORDS = {
    "REPORTS_TO": ("reports to", "manages"),
    "ASSISTS": ("assists", "is assisted by"),
    "ADVISES": ("advises", "is advised by"),
}
_CITED = "r.messages AS messages, r.first_seen AS first_seen, r.last_seen AS last_seen"
_ARROWS = ("-[r:{}]->", "<-[r:{}]-")


def relationships(archive: Folder, who: str | None = None) -> pd.DataFrame:
    """Rows that read `person`, `relationship`, `other`, the surest first: one person's, or else every line once."""
    require(archive, "relationships")
    return _lines(archive, who and find_person(archive, who)).copy()


@per_edition
def _lines(archive: Folder, who: str | None) -> pd.DataFrame:
    values = {"id": who} if who else {}
    parts = [
        f"""MATCH (p:Person {"{id: $id}" if who else ""}){arrow.format(edge)}(o:Person)
        RETURN p.name AS person, '{words}' AS relationship, o.name AS other, r.confidence AS confidence,
               r.basis AS basis, r.sphere AS sphere, {_CITED}, r.examples AS examples,
               p.id AS person_id, o.id AS other_id"""
        for edge, both in _WORDS.items()
        for arrow, words in zip(_ARROWS, both if who else both[:1], strict=False)
    ]
    rows = query(archive, " UNION ALL ".join(parts), **values)
    order = ["relationship", "confidence", "person_id", "other_id"]
    return rows.sort_values(order, ascending=[False, False, True, True], ignore_index=True)


def proxies(archive: Folder, who: str) -> pd.DataFrame:
    """Whom they wrote for and who wrote for them, however seldom. `examples` has every message that shows it."""
    require(archive, "roles")
    rows = query(
        archive,
        " UNION ALL ".join(
            f"""MATCH (a:Person {agent})-[r:WRITES_FOR]->(p:Person {principal})
            RETURN a.name AS writer, p.name AS on_behalf_of, r.signs AS signs, {_CITED}, r.examples AS examples,
                   a.id AS writer_id, p.id AS on_behalf_of_id"""
            for agent, principal in (("{id: $id}", ""), ("", "{id: $id}"))
        ),
        id=find_person(archive, who),
    )
    order = ["messages", "writer_id", "on_behalf_of_id"]
    return rows.sort_values(order, ascending=[False, True, True], ignore_index=True)


def correspondents(archive: Folder, who: str, limit: int | None = 20) -> pd.DataFrame:
    """The people whom they `sent` mail or `received` it from, the most `direct` mail first."""
    require(archive, "relationships")
    id = find_person(archive, who)
    sides = [
        query(
            archive,
            f"""MATCH (:Person {{id: $id}}){arrow.format("WRITES_TO")}(o:Person)
            RETURN o.id AS id, o.name AS name, r.messages AS {total}, 0 AS {opposite}, r.direct AS direct""",
            id=id,
        )
        for arrow, total, opposite in zip(_ARROWS, ("sent", "received"), ("received", "sent"), strict=True)
    ]
    rows = pd.concat(sides).groupby(["id", "name"], as_index=False)[["sent", "received", "direct"]].sum()
    return rows.sort_values("direct", ascending=False, kind="stable", ignore_index=True)[:limit]


def exchange(archive: Folder, who: str, other: str) -> pd.DataFrame:
    """A row for each way in which mail passed between two people, with the number of messages that have each act."""
    require(archive, "relationships")
    return query(
        archive,
        " UNION ALL ".join(
            f"""MATCH (a:Person {{id: ${start}}})-[r:WRITES_TO]->(b:Person {{id: ${end}}})
            RETURN a.name AS sender, b.name AS recipient, {_CITED}, r.sphere AS sphere,
                   {", ".join(f"r.{act} AS {act}" for act in ACTS)}, a.id AS sender_id, b.id AS recipient_id"""
            for start, end in (("one", "other"), ("other", "one"))
        ),
        one=find_person(archive, who),
        other=find_person(archive, other),
    )


def circles(archive: Folder, limit: int | None = 20) -> pd.DataFrame:
    """Groups who write mostly to each other, the largest first. `people(circle=id)` lists the members of one."""
    require(archive, "relationships")
    cypher = "MATCH (c:Circle) RETURN c.id AS id, c.name AS name, c.members AS members ORDER BY members DESC, id"
    return query(archive, cypher)[:limit]
