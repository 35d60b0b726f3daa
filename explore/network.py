"""Who wrote to whom, and how that changed. Only `direct` mail between people counts."""

from typing import Unpack

import pandas as pd

from .catalogue import catalogue
from .people import find_person
from .reader import Folder, per_edition, query, require
from .selection import Filters, select

Period = tuple[str | None, str | None]
"""An `after` and a `before`."""
_PAIR = ["person", "other"]
_CHAIN = ["person", "manager", "senior"]


def network(
    archive: Folder, people: int | None = None, limit: int | None = 20, **filters: Unpack[Filters]
) -> pd.DataFrame:
    """The strongest ties first: what `person` `sent` the `other`, and `received` from them.

    `people` keeps only the ties among that many of the best connected.
    """
    ties = _ties(archive, **filters)
    return _described(archive, _among(ties, people).sort_values("messages", ascending=False, kind="stable")[:limit])


def periods(first: Period, second: Period) -> tuple[Period, Period]:
    """One that is left open is what lies before or after the other, and not the whole archive."""
    return first if any(first) else (None, second[0]), second if any(second) else (first[1], None)


def network_change(
    archive: Folder,
    first: Period,
    second: Period,
    people: int | None = None,
    limit: int | None = 20,
    **filters: Unpack[Filters],
) -> pd.DataFrame:
    """Each tie's messages in the `first` and the `second` period, the greatest `change` first.

    A period is `(after, before)`; `(None, None)` is what lies before or after the other.
    A tie that fades may only show that a mailbox ends there: see `mailboxes`.
    """
    sides = [_ties(archive, **filters | {"after": after, "before": before}) for after, before in periods(first, second)]
    ties = sides[0].merge(sides[1], how="outer", on=_PAIR, suffixes=("_first", "_second")).fillna(0).astype(int)
    ties = ties.rename(columns={"messages_first": "first", "messages_second": "second"})
    ties = ties.assign(
        sent=ties.sent_first + ties.sent_second,
        received=ties.received_first + ties.received_second,
        change=ties["second"] - ties["first"],
        seen="in both",
    )
    ties["seen"] = ties.seen.mask(ties["first"] == 0, "only in the second").mask(
        ties["second"] == 0, "only in the first"
    )
    ties = _among(ties, people).sort_values("change", key=abs, ascending=False, kind="stable")
    return _described(archive, ties.drop(columns=["sent", "received"])[:limit])


def bypasses(archive: Folder, limit: int | None = 20, **filters: Unpack[Filters]) -> pd.DataFrame:
    """Who wrote to their manager's manager, the `senior`, without the `manager`: in `messages` out of `total`.

    Both reporting lines are inferred; `confidence` is that of the weaker.
    """
    require(archive, "relationships")
    held, chains = catalogue(archive), _chains(archive)
    mail = _direct_mail(archive, filters)
    mail = mail[mail.sender.isin(chains.person)]
    upward = chains.merge(mail, left_on=["person", "senior"], right_on=["sender", "recipient"])
    copied = pd.MultiIndex.from_frame(upward[["message", "manager"]]).isin(
        pd.MultiIndex.from_frame(mail[["message", "recipient"]])
    )
    upward = upward.assign(alone=~copied, sent_at=held.messages.sent_at.array.take(upward.message.to_numpy(int)))
    rows = (
        upward.assign(sent_at=upward.sent_at.where(upward.alone))
        .groupby([*_CHAIN, "confidence"], as_index=False)
        .agg(
            messages=("alone", "sum"),
            total=("alone", "size"),
            first_seen=("sent_at", "min"),
            last_seen=("sent_at", "max"),
        )
    )
    return held.named(rows[rows.messages > 0].sort_values("messages", ascending=False, kind="stable")[:limit], *_CHAIN)


@per_edition
def _chains(archive: Folder) -> pd.DataFrame:
    chains = query(
        archive,
        """MATCH (p:Person)-[low:REPORTS_TO]->(m:Person)-[high:REPORTS_TO]->(s:Person) WHERE s.id <> p.id
        RETURN p.id AS person, m.id AS manager, s.id AS senior,
               CASE WHEN low.confidence < high.confidence THEN low.confidence ELSE high.confidence END AS confidence""",
    )
    return chains.assign(**{role: catalogue(archive).person_rows(chains[role]) for role in _CHAIN})


def _direct_mail(archive: Folder, filters: Filters) -> pd.DataFrame:
    held = catalogue(archive)
    mail = held.deliveries[select(archive, **filters | {"direct": True})[held.deliveries.message]]
    human = (held.people.kind == "person").to_numpy()
    return mail[human[mail.sender] & human[mail.recipient] & (mail.sender != mail.recipient)]


@per_edition
def _ties(archive: Folder, **filters: Unpack[Filters]) -> pd.DataFrame:
    mail = _direct_mail(archive, filters)
    outward = mail.sender < mail.recipient
    if who := filters.get("person"):
        (centre,) = catalogue(archive).person_rows([find_person(archive, who)])
        outward = (mail.sender == centre) | outward & (mail.recipient != centre)
    ends = {"person": mail.sender.where(outward, mail.recipient), "other": mail.recipient.where(outward, mail.sender)}
    ties = pd.DataFrame({**ends, "sent": outward, "received": ~outward}).groupby(_PAIR, as_index=False).sum()
    return ties.assign(messages=ties.sent + ties.received)


def _among(ties: pd.DataFrame, people: int | None) -> pd.DataFrame:
    if people is None:
        return ties
    # Mail both ways counts for most, and the root keeps one busy pair from outweighing many ties.
    strength = ((ties.sent + 0.1) * (ties.received + 0.1)) ** 0.25
    totals = pd.concat([strength, strength]).groupby(pd.concat([ties.person, ties.other]).to_numpy()).sum()
    kept = totals.nlargest(people).index
    return ties[ties.person.isin(kept) & ties.other.isin(kept)]


def _described(archive: Folder, ties: pd.DataFrame) -> pd.DataFrame:
    held = catalogue(archive)
    groups = {
        f"{end}_{group}": held.people[group].iloc[ties[end]].astype("str").to_numpy()
        for end in _PAIR
        for group in ("organisation", "circle")
    }
    return held.named(ties, *_PAIR).assign(**groups)
