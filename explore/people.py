"""People: finding one, and listing them."""

import pandas as pd

from ..analytics.people.naming import NEARLY_ALL
from ..common.errors import LetterbookError
from ..graph.schema.people import PERSON
from ..ingest.identity.names import compatible, split_name, words
from .catalogue import catalogue
from .choices import one_of
from .clauses import properties
from .reader import Folder, query, require

_SUGGESTIONS = 5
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
    by = one_of(_ORDERS, by, "order")
    if role or circle or by != "messages":
        require(archive, "relationships" if circle or by == "betweenness" else "roles")
    rows = catalogue(archive).directory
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
    columns = properties("p", PERSON.properties)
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
    everyone = catalogue(archive).directory
    near = everyone[_holding(everyone, [] if "@" in who else words(name)[-1:])]
    fitting = near[pd.Series([_answers_to(known, name) for known in near.name], near.index, dtype=bool)]
    if len(fitting) and fitting.messages.iloc[0] >= NEARLY_ALL * fitting.messages.sum():
        return fitting.id.iloc[0]
    likely = (fitting if len(fitting) else near).head(_SUGGESTIONS).fillna({"address": "no address"})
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
