"""When a message was sent: reading a date, and telling a believable one from a placeholder."""

import re
from datetime import UTC, datetime, timedelta, timezone
from email.utils import parsedate_tz
from functools import lru_cache

from dateutil import parser

from ..zones.dates import ZONE_HOURS

_FOREIGN_MONTHS = {
    "Jan": "jän janv ene gen", "Feb": "fév févr fev", "Mar": "mär mrz märz mrt mars", "Apr": "avr abr",
    "May": "mai mei mag maj", "Jun": "juin giu juni", "Jul": "juil lug juli", "Aug": "août aoû ago",
    "Sep": "set sept", "Oct": "okt ott out", "Dec": "dez déc dic",
}  # fmt: skip
_MONTHS = {foreign: english for english, names in _FOREIGN_MONTHS.items() for foreign in names.split()}
_WORD = re.compile(r"[^\W\d_]+\.?")
_WEEKDAY = re.compile(r"^[^\W\d_]+\.? ?,\s*")
_COMMENT = re.compile(r" ?\([^()]*\)")
_NAMED_ZONE = re.compile(rf"(?<=:\d\d )(?:{'|'.join(ZONE_HOURS)})$")
_BROKEN_ZONE = re.compile(r"(?<=:\d\d) (?:GMT|UTC)?([+-]?)(?:0?-)?(\d\d?):?(\d\d)(?= \(|$)")
_YEAR_SINCE_1900 = re.compile(r"(?<=[a-z] )1([0-3]\d)(?= \d\d?:)", re.I)
_NUMERIC = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}")


@lru_cache(maxsize=1 << 13)
def parse_date(text: str) -> datetime | None:
    """The time with its zone, UTC if it states none. None for a placeholder, or where there is no date."""
    text = _COMMENT.sub("", _WEEKDAY.sub("", text[:100]))
    text = _WORD.sub(lambda word: _MONTHS.get(word[0].lower().rstrip("."), word[0]), text)
    text = _NAMED_ZONE.sub(lambda zone: f"{ZONE_HOURS[zone[0]]:+03}00", text)
    text = _BROKEN_ZONE.sub(lambda zone: f" {zone[1] or '+'}{zone[2]:0>2}{zone[3]}", text)
    text = _YEAR_SINCE_1900.sub(r"20\1", text)
    try:
        if _NUMERIC.match(text):
            moment = parser.parse(text, dayfirst="." in text[:3])
            moment = moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()))
        elif fields := parsedate_tz(text) or parsedate_tz(f"{text} 00:00"):
            moment = datetime(*fields[:5], min(fields[5], 59), tzinfo=timezone(timedelta(seconds=fields[9] or 0)))
        else:
            return None
        return moment if believable(moment.astimezone(UTC)) else None
    except ValueError, OverflowError:
        return None


def believable(moment: datetime) -> bool:
    """Clocks that were never set start in 1970 (Unix) or 1980 (DOS); Outlook writes 4501 for "none"."""
    return 1971 <= moment.year < 2200 and not (1979, 12, 30) < (moment.year, moment.month, moment.day) < (1980, 1, 5)
