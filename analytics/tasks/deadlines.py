"""The day by which a sentence says that something is due."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from email.utils import parsedate
from itertools import product

import pandas as pd
from dateutil.parser import parse
from dateutil.relativedelta import FR, relativedelta

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b"
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)?\b"
_DATE = (
    rf"(?:{_MONTH}\.? {_ORDINAL}|{_ORDINAL} (?:of )?{_MONTH})(?:,? (?:19|20)\d\d\b)?"
    r"|\d\d?(?:st|nd|rd|th)(?= *(?:[.,;?!)]|$|and |so |if |at ))|\d\d?/\d\d?(?:/\d{2,4})?|\d{4}-\d\d-\d\d"
)
_HOUR = (
    r"(?:noon|midday|midnight|\d\d?(?::\d\d)? ?[ap]\.?m\.?|\d\d?:\d\d"
    r"|cob|eod|(?:the )?(?:close|end) of (?:business|(?:the )?day))"
)
_CUE = r"\b(?:by|before|no later than|not later than|due(?: on| by)?|deadline(?: is|:))"
_DUE = re.compile(
    rf"{_CUE} (?:{_HOUR}(?: \(?[a-z]{{2}}t\)?)?,? )?(?:on |this )?(?:the )?"
    rf"(?:(?:{_WEEKDAY},? (?:the )?)?(?P<date>{_DATE})|(?P<day>{_WEEKDAY}|today|tonight|tomorrow)\b(?! (?:of )?next)"
    rf"|end of (?:the |this )?(?:(?P<end>day|(?:next )?week|month|year)|(?P<month>{_MONTH})))(?![\w'/])",
    re.I,
)
_FROM_TODAY = {
    "today": relativedelta(),
    "tonight": relativedelta(),
    "day": relativedelta(),
    "tomorrow": relativedelta(days=1),
    "week": relativedelta(weekday=FR),
    "next week": relativedelta(weeks=1, weekday=FR),
    "month": relativedelta(day=31),
    "year": relativedelta(month=12, day=31),
}
_FURTHEST_WITHOUT_YEAR = relativedelta(months=10)


def deadlines(acts: pd.DataFrame, messages: pd.DataFrame) -> pd.DataFrame:
    """For the acts that state one, the `deadline` and its words, `deadline_text`. An undated message has only words."""
    cued = acts.loc[acts.sentence.str.contains(_CUE, case=False), ["message", "sentence"]]
    cued = cued.join(messages.set_index("id")[["sent_at", "date_text"]].reindex(cued.message).set_axis(cued.index))
    found = {
        row: (None if pd.isna(sent_at) else _day(due, _written_on(sent_at, date_text)), due[0])
        for row, sentence, sent_at, date_text in cued.drop(columns="message").itertuples(name=None)
        if (due := _DUE.search(sentence))
    }
    stated = pd.DataFrame(list(found.values()), pd.Index(list(found), dtype=int), ["deadline", "deadline_text"])
    days = pd.to_datetime(stated.deadline, utc=True).astype(messages.sent_at.dtype)
    return stated.assign(deadline=days).astype({"deadline_text": "str"})


def _written_on(sent_at: datetime, date_text: object) -> date:
    """The writer's own day, which "tomorrow" counts from, may not be the day in UTC."""
    stated = parsedate(date_text) if isinstance(date_text, str) else None
    near = (sent_at.date() + relativedelta(days=days) for days in (-1, 1))
    return next((day for day in near if stated and day.timetuple()[:3] == stated[:3]), sent_at.date())


def _day(due: re.Match[str], today: date) -> date | None:
    """The month, the year and their order need not be stated, so the soonest reading is taken."""
    words = (due["date"] or due["day"] or due["end"] or due["month"]).lower()
    if words in _FROM_TODAY:
        return today + _FROM_TODAY[words]
    readings = []
    for months, day_first in product((0, 1, 12), (False, True) if "/" in words else (False,)):
        with suppress(ValueError, OverflowError):
            default = datetime.combine(today + relativedelta(months=months), time())
            day = parse(words, dayfirst=day_first, default=default).date()
            readings.append(day + _FROM_TODAY["month"] if due["month"] else day)
    furthest = date.max if re.search(r"\d{4}", words) else today + _FURTHEST_WITHOUT_YEAR
    return min((day for day in readings if today <= day <= furthest), default=None)
