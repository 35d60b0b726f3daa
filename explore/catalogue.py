"""Every message's headings in memory, for questions that count over the whole archive.

They come from the tables that the graph is made of, so that the cost is the same on either engine.
"""

from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from ..analytics.acts.names import ACTS
from .reader import Folder, edition

UNDATED = "undated"
NO_MAILBOX = "(no mailbox)"


class Catalogue:
    """Tables refer to people and messages by row number. The last person is nobody, so that -1 finds a row."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def table(self, name: str, columns: list[str]) -> pd.DataFrame:
        """Empty if the job that makes it has not run."""
        try:
            return pd.read_parquet(self._path / "tables" / f"{name}.parquet", columns=columns)
        except FileNotFoundError:
            return pd.DataFrame(columns=columns, dtype="str")

    @cached_property
    def people(self) -> pd.DataFrame:
        rows = self.table("people", ["id", "name", "kind", "organisation", "custodian"]).sort_values("id")
        rows = rows.merge(self.table("positions", ["id", "circle"]), how="left")
        return rows.reindex(range(len(rows) + 1)).astype({"organisation": "category", "kind": "category"})

    @cached_property
    def messages(self) -> pd.DataFrame:
        """The latest first."""
        rows = self.table("messages", ["id", "sent_at", "sender", "recovered"])
        rows = rows.sort_values(["sent_at", "id"], ascending=[False, True])
        rows = rows.merge(self.table("message_spheres", ["id", "sphere", "direct"]), how="left")
        topics = self.table("message_topics", ["message", "topic"]).set_index("message").topic
        months = rows.sent_at.dt.tz_localize(None).dt.to_period("M").astype("str").where(rows.sent_at.notna(), UNDATED)
        return rows.assign(
            sender=self.person_rows(rows.sender),
            direct=rows.direct.astype(object).eq(True),
            sphere=rows.sphere.astype("category"),
            topic=rows.id.map(topics).astype("category"),
            month=months.astype("category"),
        )

    @cached_property
    def times(self) -> pd.DataFrame:
        """The `id` and `sent_at` of each dated message, the earliest first."""
        return self.table("messages", ["id", "sent_at"]).dropna().sort_values(["sent_at", "id"])

    @cached_property
    def acts(self) -> pd.DataFrame:
        """A flag for each message and act."""
        performed = self.table("message_acts", ["id", "acts"]).explode("acts").dropna()
        rows = self.message_rows(performed.id)
        return pd.DataFrame({act: self.flags(rows[performed.acts == act]) for act in ACTS})

    @cached_property
    def deliveries(self) -> pd.DataFrame:
        """A row for each `message` and `recipient`, with its `sender`."""
        rows = self.table("recipients", ["message", "person"]).drop_duplicates()
        rows = pd.DataFrame({"message": self.message_rows(rows.message), "recipient": self.person_rows(rows.person)})
        rows = rows[(rows >= 0).all(axis="columns")]
        return rows.assign(sender=self.messages.sender.to_numpy()[rows.message])

    @cached_property
    def holdings(self) -> pd.DataFrame:
        """A row for each `message` and `mailbox` that holds it. What its `custodian` wrote is `sent`."""
        copies = self.table("copies", ["message", "mailbox", "custodian", "outgoing"])
        rows = pd.DataFrame(
            {
                "message": self.message_rows(copies.message),
                "mailbox": copies.mailbox.map(_short_names(copies.mailbox)).fillna(NO_MAILBOX).astype("category"),
                "custodian": self.person_rows(copies.custodian),
            }
        )
        own = (rows.custodian >= 0) & (rows.custodian == self.messages.sender.to_numpy()[rows.message])
        rows = rows.assign(sent=own | copies.outgoing).sort_values("sent", ascending=False, kind="stable")
        directions = rows.pop("sent").map({False: "received", True: "sent"}).astype("category")
        return rows.assign(direction=directions).drop_duplicates(["message", "mailbox"])

    def person_rows(self, ids: pd.Series | list[str]) -> np.ndarray:
        return self._person_index.get_indexer(pd.Index(ids, dtype=object))

    def message_rows(self, ids: pd.Series | list[str]) -> np.ndarray:
        return self._message_index.get_indexer(pd.Index(ids, dtype=object))

    def flags(self, rows: pd.Series | np.ndarray) -> np.ndarray:
        """For each message, whether it is among these rows."""
        found = np.zeros(len(self.messages) + 1, dtype=bool)
        found[rows] = True
        return found[:-1]

    def named(self, rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
        """With each of these columns of people as a name, and an id beside it."""
        for column in columns:
            people = self.people.iloc[rows[column].to_numpy(int)].set_axis(rows.index)
            rows = rows.assign(**{column: people.name, f"{column}_id": people.id})
        return rows.reset_index(drop=True)

    @cached_property
    def _person_index(self) -> pd.Index:
        return pd.Index(self.people.id[:-1], dtype=object)

    @cached_property
    def _message_index(self) -> pd.Index:
        return pd.Index(self.messages.id, dtype=object)


_catalogue = lru_cache(maxsize=2)(Catalogue)


def catalogue(archive: Folder) -> Catalogue:
    return _catalogue(edition(archive).path)


def _short_names(paths: pd.Series) -> dict[str, str]:
    """The last part of each path, unless another path ends alike."""
    whole = pd.Series(paths.dropna().unique(), dtype="str")
    last = whole.str.replace(r"^.*/", "", regex=True)
    return dict(zip(whole, last.where(~last.duplicated(keep=False) & (last != ""), whole), strict=True))
