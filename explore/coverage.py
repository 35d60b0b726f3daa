"""Whose mail an archive holds, and for which months and directions it holds none."""

from functools import lru_cache
from pathlib import Path

import pandas as pd

from .catalogue import NO_MAILBOX, UNDATED, catalogue
from .messages import original
from .reader import Folder, edition

_DIRECTIONS = ["received", "sent"]
_STRAY_SHARE = 0.005
_STRAY_MONTHS = 6


def coverage(archive: Folder) -> pd.DataFrame:
    """The `messages` in each `mailbox`, `direction` and `month` that has any."""
    held = catalogue(archive)
    rows = held.holdings.assign(month=held.messages.month.array.take(held.holdings.message.to_numpy()))
    counts = rows.groupby(["mailbox", "direction", "month"], observed=True).size().reset_index(name="messages")
    return counts.astype({"mailbox": "str", "direction": "str", "month": "str"})


def mailboxes(archive: Folder) -> pd.DataFrame:
    """Each mailbox's custodian and counts, and the months between its `first` and `last` that lack either direction.

    `private` counts the messages that the roles job takes for private: a start for a review, and no clearance.
    """
    return _mailboxes(edition(archive).path, archive).copy()


def span(counts: pd.DataFrame) -> list[str]:
    """Every `month` from first to last, but for a few `messages` far from the rest, as wrong clocks give."""
    totals = counts[counts.month != UNDATED].groupby("month").messages.sum()
    if totals.empty:
        return []
    months = pd.PeriodIndex(totals.index, freq="M")
    runs = (pd.Series(months.asi8).diff() > _STRAY_MONTHS).cumsum().to_numpy()
    sizes = totals.groupby(runs).transform("sum").to_numpy()
    kept = months[sizes >= min(_STRAY_SHARE * totals.sum(), sizes.max())]
    return pd.period_range(kept[0], kept[-1]).astype(str).tolist()


def is_sample(archive: Folder) -> bool:
    """Whether it holds the invented sample mail."""
    return _is_sample(edition(archive).path, archive)


@lru_cache(maxsize=4)
def _mailboxes(edition: Path, archive: Folder) -> pd.DataFrame:
    """The edition is here for the cache's sake."""
    held, rows = catalogue(archive), []
    private = (held.messages.sphere == "private").to_numpy()[held.holdings.message]
    about = held.holdings.assign(private=private).groupby("mailbox").agg({"custodian": "first", "private": "sum"})
    for mailbox, counts in coverage(archive).groupby("mailbox"):
        months = span(counts)
        sides = [counts[counts.direction == direction] for direction in _DIRECTIONS]
        gaps = [_ranges(sorted(set(months) - set(side.month))) for side in sides]
        rows.append(
            (mailbox, *about.loc[mailbox], counts.messages.sum(), *(side.messages.sum() for side in sides))
            + (min(months, default=None), max(months, default=None))
            + (gaps[0], [] if mailbox == NO_MAILBOX else gaps[1])
        )
    columns = ["mailbox", "custodian", "private", "messages", *_DIRECTIONS, "first", "last", "no_received", "no_sent"]
    table = held.named(pd.DataFrame(rows, columns=columns), "custodian")
    return table if held.messages.sphere.notna().any() else table.assign(private=None)


def _ranges(months: list[str]) -> list[str]:
    runs = pd.Series(pd.PeriodIndex(months, freq="M").asi8).diff().ne(1).cumsum()
    return [" to ".join(dict.fromkeys(run.iloc[[0, -1]])) for _, run in pd.Series(months, dtype="str").groupby(runs)]


@lru_cache(maxsize=4)
def _is_sample(edition: Path, archive: Folder) -> bool:
    copies = catalogue(archive).table("copies", ["author", "sha256"])
    likely = copies.sha256[copies.author.str.endswith("@tarnwick.example")]
    return any(b"X-Letterbook-Sample: invented" in original(archive, sha256) for sha256 in likely[:1])
