"""Bytes to a MIME tree, within the limits."""

import re
from email import message_from_bytes
from email.errors import MissingHeaderBodySeparatorDefect
from email.message import Message
from email.policy import Compat32
from functools import lru_cache
from typing import Any

from .. import limits
from .decoding import decode, without_comments

_BLANK_LINE = re.compile(rb"\n\r?\n")
_HEADER_NAME = re.compile(rb"([A-Za-z][\w-]*)[ \t]*:")
_LONGEST_MIME_HEADER = 4000
_STRUCTURED = ("content-type", "content-transfer-encoding")
_FIELD = re.compile(r"([!-9;-~]++):[ \t]*+([^\r\n]*+(?:\r?\n[ \t][^\r\n]*+)*+)\r?\n")
_TIDY_HEAD = re.compile(rf"(?:(?P<envelope>From [^\r\n]*+)\r?\n)?(?P<fields>(?:{_FIELD.pattern})++)\r?\n")


class _Part(Message):
    depth = 0
    root: _Part | None = None
    parts = 0

    def attach(self, payload: _Part) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        payload.depth, payload.root = self.depth + 1, self if self.root is None else self.root
        payload.root.parts += 1
        limits.check_depth(payload.depth)
        limits.check_parts(payload.root.parts)
        super().attach(payload)

    def get_param(self, param: str, failobj: Any = None, header: str = "content-type", unquote: bool = True) -> Any:
        value = self.get(header)
        found = None if value is None else _parameter(value, param, unquote)
        return failobj if found is None else found


class _Policy(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        """Keep the eight-bit bytes of a file's name. Splitting parameters takes time quadratic in their length."""
        value = value[:_LONGEST_MIME_HEADER]
        # The standard library takes a comment or a space at the end for part of the type or the encoding.
        return without_comments(value).strip() if name.lower() in _STRUCTURED else value


_POLICY = _Policy(message_factory=_Part)


@lru_cache(maxsize=1024)
def _parameter(header: str, name: str, unquote: bool) -> str | None:
    """Always text. The standard library raises on an RFC 2231 value with odd numbering or an odd charset."""
    holder = Message(_POLICY)
    holder.set_raw("content-type", header)
    try:
        found = holder.get_param(name, unquote=unquote)
    except TypeError, ValueError:
        return None
    return decode(found[2].encode("latin-1", "surrogateescape"), found[0]) if isinstance(found, tuple) else found


def read_mime(raw: bytes) -> Message:
    raw = raw.removeprefix(b"\xef\xbb\xbf").lstrip()
    raw = raw if b"\n" in raw else raw.replace(b"\r", b"\n")
    if len(raw) > limits.MOST_LINES and max(raw.count(b"\n"), raw.count(b"\r")) > limits.MOST_LINES:
        raise limits.Refused(f"it has more than the limit of {limits.MOST_LINES:,} lines")
    if (message := _single_part(raw)) is not None:
        return message
    message = message_from_bytes(raw, policy=_POLICY)
    if any(isinstance(defect, MissingHeaderBodySeparatorDefect) for defect in message.defects):
        message = message_from_bytes(_mend_headers(raw), policy=_POLICY)
    return message


def _single_part(raw: bytes) -> Message | None:
    """What the standard parser makes of a tidy message with no parts, without its walk through each line."""
    text = raw.decode("ascii", "surrogateescape")
    if not (head := _TIDY_HEAD.match(text)):
        return None
    message = _Part(_POLICY)
    message.set_unixfrom(head["envelope"])
    for name, value in _FIELD.findall(head["fields"]):
        message.set_raw(name, value)
    message.set_payload(text[head.end() :])
    return None if message.get_content_maintype() in ("multipart", "message") else message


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
