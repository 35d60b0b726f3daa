"""Whose mail an archive holds, and for which months and directions it holds none."""

import numpy as np
import pandas as pd

from .catalogue import NO_MAILBOX, UNDATED, catalogue
from .messages import original
from .reader import Folder, per_edition

_DIRECTIONS = ["received", "sent"]
_STRAY_SHARE = 0.005
_STRAY_MONTHS = 6
_MONTH = np.timedelta64(1, "M")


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
    return _mailboxes(archive).copy()


def span(counts: pd.DataFrame) -> list[str]:
    """Every `month` from first to last, but for a few `messages` far from the rest, as wrong clocks give."""
    return _names(_span(_months(counts.month), counts.messages.to_numpy()))


@per_edition
def is_sample(archive: Folder) -> bool:
    """Whether it holds the invented sample mail."""
    copies = catalogue(archive).table("copies", ["author", "sha256"])
    likely = copies.sha256[copies.author.str.endswith("@tarnwick.example")]
    return any(b"X-Letterbook-Sample: invented" in original(archive, sha256) for sha256 in likely[:1])


@per_edition
def _mailboxes(archive: Folder) -> pd.DataFrame:
    held, counts, rows = catalogue(archive), coverage(archive), []
    private = (held.messages.sphere == "private").to_numpy()[held.holdings.message]
    about = held.holdings.assign(private=private).groupby("mailbox").agg({"custodian": "first", "private": "sum"})
    months, sizes, sent = _months(counts.month), counts.messages.to_numpy(), (counts.direction == "sent").to_numpy()
    for mailbox, own in counts.groupby("mailbox").indices.items():
        every, sides = _span(months[own], sizes[own]), (own[~sent[own]], own[sent[own]])
        gaps = [_ranges(every[~np.isin(every, months[side])]) for side in sides]
        rows.append(
            (mailbox, *about.loc[mailbox], sizes[own].sum(), *(sizes[side].sum() for side in sides))
            + (min(_names(every), default=None), max(_names(every), default=None))
            + (gaps[0], [] if mailbox == NO_MAILBOX else gaps[1])
        )
    columns = ["mailbox", "custodian", "private", "messages", *_DIRECTIONS, "first", "last", "no_received", "no_sent"]
    table = held.named(pd.DataFrame(rows, columns=columns), "custodian")
    return table if held.messages.sphere.notna().any() else table.assign(private=None)


def _span(months: np.ndarray, messages: np.ndarray) -> np.ndarray:
    dated = np.flatnonzero(~np.isnat(months))
    if not len(dated):
        return months[:0]
    runs = _runs(months, dated[np.argsort(months[dated])], _STRAY_MONTHS)
    sizes = [messages[run].sum() for run in runs]
    least = min(_STRAY_SHARE * sum(sizes), max(sizes))
    kept = [run for run, size in zip(runs, sizes, strict=True) if size >= least]
    first, last = months[[kept[0][0], kept[-1][-1]]]
    return np.arange(first, last + _MONTH)


def _ranges(months: np.ndarray) -> list[str]:
    runs = _runs(months, np.arange(len(months)), 1)
    return [" to ".join(dict.fromkeys(_names(months[run[[0, -1]]]))) for run in runs if len(run)]


def _runs(months: np.ndarray, order: np.ndarray, longest_step: int) -> list[np.ndarray]:
    return np.split(order, np.flatnonzero(np.diff(months[order]) > longest_step * _MONTH) + 1)


def _months(months: pd.Series) -> np.ndarray:
    """As NumPy's months, which are far quicker than pandas' periods when there are many mailboxes."""
    return np.array([None if month == UNDATED else month for month in months], dtype="datetime64[M]")


def _names(months: np.ndarray) -> list[str]:
    return months.astype(str).tolist()
