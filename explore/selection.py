"""Choosing and counting messages. One set of filters serves every question, so that counts agree everywhere."""

from typing import Any, TypedDict, Unpack

import numpy as np
import pandas as pd

from ..analytics.acts.names import ACTS
from ..common.days import parse_day
from ..common.errors import LetterbookError
from .catalogue import Catalogue, catalogue
from .messages import messages
from .people import find_person
from .reader import Folder, require
from .search import matching_ids


class Filters(TypedDict, total=False):
    """A message must pass all that are given. People are given by name, address or id."""

    search: str | None
    everything: bool
    """Whether `search` reads quotes and signatures too."""
    sender: str | None
    recipient: str | None
    person: str | None
    """Wrote it or was sent it."""
    without: str | None
    """Was not sent it."""
    organisation: str | None
    """The domain of someone who wrote it or was sent it."""
    from_organisation: str | None
    to_organisation: str | None
    act: str | None
    topic: str | None
    """An id from `topics`."""
    after: str | None
    """On or after 2001, 2001-05 or 2001-05-14, in UTC."""
    before: str | None
    month: str | None
    """Such as 2001-05, or `undated`."""
    mailbox: str | None
    direction: str | None
    """`sent` or `received`, as seen from a mailbox."""
    sphere: str | None
    origin: str | None
    """`loaded`, or `recovered` from quotes."""
    direct: bool
    """To at most ten people, and not bulk mail."""


_JOBS = {"act": "acts", "topic": "topics", "sphere": "roles", "direct": "roles"}
_CHOICES = {
    "act": ACTS,
    "direction": ("sent", "received"),
    "sphere": ("work", "private"),
    "origin": ("loaded", "recovered"),
}


def find_messages(archive: Folder, limit: int | None = 20, skip: int = 0, **filters: Unpack[Filters]) -> pd.DataFrame:
    """The messages that pass the filters: the latest first, or with a `search` the best matches."""
    held, passing = catalogue(archive), select(archive, **filters)
    if search := filters.get("search"):
        rows = held.message_rows(matching_ids(archive, search, filters.get("everything", False)))
        rows = rows[passing[rows]]
    else:
        rows = np.flatnonzero(passing)
    return messages(archive, held.messages.id.iloc[rows[skip:][:limit]])


def count_messages(archive: Folder, **filters: Unpack[Filters]) -> int:
    return int(select(archive, **filters).sum())


def months(archive: Folder, **filters: Unpack[Filters]) -> pd.DataFrame:
    """How many `messages` pass the filters in each `month` that has any."""
    counts = catalogue(archive).messages.month[select(archive, **filters)].value_counts(sort=False)
    return counts[counts > 0].reset_index(name="messages").astype({"month": "str"})


def facets(archive: Folder, limit: int | None = 8, **filters: Unpack[Filters]) -> pd.DataFrame:
    """The commonest values of each `facet` among those messages. Adding the filter `facet=value` leaves `messages`."""
    held, passing = catalogue(archive), select(archive, **filters)
    senders = held.messages.sender[passing & (held.messages.sender >= 0)]
    counts = {
        "sender": senders.value_counts(),
        "recipient": held.deliveries.recipient[passing[held.deliveries.message]].value_counts(),
        "from_organisation": held.people.organisation.iloc[senders].value_counts(),
        "act": held.acts[passing].sum(),
    }
    rows = []
    for facet, found in counts.items():
        found = found[found > 0].sort_index().sort_values(ascending=False, kind="stable").iloc[:limit]
        values = labels = found.index
        if facet in ("sender", "recipient"):
            values, labels = held.people.id.iloc[found.index], held.people.name.iloc[found.index]
        rows += [(facet, *row) for row in zip(values, labels, found, strict=True)]
    return pd.DataFrame(rows, columns=["facet", "value", "label", "messages"])


def select(archive: Folder, **filters: Unpack[Filters]) -> np.ndarray:
    """For each message of the catalogue, whether it passes."""
    given: dict[str, Any] = {name: value for name, value in filters.items() if value}
    held = catalogue(archive)
    passing = np.ones(len(held.messages), dtype=bool)
    for name, value in given.items():
        if name in _JOBS:
            require(archive, _JOBS[name])
        if name in _CHOICES and value not in _CHOICES[name]:
            raise LetterbookError(f"There is no {name} called {value}; choose one of {', '.join(_CHOICES[name])}.")
        passing &= np.asarray(_passing(archive, held, name, given))
    return passing


def _passing(archive: Folder, held: Catalogue, name: str, given: dict[str, Any]) -> Any:
    value, mail = given[name], held.messages
    match name:
        case "search":
            return held.flags(held.message_rows(matching_ids(archive, value, "everything" in given)))
        case "everything":
            return True
        case "sender" | "recipient" | "person" | "without":
            return _involving(held, held.people.id == find_person(archive, value), name)
        case "organisation" | "from_organisation" | "to_organisation":
            return _involving(held, held.people.organisation == value.lower(), name)
        case "act":
            return held.acts[value]
        case "after":
            return mail.sent_at >= _start_of(value)
        case "before":
            return mail.sent_at < _start_of(value)
        case "month" | "topic" | "sphere" | "direct":
            return mail[name] == value
        case "origin":
            return mail.recovered == (value == "recovered")
        case "mailbox" | "direction":
            wanted = [held.holdings[key] == given[key] for key in ("mailbox", "direction") if key in given]
            return held.flags(held.holdings.message[np.all(wanted, axis=0)])
    raise LetterbookError(f"There is no filter called {name}; the filters are {', '.join(Filters.__annotations__)}.")


def _involving(held: Catalogue, people: pd.Series, name: str) -> np.ndarray:
    chosen = people.to_numpy(bool)
    wrote = chosen[held.messages.sender]
    if name in ("sender", "from_organisation"):
        return wrote
    were_sent = held.flags(held.deliveries.message[chosen[held.deliveries.recipient]])
    return ~were_sent if name == "without" else were_sent | wrote if name in ("person", "organisation") else were_sent


def _start_of(day: str) -> pd.Timestamp:
    if start := parse_day(day):
        return pd.Timestamp(start, tz="UTC")
    raise LetterbookError(f"{day} is not a date; write 2001-05-14, 2001-05 or 2001.")
