"""Reporting lines that the mail states in so many words."""

import re

import pandas as pd

from ...common.frames import among
from ...ingest.identity.names import is_personal, split_name, words
from .naming import FULL_NAME, Directory

STATED, LISTED = "stated", "listed by the manager"
_AUXILIARY = r"(?:will|now|also|continues?|to|is|am|be|currently)\s+"
_REPORTS = r"report(?:s|ing)?\s+(?:directly\s+)?to\s+"
_LINE = re.compile(
    rf"\b({FULL_NAME}|[A-Z][a-z]*)(?:, [\w ]+,|,? who|,)?\s+(?:{_AUXILIARY}){{0,4}}"
    rf"{_REPORTS}({FULL_NAME}|me|[A-Z][a-z]+)(?![\w'’])"
)
_OWN_STAFF = (
    r"(?:my direct reports|report(?:ing)? (?:directly )?to me"
    r"|(?:reviews|appraisals|evaluations) (?:that |which )?I(?: have|'ve)? (?:completed|written|wrote|done|did))"
)
_ROSTER = rf"(?is){_OWN_STAFF}[^.:?]{{0,60}}:\s*(.+?)(?:\n\s*\n|$)"
_COLUMNS = ["message", "sent_at", "person", "other", "basis"]


def stated_lines(messages: pd.DataFrame, people: pd.DataFrame, directory: Directory) -> pd.DataFrame:
    """Each `message` that says that a `person` reports to an `other`. Announcements count, bulk though they are."""
    found = pd.concat([_in_sentences(messages, directory), _in_rosters(messages, directory)])
    # Units report to each other too, and some have a mailbox in the organisation's name.
    named = people[among(people.id, pd.concat([found.person, found.other]))].fillna({"organisation": ""})
    units = pd.Series(list(map(_is_unit, named.name, named.organisation, strict=True)), named.index, dtype=bool)
    personal = named.id[~units]
    return found[among(found.person, personal) & among(found.other, personal) & (found.person != found.other)]


def _is_unit(name: str, organisation: str) -> bool:
    return organisation.partition(".")[0] in words(name) and not is_personal(split_name(name))


def _in_sentences(messages: pd.DataFrame, directory: Directory) -> pd.DataFrame:
    likely = messages[messages.text.str.contains(f"{_REPORTS}(?:me|[A-Z])")]
    rows = [
        (message, *(_in_full(name, text[: match.start()]) for name in match.groups()))
        for message, text in zip(likely.id, likely.text, strict=True)
        for match in _LINE.finditer(text)
    ]
    lines = pd.DataFrame(rows, columns=["id", "person", "other"], dtype="str").merge(likely)
    for side in ("person", "other"):
        lines[side] = directory.find(lines[side]).mask(lines[side].isin(["I", "me"]), lines.sender)
    return lines.assign(message=lines.id, basis=STATED)[_COLUMNS]


def _in_full(name: str, before: str) -> str:
    """A given name alone is whoever of that name was last named in full."""
    earlier = [full for full in re.findall(rf"\b(?=({FULL_NAME}))", before) if full.split()[0] == name]
    return earlier[-1] if earlier else name


def _in_rosters(messages: pd.DataFrame, directory: Directory) -> pd.DataFrame:
    """A list of the sender's own staff, or of those whom they appraised."""
    likely = messages[messages.text.str.contains(_OWN_STAFF, case=False)]
    rosters = likely.assign(text=likely.text.str.extract(_ROSTER)[0]).dropna(subset="text")
    listed = directory.mentions(rosters).merge(rosters, left_on="message", right_on="id")
    return listed.assign(other=listed.sender, basis=LISTED)[_COLUMNS]
