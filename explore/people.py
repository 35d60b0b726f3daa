"""People: finding one, and who they were."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from ..common.errors import LetterbookError
from ..ingest.identity.names import compatible, split_name, words
from .reader import Folder, edition, query

_NEARLY_ALL = 0.8
_SUGGESTIONS = 5


def find_person(archive: Folder, who: str) -> str:
    """The id of the person with this id, address or name. Among namesakes, the one who has nearly all the mail."""
    typed = who.strip().lower()
    for pattern in ("(p:Person {id: $typed})", "(:Address {address: $typed})-[:ADDRESS_OF]->(p:Person)"):
        if len(exact := query(archive, f"MATCH {pattern} RETURN p.id AS id", typed=typed)):
            return exact.id[0]
    name = " ".join(reversed(who.split(",", 1)))
    everyone = _directory(edition(archive).path, archive)
    parts = words(name) if "@" not in who else []
    near = everyone[everyone.plain.str.contains(max(parts[-1:], default=typed or "\0"), regex=False)]
    fitting = near[pd.Series([_answers_to(known, name) for known in near.name], near.index, dtype=bool)]
    if len(fitting) and fitting.messages.iloc[0] >= _NEARLY_ALL * fitting.messages.sum():
        return fitting.id.iloc[0]
    likely = (fitting if len(fitting) else near).head(_SUGGESTIONS).fillna({"address": "no address"})
    choices = "; ".join(f"{row.name} ({row.address}, id {row.id})" for row in likely.itertuples())
    if len(fitting):
        raise LetterbookError(f"{len(fitting):,} people fit {who!r}; give an address or id, such as: {choices}.")
    remedy = f"perhaps you mean: {choices}" if choices else "list them with `letterbook people`"
    raise LetterbookError(f"Nobody in this archive is called {who!r}; {remedy}.")


def _answers_to(known: str, typed: str) -> bool:
    parts = set(words(typed))
    return bool(parts) and parts <= set(words(known)) or compatible(split_name(known), split_name(typed))


@lru_cache(maxsize=4)
def _directory(edition: Path, archive: Folder) -> pd.DataFrame:
    """Everyone, those with most mail first. The edition is here for the cache's sake."""
    everyone = query(
        archive,
        """MATCH (p:Person) OPTIONAL MATCH (p)-[:SENT|SENT_TO]-(m:Message)
        RETURN p.id AS id, p.name AS name, p.address AS address, count(m) AS messages""",
    ).astype({"name": "str"})
    everyone["plain"] = (
        everyone.name.str.normalize("NFKD").str.lower().str.replace("['’?\u0300-\u036f]", "", regex=True)
    )
    return everyone.sort_values(["messages", "id"], ascending=[False, True])
