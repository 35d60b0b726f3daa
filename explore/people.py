"""People: finding one, and listing them."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from ..analytics.people.naming import NEARLY_ALL
from ..common.errors import LetterbookError
from ..graph.schema.people import PERSON
from ..ingest.identity.names import compatible, split_name, words
from .reader import Folder, edition, query, require

_SUGGESTIONS = 5
_LISTED = ["id", "name", "address", "organisation", "kind", "custodian", "role", "seniority", "signed_title"]
_COUNT_MAIL = "OPTIONAL MATCH (p)-[:SENT|SENT_TO]-(m:Message) WITH p, count(DISTINCT m.id) AS messages"
_ORDERS = ("messages", "seniority", "betweenness")


def people(
    archive: Folder,
    search: str | None = None,
    role: str | None = None,
    organisation: str | None = None,
    circle: str | None = None,
    by: str = "messages",
    limit: int | None = 20,
) -> pd.DataFrame:
    """Those with most mail first, or `by` seniority or betweenness. `search` is part of a name or an address."""
    if by not in _ORDERS:
        raise LetterbookError(f"People cannot be ordered by {by}; choose one of {', '.join(_ORDERS)}.")
    if role or circle or by != "messages":
        require(archive, "relationships" if circle or by == "betweenness" else "roles")
    rows = _directory(edition(archive).path, archive)
    if role and role.lower() not in (roles := sorted(rows.role.dropna().unique())):
        raise LetterbookError(f"Nobody here has the role {role}; the roles found are {', '.join(roles)}.")
    if search:
        rows = rows[_holding(rows, words(search)) | rows.address.str.contains(search.lower(), regex=False)]
    for name, wanted in (("role", role), ("organisation", organisation), ("circle", circle)):
        rows = rows[rows[name] == wanted.lower()] if wanted else rows
    if by != "messages":
        rows = rows.dropna(subset=by).sort_values(by, ascending=False, kind="stable")
    return rows[:limit].drop(columns="plain").reset_index(drop=True)


def person(archive: Folder, who: str) -> pd.DataFrame:
    """One row, with every property of the person."""
    columns = ", ".join(f"p.{name} AS {name}" for name in PERSON.properties)
    return query(archive, f"MATCH (p:Person {{id: $id}}) RETURN {columns}", id=find_person(archive, who))


def addresses(archive: Folder, who: str) -> pd.DataFrame:
    """A person's addresses, each with the reason why it is taken for theirs."""
    return query(
        archive,
        """MATCH (a:Address)-[:ADDRESS_OF]->(:Person {id: $id})
        RETURN a.address AS address, a.reason AS reason ORDER BY address""",
        id=find_person(archive, who),
    )


def find_person(archive: Folder, who: str) -> str:
    """The id of the person with this id, address or name. Among namesakes, the one who has nearly all the mail."""
    typed = who.strip().lower()
    for pattern in ("(p:Person {id: $typed})", "(:Address {address: $typed})-[:ADDRESS_OF]->(p:Person)"):
        if len(exact := query(archive, f"MATCH {pattern} RETURN p.id AS id", typed=typed)):
            return exact.id[0]
    name = " ".join(reversed(who.split(",", 1)))
    everyone = _names(edition(archive).path, archive)
    near = everyone[_holding(everyone, [] if "@" in who else words(name)[-1:])]
    fitting = near[pd.Series([_answers_to(known, name) for known in near.name], near.index, dtype=bool)]
    likely = query(
        archive,
        f"""UNWIND $ids AS wanted MATCH (p:Person {{id: wanted}}) {_COUNT_MAIL}
        RETURN p.id AS id, p.name AS name, p.address AS address, messages ORDER BY messages DESC, id""",
        ids=(fitting if len(fitting) else near).id.tolist() or [""],
    )
    if len(fitting) and likely.messages[0] >= NEARLY_ALL * likely.messages.sum():
        return likely.id[0]
    likely = likely.head(_SUGGESTIONS).fillna({"address": "no address"})
    choices = "; ".join(f"{row.name} ({row.address}, id {row.id})" for row in likely.itertuples())
    if len(fitting):
        raise LetterbookError(f"{len(fitting):,} people fit {who!r}; give an address or id, such as: {choices}.")
    remedy = f"perhaps you mean: {choices}" if choices else "list them with `letterbook people`"
    raise LetterbookError(f"Nobody in this archive is called {who!r}; {remedy}.")


def _holding(people: pd.DataFrame, parts: list[str]) -> pd.Series:
    found = pd.Series(bool(parts), people.index)
    for part in parts:
        found &= people.plain.str.contains(part, regex=False)
    return found


def _answers_to(known: str, typed: str) -> bool:
    parts = set(words(typed))
    return bool(parts) and parts <= set(words(known)) or compatible(split_name(known), split_name(typed))


@lru_cache(maxsize=4)
def _directory(edition: Path, archive: Folder) -> pd.DataFrame:
    """Everyone, those with most mail first. The edition is here for the cache's sake."""
    columns = ", ".join(f"p.{name} AS {name}" for name in (*_LISTED, "betweenness", "go_between"))
    everyone = query(
        archive,
        f"""MATCH (p:Person) {_COUNT_MAIL}
        OPTIONAL MATCH (p)-[:IN_CIRCLE]->(c:Circle) RETURN {columns}, c.id AS circle, messages""",
    ).astype({"name": "str", "address": "str"})
    return _with_plain_names(everyone).sort_values(["messages", "id"], ascending=[False, True])


@lru_cache(maxsize=4)
def _names(edition: Path, archive: Folder) -> pd.DataFrame:
    return _with_plain_names(query(archive, "MATCH (p:Person) RETURN p.id AS id, p.name AS name"))


def _with_plain_names(people: pd.DataFrame) -> pd.DataFrame:
    plain = people.name.astype("str").str.normalize("NFKD").str.casefold()
    return people.assign(plain=plain.str.replace("['’?\u0300-\u036f]", "", regex=True))
