"""Which copies are one message."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from ..common.clusters import components
from ..common.frames import in_order, seconds, tuples
from ..common.text import bare_subject, short_hash
from .columns import Columns

_HOUR = 3600
_LONGEST_SHIFT = 12 * _HOUR
_SHORTEST_TELLING_BODY = 60
_NEIGHBOURS = 20
_RULE = re.compile(r"^[-_=]{20,}$", re.M)


def group_copies(copies: pd.DataFrame, parsed: Columns) -> np.ndarray:
    """A group number for each copy.

    Besides its parsed fields, a copy has `sent_at`, `author`, `audience` (its recipients as one text) and `location`.
    """
    rows = copies[["fingerprint", "author", "audience", "location"]].assign(
        row=np.arange(len(copies)),
        second=seconds(copies.sent_at).fillna(-1),
        telling=copies.body_length >= _SHORTEST_TELLING_BODY,
        # Undated copies have nothing but their id to show that they are one message.
        undated_id=copies.message_id.where(copies.sent_at.isna() & copies.delivered_at.notna()).fillna(""),
    )
    alike = rows.groupby(["fingerprint", "second", "author", "audience", "undated_id"], sort=False).row.transform("min")
    pairs = [*enumerate(alike.tolist()), *_same_id(copies, parsed), *_restamped(rows)]
    return components(len(copies), (left for left, _ in pairs), (right for _, right in pairs))


def _same_id(copies: pd.DataFrame, parsed: Columns) -> Iterator[tuple[int, int]]:
    """One message through two lists keeps its id and its words, but gains a subject tag and a footer."""
    first: dict[str, int] = {}
    twins = copies.loc[copies.message_id.duplicated(keep=False), ["message_id", "subject", "fingerprint"]].dropna()
    for copy in tuples(twins.assign(row=twins.index, text=parsed.texts("text", twins.index))):
        words = "".join(_RULE.split(copy.text, maxsplit=1)[0].split()) or copy.fingerprint
        yield copy.row, first.setdefault(short_hash(copy.message_id, bare_subject(copy.subject), words), copy.row)


def _restamped(rows: pd.DataFrame) -> Iterator[tuple[int, int]]:
    """Exports rewrite ids and addresses, shift times by whole hours, and name an assistant or the boss as sender."""
    rows = rows[rows.second >= 0].assign(past_hour=lambda rows: rows.second % _HOUR)
    rows = rows[rows.duplicated(["fingerprint", "past_hour"], keep=False)]
    rows = in_order(rows, ["fingerprint", "past_hour", "second", "author", "audience", "location"])
    for _, group in groupby(tuples(rows), key=lambda row: (row.fingerprint, row.past_hour)):
        earlier: list[Any] = []
        stamps: dict[str, set[tuple[float, str]]] = {}
        group = list(group)
        for copy in group:
            stamps.setdefault(copy.location, set()).add((copy.second, copy.author))
        # One folder with the text under two stamps shows that it was really sent twice, as by a timer.
        repeated = any(len(seen) > 1 for seen in stamps.values())
        for copy in group:
            yield from ((copy.row, other.row) for other in earlier[-_NEIGHBOURS:] if _one(other, copy, repeated))
            earlier.append(copy)


def _one(earlier: Any, later: Any, repeated: bool) -> bool:
    if (earlier.second, earlier.author) != (later.second, later.author):
        if repeated or later.second - earlier.second > _LONGEST_SHIFT:
            return False
        if earlier.author != later.author and not later.telling:
            return False
    if earlier.audience == later.audience:
        return True
    ours, theirs = (set(re.findall(r"[^\W\d_]{3,}", copy.audience)) for copy in (earlier, later))
    return not ours or not theirs or len(ours & theirs) >= min(len(ours), len(theirs)) * 0.6
