"""An Outlook item to RFC 822.

The result is kept as the original, so the same item must give the same bytes on every load and in every version of
Python. That rules out the standard library's generator, whose boundaries are random and whose folding changes.
"""

import base64
import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from email.utils import format_datetime, quote
from urllib.parse import quote as percent_encoded

import compressed_rtf

from ..limits import check_size
from .mapi import OutlookItem, Properties, Tag, charset

_HEADER = re.compile(r"^([!-9;-~]+):.*(?:\n[ \t].*)*", re.M)
_FIELDS = {"To": (1, Tag.SHOWN_TO), "Cc": (2, Tag.SHOWN_CC), "Bcc": (3, Tag.SHOWN_BCC)}
# The flags that a recipient's field gains when a message is sent again.
_RESENT = (0, 0x10000000, 0x80000000, 0x90000000)
_MIME_TYPE = re.compile(r"(?!multipart/)[\w.+-]+/[\w.+-]+", re.A | re.I)
_REPORT = re.compile(r"message/(?:global-)?(?:delivery-status|disposition-notification|feedback-report)", re.A | re.I)
# In a PST, two control characters before the subject give the length of its "RE: ".
_SUBJECT_MARK = re.compile(r"\A\x01.", re.S)


def to_rfc822(item: OutlookItem) -> bytes:
    """The headers that it arrived with, any that those lack from its properties, its bodies and its attachments."""
    arrived = re.sub(r"\r\n?", "\n", item.text(Tag.HEADERS)).strip().partition("\n\n")[0]
    kept = [line for line in _HEADER.finditer(arrived) if not line[1].lower().startswith(("content-", "mime-"))]
    names = {line[1].lower() for line in kept}
    added = [f"{name}: {text}" for name, text in _headers(item) if text and name.lower() not in names]
    raw = "\n".join([*(line[0] for line in kept), *added, "MIME-Version: 1.0\n"]).encode(errors="replace")
    raw += _content(item)
    check_size(len(raw))
    return raw


def _headers(item: OutlookItem) -> Iterator[tuple[str, str]]:
    author = _party(item.text(Tag.AUTHOR_NAME), item.text(Tag.AUTHOR_SMTP), item.text(Tag.AUTHOR_ADDRESS))
    sender = _party(item.text(Tag.SENDER_NAME), item.text(Tag.SENDER_SMTP), item.text(Tag.SENDER_ADDRESS))
    delegated = bool(author) and item.text(Tag.AUTHOR_NAME) != item.text(Tag.SENDER_NAME)
    yield "From", sender if "@" in sender and not delegated else author or sender
    yield "Sender", sender if delegated else ""
    for field, (number, shown) in _FIELDS.items():
        parties = [
            _party(*(item.text(tag, of=recipient) for tag in (Tag.NAME, Tag.SMTP, Tag.ADDRESS)))
            for recipient in item.recipients
            if recipient.get(Tag.RECIPIENT_FIELD, 1) in [number | flags for flags in _RESENT]
        ] or [_party(name, "", "") for name in item.text(shown).split(";")]
        yield field, ",\n ".join(filter(None, parties))
    yield "Subject", _line(_SUBJECT_MARK.sub("", item.text(Tag.SUBJECT)))
    yield "Date", _time(item, Tag.SENT)
    yield "Received", (delivered := _time(item, Tag.DELIVERED)) and f"by Outlook; {delivered}"
    yield "Message-ID", _line(item.text(Tag.MESSAGE_ID))
    yield "In-Reply-To", _line(item.text(Tag.IN_REPLY_TO))
    yield "References", _line(item.text(Tag.REFERENCES))


def _party(name: str, smtp: str, native: str) -> str:
    name, address = _line(name), _line(smtp or native)
    return " ".join(filter(None, [name and f'"{quote(name)}"', address and f"<{address}>"]))


def _time(item: OutlookItem, tag: Tag) -> str:
    return format_datetime(time) if isinstance(time := item.properties.get(tag), datetime) else ""


def _line(text: str) -> str:
    return " ".join(text.split())


def _content(item: OutlookItem) -> bytes:
    # Outlook keeps the whole of a signed message's MIME as its one attachment.
    if len(item.attachments) == 1 and item.text(Tag.MIME_TYPE, of=item.attachments[0]) == "multipart/signed":
        signed = item.attachments[0].get(Tag.DATA)
        if isinstance(signed, bytes) and _HEADER.match(signed[:100].decode("latin-1")):
            return signed
    body = multipart("alternative", list(_bodies(item)) or [_text("plain", "")])
    return multipart("mixed", [body, *(_attachment(item, attachment) for attachment in item.attachments)])


def _bodies(item: OutlookItem) -> Iterator[bytes]:
    text, html, rtf = item.text(Tag.TEXT), item.properties.get(Tag.HTML), item.properties.get(Tag.RTF)
    if text.strip():
        yield _text("plain", text)
    if html and isinstance(html, bytes):
        yield _encoded(f"text/html; charset={charset(item.number(Tag.INTERNET_CODE_PAGE))}", html)
    elif html:
        yield _text("html", item.text(Tag.HTML))
    elif isinstance(rtf, bytes) and rtf and not text.strip():
        try:
            body = _encoded("text/rtf", compressed_rtf.decompress(rtf))
        except Exception:  # The library raises nothing narrower for a wrong checksum.
            body = _encoded("application/octet-stream; name=damaged-body.rtf", rtf)
        yield body


def _attachment(item: OutlookItem, attachment: Properties) -> bytes:
    data = attachment.get(Tag.DATA)
    if isinstance(data, OutlookItem):
        return b"Content-Type: message/rfc822\n\n" + to_rfc822(data)
    data = data if isinstance(data, bytes) else b""
    name = item.text(Tag.FILENAME, Tag.SHORT_FILENAME, Tag.NAME, of=attachment)
    return file_part(name, data, item.text(Tag.MIME_TYPE, of=attachment), item.text(Tag.CONTENT_ID, of=attachment))


def file_part(name: str, data: bytes, stated: str = "", content_id: str = "") -> bytes:
    headers = f"Content-Disposition: attachment; filename*=utf-8''{percent_encoded(name, safe='')}\n"
    if content_id := _line(content_id):
        headers += f"Content-ID: <{content_id}>\n"
    if stated.lower().startswith("message/"):
        kind = stated.lower() if _REPORT.fullmatch(stated) else "message/rfc822"
        return f"{headers}Content-Type: {kind}\n\n".encode() + data
    return headers.encode() + _encoded(stated if _MIME_TYPE.fullmatch(stated) else "application/octet-stream", data)


def _text(subtype: str, text: str) -> bytes:
    headers = f"Content-Type: text/{subtype}; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n"
    return (headers + text.replace("\r\n", "\n")).encode(errors="replace")


def _encoded(kind: str, data: bytes) -> bytes:
    return f"Content-Type: {kind}\nContent-Transfer-Encoding: base64\n\n".encode() + base64.encodebytes(data)


def multipart(subtype: str, parts: list[bytes]) -> bytes:
    if len(parts) == 1:
        return parts[0]
    boundary = hashlib.sha256(b"".join(parts)).hexdigest()[:32]
    opening = f"Content-Type: multipart/{subtype}; boundary={boundary}\n".encode()
    return f"\n--{boundary}\n".encode().join([opening, *parts]) + f"\n--{boundary}--\n".encode()
