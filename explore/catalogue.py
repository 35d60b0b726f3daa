"""Every message's headings in memory, for questions that count over the whole archive.

They come from the tables that the graph is made of, so that the cost is the same on either engine.
"""

from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..analytics.acts.names import ACTS
from ..archive.edition import Edition
from ..archive.files import write_table
from .reader import Folder, edition, per_edition

UNDATED = "undated"
NO_MAILBOX = "(no mailbox)"
STORED = ("people", "directory", "messages", "acts", "deliveries", "holdings")
_FOLDER = "catalogue-1"
"""Raise the number when a stored table changes: an edition without the folder has its tables made as they are read."""


def _stored(make: Callable[[Catalogue], pd.DataFrame]) -> cached_property[pd.DataFrame]:
    @wraps(make)
    def read(held: Catalogue) -> pd.DataFrame:
        file = held.file(make.__name__)
        return pd.read_parquet(file) if file.exists() else make(held)

    return cached_property(read)


class Catalogue:
    """Tables refer to people and messages by row number. The last person is nobody, so that -1 finds a row."""

    def __init__(self, edition: Edition) -> None:
        self._path = edition.path

    def store(self) -> None:
        """Before the edition is published, so that no reader has to join its tables."""
        for name in STORED:
            write_table(pa.Table.from_pandas(getattr(self, name), preserve_index=False), self.file(name))

    def file(self, name: str) -> Path:
        return self._path / _FOLDER / f"{name}.parquet"

    def table(self, name: str, columns: list[str]) -> pd.DataFrame:
        """One of the edition's own. Empty if the job that makes it has not run."""
        file = self._path / "tables" / f"{name}.parquet"
        if file.parent.exists() and not file.exists():
            return pd.DataFrame(columns=columns, dtype="str")
        return pd.read_parquet(file, columns=columns)

    @_stored
    def people(self) -> pd.DataFrame:
        rows = self.table("people", ["id", "name", "kind", "organisation", "custodian"]).sort_values("id")
        rows = self._beside(rows, "positions", "circle").reindex(range(len(rows) + 1))
        return rows.assign(custodian=rows.custodian.eq(True)).astype({"organisation": "category", "kind": "category"})

    @_stored
    def directory(self) -> pd.DataFrame:
        """Everyone, those with most `messages` first. `plain` is the name without accents, case or apostrophes."""
        rows = self.table("people", ["id", "name", "address", "organisation", "kind", "custodian"])
        rows = self._beside(rows, "profiles", "role", "seniority", "signed_title")
        rows = self._beside(rows, "positions", "betweenness", "go_between", "circle")
        others = self.deliveries.recipient[self.deliveries.recipient != self.deliveries.sender]
        counts = pd.concat([self.messages.sender, others]).value_counts()
        plain = rows.name.str.normalize("NFKD").str.casefold().str.replace("['’?\u0300-\u036f]", "", regex=True)
        rows = rows.assign(messages=counts.reindex(self.person_rows(rows.id), fill_value=0).to_numpy(), plain=plain)
        return rows.sort_values(["messages", "id"], ascending=[False, True], ignore_index=True)

    @_stored
    def messages(self) -> pd.DataFrame:
        """The latest first."""
        rows = self.table("messages", ["id", "sent_at", "sender", "recovered"]).sort_values("id")
        rows = rows.sort_values("sent_at", ascending=False, kind="stable")
        rows = self._beside(rows, "message_spheres", "sphere", "direct")
        rows = self._beside(rows, "message_topics", "topic", key="message")
        months = rows.sent_at.dt.tz_localize(None).dt.to_period("M").astype("category")
        months = months.cat.rename_categories(lambda month: str(month).zfill(7))
        return rows.assign(
            sender=self.person_rows(rows.sender),
            direct=rows.direct.astype(object).eq(True),
            month=months.cat.add_categories(UNDATED).fillna(UNDATED),
        ).astype({"sphere": "category", "topic": "category"})

    @_stored
    def acts(self) -> pd.DataFrame:
        """A flag for each message and act."""
        performed = self.table("message_acts", ["id", "acts"]).explode("acts").dropna()
        rows, names = self.message_rows(performed.id), performed.acts.astype("category")
        return pd.DataFrame({act: self.flags(rows[names == act]) for act in ACTS})

    @_stored
    def deliveries(self) -> pd.DataFrame:
        """A row for each `message` and `recipient`, with its `sender`."""
        rows = self.table("recipients", ["message", "person"])
        rows = pd.DataFrame({"message": self.message_rows(rows.message), "recipient": self.person_rows(rows.person)})
        rows = rows[(rows >= 0).all(axis="columns")].drop_duplicates(ignore_index=True)
        return rows.assign(sender=self.messages.sender.to_numpy()[rows.message])

    @_stored
    def holdings(self) -> pd.DataFrame:
        """A row for each `message` and `mailbox` that holds it. What its `custodian` wrote is `sent`."""
        copies = self.table("copies", ["message", "mailbox", "custodian", "outgoing"])
        rows = pd.DataFrame(
            {
                "message": self.message_rows(copies.message),
                "mailbox": _short_names(copies.mailbox).fillna(NO_MAILBOX).astype("category"),
                "custodian": self.person_rows(copies.custodian),
            }
        )
        own = (rows.custodian >= 0) & (rows.custodian == self.messages.sender.to_numpy()[rows.message])
        rows = rows.assign(sent=own | copies.outgoing).sort_values("sent", ascending=False, kind="stable")
        directions = rows.pop("sent").map({False: "received", True: "sent"}).astype("category")
        return rows.assign(direction=directions).drop_duplicates(["message", "mailbox"], ignore_index=True)

    def person_rows(self, ids: pd.Series | list[str]) -> np.ndarray:
        return _places(ids, self.people.id)

    def message_rows(self, ids: pd.Series | list[str]) -> np.ndarray:
        return _places(ids, self.messages.id)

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

    def _beside(self, rows: pd.DataFrame, table: str, *columns: str, key: str = "id") -> pd.DataFrame:
        """A left join, several times as fast as pandas' on text."""
        other = self.table(table, [key, *columns])
        found = other[list(columns)].reindex(_places(rows.id, other[key]))
        return rows.reset_index(drop=True).join(found.reset_index(drop=True))


@per_edition
def catalogue(archive: Folder) -> Catalogue:
    return Catalogue(edition(archive))


def _places(ids: pd.Series | list[str], among: pd.Series) -> np.ndarray:
    """The row of each id, or -1."""
    wanted, known = (pa.array(pd.Series(each, dtype="str"), pa.large_string()) for each in (ids, among))
    # It is quicker to pick out the rows that are wanted than to hash them all.
    rows = np.flatnonzero(pc.is_in(known, wanted, skip_nulls=True))
    return np.append(rows, -1)[np.asarray(pc.index_in(wanted, known.take(rows), skip_nulls=True).fill_null(-1))]


def _short_names(paths: pd.Series) -> pd.Series:
    """The last part of each path, unless another path ends alike."""
    whole = pd.Series(paths.dropna().unique(), dtype="str")
    last = whole.str.replace(r"^.*/", "", regex=True)
    names = last.where(~last.duplicated(keep=False) & (last != ""), whole)
    return names.reindex(_places(paths, whole)).set_axis(paths.index)
