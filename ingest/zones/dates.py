"""Finds and reads the dates that mail programs write above a quoted message."""

import re
from datetime import datetime, timedelta, timezone

# Archives that keep only ASCII write "?" for any other character.
_MONTH_STEMS = (
    "jan jän ene gen sty tammi led янв",
    "feb fév f?v fev lut helmi únor фев",
    "mar mär m?r mrz mrt maa břez мар",
    "apr avr abr kwi huhti dub апр",
    "may mai mei mag maj touko květ мая май",
    "jun juin giu cze kesä června июн",
    "jul juil lug lip heinä července июл",
    "aug aoû ao? aou ago sie elo srp авг",
    "sep set wrz syys září сен",
    "oct okt ott out paź loka říj окт",
    "nov lis marras ноя",
    "dec déc d?c dez dic des gru joulu pros дек",
)
_MONTHS = {stem: number for number, stems in enumerate(_MONTH_STEMS, 1) for stem in stems.split()}
_MONTH_STEM = re.compile("|".join(map(re.escape, sorted(_MONTHS, key=len, reverse=True))))
_ENGLISH_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
ZONE_HOURS = {"GMT": 0, "UTC": 0, "UT": 0, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "JST": 9}
ZONE_HOURS |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}

_MONTH = rf"(?:{_MONTH_STEM.pattern})[^\W\d]{{0,9}}"
_DAY = re.compile(
    rf"""\b(?:
      (?P<first>\d{{1,4}})(?P<mark>[-/.])\ ?(?P<second>\d\d?)(?P=mark)\ ?(?P<third>\d{{4}}|\d\d?)(?![\d:])
    | (?P<day>\d\d?)(?:st|nd|rd|th|er)?[-./\ ]{{0,2}}(?:de\ |of\ )?(?P<month>{_MONTH})
      [-.,/\ ]{{0,3}}(?:de\ )?(?P<year>\d{{4}}|\d\d)(?![\d:])
    | (?P<us_month>{_MONTH})[-.\ ]{{1,2}}(?P<us_day>\d\d?)(?:st|nd|rd|th)?[-,\ ]{{1,2}}
      (?:[\d:]{{5,8}}\ (?:[a-z]{{3,4}}\ )?)?(?P<us_year>\d{{4}}|(?<=\d-)\d\d\b)
    | (?P<cjk_year>\d{{4}})\ ?[年년]\ ?(?P<cjk_month>\d\d?)\ ?[月월]\ ?(?P<cjk_day>\d\d?)\ ?[日일]
    )""",
    re.I | re.X,
)
_CLOCK = (
    r"(?P<cjk_half>[上下]午 ?|午[前後] ?|오[전후] )?(?P<hour>\d\d?)(?:[:.h]|(?<= \d\d)(?=\d\d,))(?P<minute>\d\d)"
    r"(?:[:.](?P<seconds>\d\d))?(?:[ ?]?(?P<half>[AaPp])(?:\. ?)?[Mm]\b\.?)?"
    rf"(?:,? ?\(?(?:GMT|UTC)? ?(?P<offset>[-+]\d\d?:?\d\d)\)?)?(?: \(?(?P<zone>{'|'.join(ZONE_HOURS)})\b\)?)?"
)
_CLOCK_AFTER_DAY = re.compile(rf"[-,.@ T]{{0,3}}(?:\(?(?:[^\W\d]{{1,5}}|\?)\)?[.,]{{0,2}} ){{0,3}}{_CLOCK}(?: Uhr\b)?")
_ANY_CLOCK = re.compile(rf"(?<![\d.])(?=\d\d?:){_CLOCK}")
_DAY_WITHOUT_YEAR = re.compile(rf"(?:\w+, )?(?:{_MONTH} \d\d?|\d\d? {_MONTH}|\d\d?/\d\d?)\b", re.I)
_WEEKDAY_OR_CLOCK_BEFORE_DAY = re.compile(
    r"(?:\b\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?(?: [-+]\d{4})?,? (?:on )?)?"
    r"(?:\b(?:(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?|[^\W\d]{2,4}\.|\w+(?:tag|dag|woch|di|feira)"
    r"|[^\W\d]{2,9}(?=,)|^(?-i:[a-zà-ž]{2,12})),? (?:den |the )?)?$",
    re.I,
)


def find_date(line: str) -> tuple[int, int] | None:
    """The span of the first date in a line with single spaces, with its weekday, time and zone."""
    day = _DAY.search(line) or _DAY_WITHOUT_YEAR.match(line)
    if not day:
        return None
    clock = _CLOCK_AFTER_DAY.match(line, day.end())
    # Only what opens the line is a weekday: further on, a word before a comma is the author's name.
    lead = _WEEKDAY_OR_CLOCK_BEFORE_DAY.search(line, 0, day.start()) if day.start() < 32 else None
    return lead.start() if lead else day.start(), clock.end() if clock else day.end()


def parse_date(written: str, day_first: bool = False) -> datetime | None:
    """The time that a date with single spaces states, or None if it lacks a day or a year."""
    written = written[:100]
    day = _DAY.search(written)
    if not day:
        return None
    clock = _CLOCK_AFTER_DAY.match(written, day.end()) or _ANY_CLOCK.search(written)
    readings = []
    for year, month, day_of_month in _readings(day, day_first or _looks_european(day, clock)):
        if year < 100:
            year += 1900 if year >= 70 else 2000
        try:
            readings.append(_at_clock(year, month, day_of_month, clock))
        except ValueError:
            continue
    if not readings or not 1970 <= readings[0].year < 2100:
        return None
    if _ENGLISH_WEEKDAYS[readings[-1].weekday()] == written[:3].lower() != _ENGLISH_WEEKDAYS[readings[0].weekday()]:
        return readings[-1]
    return readings[0]


def _looks_european(day: re.Match[str], clock: re.Match[str] | None) -> bool:
    """Americans write 3/4/15 or add AM or PM, and only outside America does Apple Mail write "03/04/2015, at"."""
    padded = bool(day["first"]) and len(day["first"]) == len(day["second"]) == 2
    return padded and clock is not None and (not clock["half"] or clock[0].startswith(", at "))


def _readings(day: re.Match[str], day_first: bool) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that a date may mean, the likelier first."""
    if day["first"]:
        first, second, third = int(day["first"]), int(day["second"]), int(day["third"])
        if first > 31:
            return [(first, second, third)]
        readings = [(third, first, second), (third, second, first)]
        return readings[::-1] if day_first or day["mark"] != "/" else readings
    if day["cjk_year"]:
        return [(int(day["cjk_year"]), int(day["cjk_month"]), int(day["cjk_day"]))]
    stem = _MONTH_STEM.match((day["month"] or day["us_month"]).lower())
    return [(int(day["year"] or day["us_year"]), _MONTHS[stem[0]], int(day["day"] or day["us_day"]))] if stem else []


def _at_clock(year: int, month: int, day: int, clock: re.Match[str] | None) -> datetime:
    if not clock:
        return datetime(year, month, day)
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] in "Pp" else 0)
    elif clock["cjk_half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["cjk_half"].strip() in ("下午", "午後", "오후") else 0)
    zone = None
    if offset := clock["offset"]:
        digits = offset[1:].replace(":", "")
        shift = timedelta(hours=int(digits[:-2]), minutes=int(digits[-2:]))
        zone = timezone(-shift if offset[0] == "-" else shift)
    elif clock["zone"]:
        zone = timezone(timedelta(hours=ZONE_HOURS[clock["zone"]]))
    return datetime(year, month, day, hour, int(clock["minute"]), int(clock["seconds"] or 0), tzinfo=zone)
