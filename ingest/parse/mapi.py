"""Outlook's items, as PST, MSG and TNEF all hold them: numbered properties, recipients and attachments."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import Any

from .decoding import decode


class Tag(IntEnum):
    CLASS = 0x001A
    SUBJECT = 0x0037
    SENT = 0x0039
    AUTHOR_NAME = 0x0042
    AUTHOR_ADDRESS = 0x0065
    HEADERS = 0x007D
    RECIPIENT_FIELD = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    SHOWN_BCC = 0x0E02
    SHOWN_CC = 0x0E03
    SHOWN_TO = 0x0E04
    DELIVERED = 0x0E06
    TEXT = 0x1000
    RTF = 0x1009
    HTML = 0x1013
    MESSAGE_ID = 0x1035
    REFERENCES = 0x1039
    IN_REPLY_TO = 0x1042
    NAME = 0x3001
    ADDRESS = 0x3003
    DATA = 0x3701
    SHORT_FILENAME = 0x3704
    ATTACHED_AS = 0x3705
    FILENAME = 0x3707
    MIME_TYPE = 0x370E
    CONTENT_ID = 0x3712
    SMTP = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    LOCALE = 0x3FF1
    CODE_PAGE = 0x3FFD
    SENDER_SMTP = 0x5D01
    AUTHOR_SMTP = 0x5D02


class Type(IntEnum):
    INTEGER = 0x0003
    OBJECT = 0x000D
    ANSI = 0x001E
    UNICODE = 0x001F
    TIME = 0x0040
    BINARY = 0x0102


Properties = dict[int, Any]

_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)
_LATEST_TICK = 2 * 10**18
_NOT_MAIL = {
    "Contact|AbchPerson": "a contact", "DistList": "a contact group", "Appointment|OLE": "a calendar item",
    "Task": "a task", "StickyNote": "a note", "Activity": "a journal entry", "Post": "a post in a folder",
    "Document": "a document", r"Configuration|Microsoft\.ScheduleData|Microsoft\.SniffData": "Outlook's own settings",
}  # fmt: skip
_CHARSETS = {
    20127: "us-ascii", 20866: "koi8-r", 21866: "koi8-u", 51932: "euc-jp", 51949: "euc-kr", 54936: "gb18030",
    10000: "mac-roman", 20932: "euc-jp", 38598: "iso-8859-8", 51936: "gb2312", 52936: "hz", 65000: "utf-7",
    65001: "utf-8", **dict.fromkeys((50220, 50221, 50222), "iso-2022-jp"),
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
}  # fmt: skip
# An old item states only its language, or the code page that it was sent in, but is stored in that of Windows.
_WINDOWS_PAGES = {
    874: (0x1E,), 932: (0x11, 20932, 50220, 50221, 50222, 51932), 936: (0x804, 0x1004, 51936, 52936, 54936),
    949: (0x12, 51949), 950: (0x404, 0xC04, 0x1404), 1250: (0x05, 0x0E, 0x15, 0x18, 0x1B, 0x1C, 0x24, 0x41A, 28592),
    1251: (0x02, 0x19, 0x22, 0x23, 0x2F, 0xC1A, 20866, 21866, 28595), 1252: (0x07, 20127, 28591, 65000, 65001),
    1253: (0x08, 28597), 1254: (0x1F, 28599), 1255: (0x0D, 28598, 38598), 1256: (0x01, 0x20, 0x29, 28596),
    1257: (0x25, 0x26, 0x27, 28594, 28603), 1258: (0x2A,),
}  # fmt: skip
_WINDOWS_PAGE = {clue: page for page, clues in _WINDOWS_PAGES.items() for clue in clues}


@dataclass
class OutlookItem:
    properties: Properties = field(default_factory=dict)
    recipients: list[Properties] = field(default_factory=list)
    attachments: list[Properties] = field(default_factory=list)
    """The DATA of each is bytes, or an attached OutlookItem."""

    @property
    def other_kind(self) -> str | None:
        """What it is, if it is not mail. Forms that an organisation made for itself count as mail."""
        stated = self.text(Tag.CLASS)
        return next((kind for names, kind in _NOT_MAIL.items() if re.match(rf"IPM\.({names})\b", stated, re.I)), None)

    def text(self, *tags: int, of: Properties | None = None) -> str:
        """The first of these properties that has a value, in the item itself or `of` a recipient or an attachment."""
        for found in map((self.properties if of is None else of).get, tags):
            if isinstance(found, bytes):
                found = decode(found, charset(self._code_page()))
            if isinstance(found, str) and (found := found.replace("\0", "")):
                return found
        return ""

    def number(self, tag: int) -> int:
        return found if isinstance(found := self.properties.get(tag), int) else 0

    def _code_page(self) -> int:
        locale, internet = self.number(Tag.LOCALE), self.number(Tag.INTERNET_CODE_PAGE)
        by_language = _WINDOWS_PAGE.get(locale) or _WINDOWS_PAGE.get(locale & 0x3FF)
        return self.number(Tag.CODE_PAGE) or by_language or _WINDOWS_PAGE.get(internet, internet)


def charset(code_page: int) -> str:
    return _CHARSETS.get(code_page, f"cp{code_page or 1252}")


def value(kind: int, data: bytes) -> Any:
    """A property's value. ANSI text stays bytes, since its code page is another property."""
    if kind == Type.UNICODE:
        return data.decode("utf-16-le", errors="replace")
    if kind == Type.INTEGER:
        return int.from_bytes(data[:4], "little")
    if kind == Type.TIME:
        return _EPOCH + timedelta(seconds=min(int.from_bytes(data[:8], "little"), _LATEST_TICK) // 10**7)
    return data
