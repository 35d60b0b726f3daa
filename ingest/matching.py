"""Whether a quoted message is one that the archive holds, or one that another message quotes too."""

import numpy as np
import pandas as pd

from ..common.text import bare_subject

# A quoted header shows the quoter's wall clock, and exports shift real times by up to twelve hours more.
CLOCK_ERROR = pd.Timedelta(hours=16)
_FARTHEST_BY_DAY = pd.Timedelta(hours=40)
_SHORTEST_TELLING = 6
"""Shared runs of letters, about 70 letters' worth: fewer are a stock phrase."""


def matches(quotes: pd.DataFrame, messages: pd.DataFrame, shared: pd.DataFrame) -> pd.DataFrame:
    """The pairs (`excerpt`, `text`: positions in each table) that are one message, likeliest first.

    Both tables have `text`, `sender`, `sent_at` and `subject`. `shared` is the `overlap` of their texts.
    """
    left, right = _comparable(quotes), _comparable(messages)
    by_clock = _stamps(left, "excerpt", (-1, 0, 1)).merge(_stamps(right, "text", (0,)))[["excerpt", "text"]]
    pairs = shared.merge(by_clock, how="outer").fillna(0)
    quote, message = (
        side.iloc[rows].reset_index(drop=True) for side, rows in ((left, pairs.excerpt), (right, pairs.text))
    )

    apart = (quote.sent_at - message.sent_at).abs()
    timed = quote.timed & message.timed
    minutes = ((quote.minute - message.minute + 15) % 30 - 15).abs()
    too_far = apart > np.where(timed, CLOCK_ERROR, _FARTHEST_BY_DAY)
    same_sender = quote.sender == message.sender
    same_subject = quote.subject == message.subject
    other_subject = ~same_subject & (quote.subject != "") & (message.subject != "")
    same_words = pairs.of_excerpt >= 0.6
    telling = same_words & (pairs.shared >= _SHORTEST_TELLING)

    by_words = telling & (same_sender | ~other_subject) & ~(other_subject & timed & (minutes > 5))
    by_header = (
        same_sender
        & timed
        & (minutes <= 1)
        & ~other_subject
        & (
            (pairs.shared > 0)
            | (quote.empty_text | message.empty_text) & same_subject
            | (quote.subject == "") & (minutes == 0)
        )
    )
    by_both = same_words & ~other_subject & (same_sender & ~(timed & (minutes > 5)) | timed & (minutes == 0))
    pairs["score"] = pairs.of_excerpt + pairs.of_text / 2 + same_sender + same_subject + (timed & (minutes <= 1))
    pairs["apart"] = apart
    found = pairs[~too_far & (by_words | by_header | by_both)]
    return found.sort_values(["score", "apart", "text"], ascending=[False, True, True])[["excerpt", "text"]]


def _comparable(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.reset_index(drop=True)
    subjects = {
        subject: "".join(filter(str.isalnum, bare_subject(subject).lower()))[:40]
        for subject in rows.subject.unique().tolist()
    }
    return rows[["sender", "sent_at"]].assign(
        subject=rows.subject.map(subjects).astype("str"),
        empty_text=rows.text == "",
        minute=rows.sent_at.dt.minute,
        timed=rows.sent_at.notna() & (rows.sent_at != rows.sent_at.dt.normalize()),
    )


def _stamps(rows: pd.DataFrame, name: str, day_shifts: tuple[int, ...]) -> pd.DataFrame:
    """Sender, minute and day: what survives of a time when its zone is unknown."""
    rows = rows[rows.timed & rows.sender.notna()]
    stamps = pd.DataFrame(
        {name: rows.index, "sender": rows.sender, "minute": rows.minute, "day": rows.sent_at.dt.floor("D")}
    )
    # A robot can send thousands in a minute; a few stand for them all, and the words find the rest.
    stamps = stamps.groupby(["sender", "minute", "day"]).head(20)
    return pd.concat([stamps.assign(day=stamps.day + pd.Timedelta(days=shift)) for shift in day_shifts])
