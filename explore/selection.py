"""Choosing and counting messages. One set of filters serves every question, so that counts agree everywhere."""

from typing import Any, TypedDict, Unpack

import numpy as np
import pandas as pd

from ..analytics.acts.names import ACTS
from ..common.days import start_of
from ..common.errors import LetterbookError
from .catalogue import UNDATED, Catalogue, catalogue
from .choices import one_of
from .messages import messages
from .people import find_person
from .reader import Folder, per_edition, require
from .search import hits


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
        rows = _matching(archive, search, bool(filters.get("everything")))
        rows = rows[passing[rows]]
    else:
        rows = np.flatnonzero(passing)
    return messages(archive, held.messages.id.iloc[rows[skip:][:limit]])


def count_messages(archive: Folder, **filters: Unpack[Filters]) -> int:
    """How many messages pass the filters."""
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
    given |= {name: one_of(choices, given[name], name) for name, choices in _CHOICES.items() if name in given}
    held = catalogue(archive)
    passing = np.ones(len(held.messages), dtype=bool)
    for name in given:
        if name in _JOBS:
            require(archive, _JOBS[name])
        passing &= np.asarray(_passing(archive, held, name, given))
    return passing


@per_edition
def _matching(archive: Folder, search: str, everything: bool) -> np.ndarray:
    """The rows of all matches, the best first. One search is listed, counted and faceted."""
    return catalogue(archive).message_rows(hits(archive, search, None, everything).id)


def _passing(archive: Folder, held: Catalogue, name: str, given: dict[str, Any]) -> Any:
    value, mail = given[name], held.messages
    match name:
        case "search":
            return held.flags(_matching(archive, value, "everything" in given))
        case "everything":
            return True
        case "sender" | "recipient" | "person" | "without":
            return _involving(held, held.people.id == find_person(archive, value), name)
        case "organisation" | "from_organisation" | "to_organisation":
            return _involving(held, held.people.organisation == value.lower(), name)
        case "act":
            return held.acts[value]
        case "after":
            return mail.sent_at >= start_of(value)
        case "before":
            return mail.sent_at < start_of(value)
        case "topic" if not (mail.topic == value).any():
            raise LetterbookError(f"No topic has the id {value}; `letterbook topics` lists them.")
        case "mailbox" if not (held.holdings.mailbox == value).any():
            raise LetterbookError(f"There is no mailbox called {value}; `letterbook mailboxes` lists them.")
        case "month":
            return mail.month == (value if value == UNDATED else start_of(value).isoformat()[:7])
        case "topic" | "sphere" | "direct":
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
