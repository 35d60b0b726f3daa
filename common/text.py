"""Short hashes and comparable forms of text."""

import hashlib
import re

_LIST_TAG = r"\[(?![^\]]*\b(?:patch|rfc)\b)[a-z][\w.-]*\]"
_REPLY_MARK = r"(?:re|aw|sv|antw|odp|res|rif|回复|回覆|答复)\s*(?:\[\d+\])?\s*[:：]"
_FORWARD_MARK = r"(?:fwd?|wg|tr|rv|enc|doorst)\s*:"
_SUBJECT_MARKS = re.compile(rf"(?:\s*(?:{_LIST_TAG}|{_REPLY_MARK}|{_FORWARD_MARK}))*", re.I)
_REPLY = re.compile(rf"(?:\s*{_LIST_TAG})*\s*{_REPLY_MARK}", re.I)
_FORWARD = re.compile(rf"(?:\s*{_LIST_TAG})*\s*\[?{_FORWARD_MARK}", re.I)


def short_hash(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:16]


def bare_subject(subject: str) -> str:
    """The subject without the Re:, Fwd: and [list] marks in front of it."""
    return " ".join(_SUBJECT_MARKS.sub("", subject, count=1).split())


def marked_reply(subject: str) -> bool:
    return bool(_REPLY.match(subject))


def marked_forward(subject: str) -> bool:
    return bool(_FORWARD.match(subject))
