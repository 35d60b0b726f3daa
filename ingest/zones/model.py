"""What a body is cut into."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


@dataclass(slots=True)
class Quoted:
    """An earlier message that a body holds. People, date and subject are as written, and "" where unknown."""

    kind: str = "reply"
    """How the message before it in the chain holds it: "reply" or "forward"."""
    author: str = ""
    to: str = ""
    cc: str = ""
    date: str = ""
    sent_at: datetime | None = None
    """Naive wall-clock time, unless the date states a zone."""
    subject: str = ""
    text: str = ""
    whole: bool = False
    """False for trimmed or interleaved excerpts."""


@dataclass(slots=True)
class Zones:
    """The sender's own words and signature block, and the earlier messages, nearest first."""

    text: str = ""
    signature: str = ""
    quoted: list[Quoted] = field(default_factory=list)


class Introduction(NamedTuple):
    """The span of a "banner", "header" or "attribution" that opens an earlier message, and what it says of it."""

    start: int
    end: int
    style: str
    message: Quoted
