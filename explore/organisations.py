"""Outside organisations, and through whom they were dealt with. An organisation is the domain of an address."""

from typing import Unpack

import pandas as pd

from .catalogue import catalogue
from .reader import Folder
from .selection import Filters, select


def home_organisation(archive: Folder) -> str | None:
    """That of most custodians; without custodians, the one that wrote most."""
    held = catalogue(archive)
    custodians = held.people.organisation[held.people.custodian].dropna()
    commonest = (custodians if len(custodians) else held.people.organisation.iloc[held.messages.sender]).mode()
    return commonest.iloc[0] if len(commonest) else None


def organisations(
    archive: Folder, home: str | None = None, limit: int | None = 20, **filters: Unpack[Filters]
) -> pd.DataFrame:
    """The messages that `home` `sent` each other organisation and `received` from it, most mail both ways first.

    `through` is the insider, and `contact` the outsider, of the pair who exchanged most.
    """
    held, mail = catalogue(archive), _crossing(archive, home, filters)
    rows = _counted(archive, mail, ["organisation"])[:limit]
    pairs = _counted(archive, mail[mail.organisation.isin(rows.organisation)], ["organisation", "through", "contact"])
    rows = rows.merge(pairs.drop_duplicates("organisation")[["organisation", "through", "contact"]], how="left")
    return held.named(rows.astype({"organisation": "str"}), "through", "contact")


def dealings(
    archive: Folder, outside: str, home: str | None = None, limit: int | None = 20, **filters: Unpack[Filters]
) -> pd.DataFrame:
    """Each insider `through` whom mail passed to or from a `contact` at one `outside` organisation."""
    mail = _crossing(archive, home, filters)
    rows = _counted(archive, mail[mail.organisation == outside.lower()], ["through", "contact"])
    return catalogue(archive).named(rows[:limit], "through", "contact")


def _crossing(archive: Folder, home: str | None, filters: Filters) -> pd.DataFrame:
    held = catalogue(archive)
    domains = held.people.organisation
    inside = (domains == (home or home_organisation(archive) or "").lower()).to_numpy()
    outside = domains.notna().to_numpy() & ~inside
    mail = held.deliveries[select(archive, **filters)[held.deliveries.message]]
    mail = mail[inside[mail.sender] & outside[mail.recipient] | outside[mail.sender] & inside[mail.recipient]]
    sent = inside[mail.sender]
    mail = mail.assign(
        sent=sent, through=mail.sender.where(sent, mail.recipient), contact=mail.recipient.where(sent, mail.sender)
    )
    return mail.assign(organisation=domains.array.take(mail.contact.to_numpy()))


def _counted(archive: Folder, mail: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    mail = mail.drop_duplicates([*keys, "message"])
    times = catalogue(archive).messages.sent_at.array.take(mail.message.to_numpy())
    rows = (
        mail.assign(received=~mail.sent, sent_at=times)
        .groupby(keys, as_index=False, observed=True)
        .agg(
            sent=("sent", "sum"),
            received=("received", "sum"),
            first_seen=("sent_at", "min"),
            last_seen=("sent_at", "max"),
        )
    )
    both_ways = (rows.sent + 0.1) * (rows.received + 0.1)
    return rows.loc[both_ways.sort_values(ascending=False, kind="stable").index]
