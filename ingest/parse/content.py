"""A message's MIME tree to its body text, its attachments and the messages attached to it."""

import hashlib
import re
from dataclasses import dataclass, field
from email.message import Message
from typing import Any

from ..zones import html_to_text
from .decoding import decode, decode_words, header_text

_CALENDAR_FIELD = re.compile(r"^(?:SUMMARY|LOCATION|DESCRIPTION)(?:;[^:\n]*)?:(.*)", re.M)
_PREFERRED = ("text/plain", "text/html", "text/calendar")


@dataclass
class Content:
    texts: list[str] = field(default_factory=list)
    attachments: list[dict[str, Any]] = field(default_factory=list)
    attached_messages: list[Message] = field(default_factory=list)

    @property
    def body(self) -> str:
        return "\n\n".join(self.texts)


def read_content(part: Message) -> Content:
    payload: Any = part.get_payload() if part.is_multipart() else None
    kind = part.get_content_type()
    if payload is None:
        return _leaf(part, kind)
    if kind == "message/rfc822":
        return Content(attached_messages=payload)
    if kind == "multipart/alternative":
        ranked = sorted(
            payload, key=lambda child: (*_PREFERRED, child.get_content_type()).index(child.get_content_type())
        )
        children = [read_content(child) for child in ranked]
        shown = next((child.texts for child in children if child.body.strip()), [])
    else:
        children = [read_content(child) for child in payload]
        shown = [text for child in children for text in child.texts]
    return Content(
        shown,
        [attachment for child in children for attachment in child.attachments],
        [message for child in children for message in child.attached_messages],
    )


def _leaf(part: Message, kind: str) -> Content:
    data: Any = part.get_payload(decode=True) or b""
    name = decode_words(header_text(part.get_filename() or ""))
    # A multipart whose boundary never appears is left as one text.
    readable = kind in _PREFERRED or kind.startswith("multipart/") or kind == "text/enriched"
    if name or not readable or part.get_content_disposition() == "attachment":
        digest = hashlib.sha256(data).hexdigest()
        return Content(attachments=[{"name": name, "type": header_text(kind), "size": len(data), "sha256": digest}])
    text = decode(data, part.get_content_charset()).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if kind == "text/html":
        text = html_to_text(text)
    elif kind == "text/calendar":
        text = "\n".join(_CALENDAR_FIELD.findall(text.replace("\n ", ""))).replace("\\n", "\n").replace("\\", "")
    elif str(part.get_param("format")).lower() == "flowed":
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
