"""A message's MIME tree to its body text, its attachments and the messages attached to it."""

import base64
import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from functools import cached_property
from typing import Any

from striprtf.striprtf import rtf_to_text

from ..limits import check_depth
from ..zones import html_to_text
from .conversion import to_rfc822
from .decoding import decode, decode_words, header_text
from .mime import read_mime
from .tnef import SIGNATURE, read_tnef

_CALENDAR_FIELD = re.compile(r"^(?:SUMMARY|LOCATION|DESCRIPTION)(?:;[^:\n]*)?:(.*)", re.M)
_PREFERRED = ("text/plain", "text/html", "text/rtf", "text/calendar")
_ENRICHED_MARKUP = re.compile(r"<(<)|<param>[^<]*+</param>|</?[\w-]{1,60}>", re.I)
# Eudora takes the MIME out of what it stores, and marks the kind of text with a tag.
_EUDORA_TAG = re.compile(r"\s*<x-(html|flowed)>", re.I)


@dataclass
class Attachment:
    name: str
    type: str
    data: bytes

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@dataclass
class Content:
    texts: list[str] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    attached_messages: list[Message] = field(default_factory=list)

    @property
    def body(self) -> str:
        return "\n\n".join(self.texts)


def attached_files(raw: bytes) -> list[Attachment]:
    """A message's attachments, with those of the messages attached to it."""

    def of(message: Message, depth: int) -> list[Attachment]:
        content = read_content(message, depth)
        return content.attachments + [file for inner in content.attached_messages for file in of(inner, depth + 1)]

    return of(read_mime(raw), 0)


def read_content(part: Message, depth: int = 0) -> Content:
    check_depth(depth)
    payload: Any = part.get_payload() if part.is_multipart() else None
    kind = part.get_content_type()
    if payload is None:
        return _leaf(part, kind, depth)
    if kind in ("message/rfc822", "message/global"):
        return Content(attached_messages=[_unwrapped(part, message) for message in payload])
    if kind == "multipart/alternative":
        ranked = sorted(
            payload, key=lambda child: (*_PREFERRED, child.get_content_type()).index(child.get_content_type())
        )
        children = [read_content(child, depth + 1) for child in ranked]
        shown = next((child.texts for child in children if child.body.strip()), [])
    else:
        children = [read_content(child, depth + 1) for child in payload]
        # A winmail.dat often repeats the text of the message that carries it.
        shown = list({"".join(text.split()): text for child in children for text in child.texts}.values())
    return Content(
        shown,
        [attachment for child in children for attachment in child.attachments],
        [message for child in children for message in child.attached_messages],
    )


def _unwrapped(part: Message, attached: Message) -> Message:
    """Some programs encode an attached message, against the standard, and the parser then finds no headers in it."""
    if not attached.keys() and part.get("content-transfer-encoding", "").strip().lower() == "base64":
        encoded: Any = attached.get_payload(decode=True)
        with suppress(ValueError):
            return read_mime(base64.b64decode(encoded + b"=="))
    return attached


def _leaf(part: Message, kind: str, depth: int) -> Content:
    data: Any = part.get_payload(decode=True) or b""
    if data.startswith(SIGNATURE):
        content = read_content(read_mime(to_rfc822(read_tnef(data))), depth + 1)
        if content.body.strip() or content.attachments or content.attached_messages:
            return content
    name = decode_words(header_text(part.get_filename() or ""))
    # A multipart whose boundary never appears is left as one text.
    readable = kind in _PREFERRED or kind.startswith("multipart/") or kind in ("text/enriched", "text/markdown")
    if name or not readable or part.get_content_disposition() == "attachment":
        return Content(attachments=[Attachment(name, header_text(kind), data)])
    text = decode(data, part.get_content_charset()).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if tag := _EUDORA_TAG.match(text):
        text = text[tag.end() :].replace(f"</x-{tag[1]}>", "")
    style = tag[1].lower() if tag else str(part.get_param("format")).lower()
    if kind == "text/html" or style == "html":
        text = html_to_text(text)
    elif kind == "text/rtf":
        text = rtf_to_text(text, errors="replace").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    elif kind == "text/calendar":
        text = "\n".join(_CALENDAR_FIELD.findall(text.replace("\n ", ""))).replace("\\n", "\n").replace("\\", "")
    elif kind == "text/enriched":
        text = _ENRICHED_MARKUP.sub(r"\1", text)
    elif style == "flowed":
        text = _unflow(text, drop_space=str(part.get_param("delsp")).lower() == "yes")
    return Content([text])


def _unflow(text: str, drop_space: bool) -> str:
    """RFC 3676: a line that ends in a space runs on into the next line of the same quote depth."""
    paragraphs: list[tuple[int, list[str]]] = []
    runs_on = False
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if not (runs_on and depth == paragraphs[-1][0] and words != "-- "):
            paragraphs.append((depth, []))
        runs_on = words.endswith(" ") and words != "-- "
        paragraphs[-1][1].append(words[:-1] if runs_on and drop_space else words)
    return "\n".join(">" * depth + " " * bool(depth) + "".join(lines) for depth, lines in paragraphs)
