"""Bytes to a MIME tree, within the limits."""

import re
from email import message_from_bytes
from email.errors import MissingHeaderBodySeparatorDefect
from email.message import Message
from email.policy import Compat32
from typing import Any

from .. import limits
from .decoding import decode

_BLANK_LINE = re.compile(rb"\n\r?\n")
_HEADER_NAME = re.compile(rb"([A-Za-z][\w-]*)[ \t]*:")
_LONGEST_MIME_HEADER = 4000


class _Part(Message):
    depth = 0
    root: "_Part | None" = None
    parts = 0

    def attach(self, payload: "_Part") -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        payload.depth, payload.root = self.depth + 1, self if self.root is None else self.root
        payload.root.parts += 1
        limits.check_depth(payload.depth)
        if payload.root.parts > limits.MOST_PARTS:
            raise limits.Refused(f"it has more than the limit of {limits.MOST_PARTS:,} parts")
        super().attach(payload)

    def get_param(self, param: str, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        """Always text. The standard library raises on an RFC 2231 value with odd numbering or an odd charset."""
        try:
            found = super().get_param(param, failobj, header, unquote)
        except (TypeError, ValueError):
            return failobj
        return decode(found[2].encode("latin-1", "surrogateescape"), found[0]) if isinstance(found, tuple) else found


class _Policy(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        """Keep the eight-bit bytes of a file's name. Splitting parameters takes time quadratic in their length."""
        return value[:_LONGEST_MIME_HEADER]


_POLICY = _Policy(message_factory=_Part)


def read_mime(raw: bytes) -> Message:
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip()
    raw = raw if b"\n" in raw else raw.replace(b"\r", b"\n")
    if len(raw) > limits.MOST_LINES and max(raw.count(b"\n"), raw.count(b"\r")) > limits.MOST_LINES:
        raise limits.Refused(f"it has more than the limit of {limits.MOST_LINES:,} lines")
    message = message_from_bytes(raw, policy=_POLICY)
    if any(isinstance(defect, MissingHeaderBodySeparatorDefect) for defect in message.defects):
        message = message_from_bytes(_mend_headers(raw), policy=_POLICY)
    return message


def _mend_headers(raw: bytes) -> bytes:
    """The parser ends the headers at the first odd line: "Subject :", or a fold with no indent."""
    blank = _BLANK_LINE.search(raw)
    lines = raw[: blank.start() if blank else 0].splitlines(keepends=True)
    names = [_HEADER_NAME.match(line) for line in lines]
    last = max((number for number, name in enumerate(names) if name), default=0)
    mended = [
        name[1] + b":" + line[name.end() :] if name else b" " * (0 < number < last) + line
        for number, (line, name) in enumerate(zip(lines, names, strict=True))
    ]
    return b"".join(mended) + raw[sum(map(len, lines)) :]
