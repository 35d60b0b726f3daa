"""Days as people type them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta

import pandas as pd
from dateutil import parser

from .errors import LetterbookError

_NUMERIC = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)\b")
_OPEN = {"", "-", "?", "n/a", "present", "now", "current", "ongoing"}
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def shows_day_first(text: str) -> bool | None:
    """What a date such as 13/02/2001 shows about the order of its parts; None if nothing."""
    found = _NUMERIC.match(text.strip())
    if found and (int(found[1]) > 12 or int(found[3]) > 12 or found[2] == "."):
        return int(found[3]) <= 12
    return None


def parse_day(text: str | None, last: bool = False, day_first: bool | None = None) -> date | None:
    """None for no date. A year or month alone is its first day, or with `last` its last."""
    text = (text or "").strip()
    if text.lower() in _OPEN:
        return None
    if re.fullmatch(r"\d{5}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(float(text)))
    numeric = _NUMERIC.match(text)
    day_first = day_first if shows_day_first(text) is None else shows_day_first(text)
    if numeric and day_first is None and int(numeric[1]) != int(numeric[3]):
        raise LetterbookError(f"{text} could have its day or its month first; write it as 2001-05-14.")
    try:
        unstated = datetime(1, 12, 31) if last else datetime(1, 1, 1)
        day = parser.parse(text, default=unstated, dayfirst=bool(numeric and day_first), ignoretz=True).date()
    except ValueError, OverflowError:
        day = date.min
    if day.year < 1900:
        raise LetterbookError(f"{text} is not a date with a year; write it as 2001-05-14, 2001-05 or 2001.")
    return day


def start_of(text: str) -> pd.Timestamp:
    """The first moment of a year, month or day, in UTC. ISO 8601 may give a time too, and any year of a wrong clock."""
    text = text.strip()
    if text[:4].isdecimal():
        with suppress(ValueError):
            return pd.to_datetime(text, format="ISO8601", utc=True)
    if day := parse_day(text):
        return pd.Timestamp(day, tz="UTC")
    raise LetterbookError(f"{text!r} is not a date; write it as 2001-05-14, 2001-05 or 2001.")
