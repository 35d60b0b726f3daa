"""Job titles, as people give them under their own names."""

import re
from functools import partial

import pandas as pd

from ...common.text import short_hash
from ...ingest.identity.names import split_name, words
from .mail import evidence
from .naming import Directory

_CLERK = (
    r"^(?:\w+\.? )?(?:executive|exec\.?|administrative|admin\.?|personal|legal) (?:assistant|asst|secretary)"
    r"|^(?:senior |sr\.? )?(?:assistant|asst\.?|secretary)(?: to\b| for\b|$)"
)
_LADDER = {
    rf"{_CLERK}|receptionist|clerk|intern|trainee|student|graduate": 0,
    r"(?:assistant|associate|asst\.?) (?:vice|general|gen|director)": 3,
    r"(?:executive|senior|sr\.?) vice[- ]president|[es]vp": 5,
    r"vice[- ]president|v\.?p|general counsel|general manager": 4,
    r"chief \w+(?: \w+)? officer|chief executive|c[eoft]o|president|chair(?:man|woman)|managing director|founder": 5,
    r"director|head of|partner|professor|dean of|treasurer": 3,
    r"(?<!account )(?<!project )(?<!product )manager|lead|leader|supervisor|principal|controller|counsel": 2,
    r"manager|engineer|developer|programmer|architect|analyst|associate|specialist|consultant|coordinator|administrator"
    r"|technician|accountant|attorney|solicitor|paralegal|officer|representative|buyer|trader|editor|scientist"
    r"|researcher|lecturer|fellow|designer|advis[eo]r|recruiter|economist|assistant|librarian|archivist|executive": 1,
}
"""The usual rungs of English titles. The first pattern that fits counts."""
_RUNGS = [(re.compile(rf"\b(?:{pattern})(?!\w)", re.I), rung) for pattern, rung in _LADDER.items()]
_NOT_A_TITLE = re.compile(r"[@?!:<>]|\d{3}|www\.|\b(?:I|[Ww]e|you|your|is|are|was|will|has|have|[Pp]lease)\b")
_TAIL = 400
_MOST_WORDS = 9


def closings(messages: pd.DataFrame) -> pd.Series:
    """The end of each text and the start of its signature, since the cut between the two is not always found."""
    return messages.text.str.slice(-_TAIL) + "\n" + messages.signature.str.slice(0, _TAIL)


def find_titles(messages: pd.DataFrame, people: pd.DataFrame, directory: Directory) -> pd.DataFrame:
    """Each `title` that a `person` signs with, its `rung` on the ladder, and the messages that bear it."""
    signed = messages.assign(closing=closings(messages))[["id", "sender", "sent_at", "closing"]]
    signed = signed.rename(columns={"id": "message", "sender": "person"})
    signed = signed.merge(people[["id", "name"]], left_on="person", right_on="id")
    found = map(partial(_title, directory), signed.closing.tolist(), signed.name.tolist(), strict=True)
    signed["title"] = pd.array(list(found), dtype="str")
    titles = evidence(signed.dropna(subset="title").sort_values(["sent_at", "message"]), ["person", "title"], None)
    return titles.assign(
        id=pd.array(list(map(short_hash, titles.person, titles.title, strict=True)), dtype="str"),
        rung=pd.array([rung_of(title) for title in titles.title], dtype="int64"),
    )


def is_clerical(titles: pd.Series) -> pd.Series:
    return pd.Series([bool(re.search(_CLERK, title, re.I)) for title in titles.tolist()], titles.index, dtype=bool)


def rung_of(title: str) -> int | None:
    return next((rung for pattern, rung in _RUNGS if pattern.search(title)), None)


def _title(directory: Directory, closing: str, name: str) -> str | None:
    """What follows the sender's name, on its line or the two below. A title under another name is someone else's."""
    surname = split_name(name).surname
    if not surname or (closing.isascii() and surname not in closing.lower().replace("'", "")):
        return None
    parts = [" ".join(part.split()) for part in re.split(r"\n| \| ", closing) if part.strip(" \t-_*")]
    for place, part in enumerate(parts):
        signer, _, rest = part.partition(", ")
        if signer.count(" ") < 4 and surname in words(signer)[1:] and not _NOT_A_TITLE.search(signer):
            for line in (rest, *parts[place + 1 : place + 3]):
                if directory.bearer(" ".join(line.split()[:2])):
                    break
                short = len(line.split()) <= _MOST_WORDS and not _NOT_A_TITLE.search(line)
                if short and line[:1].isupper() and rung_of(line) is not None:
                    return line.strip(" ,.;-*")
    return None
