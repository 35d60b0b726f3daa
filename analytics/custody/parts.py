"""Everything in a message that can hold words, decoded: also what no mail program would show."""

import contextlib
import hashlib
import html
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import Message
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from ...ingest.limits import Refused
from ...ingest.parse.content import read_content
from ...ingest.parse.conversion import to_rfc822
from ...ingest.parse.decoding import decode, decode_words, header_text
from ...ingest.parse.mime import read_mime
from ...ingest.parse.tnef import SIGNATURE, read_tnef
from ...ingest.readers import eml, mbox
from ...ingest.zones import html_to_text
from .files import TAG, Contents, is_packed

FILE_NAME = "file name"
# A message's parts are walked several times.
_contents = lru_cache(maxsize=8)(Contents)


@dataclass
class Leaf:
    """A part with no parts of its own."""

    part: Message
    name: str
    data: bytes

    @property
    def kind(self) -> str:
        return self.part.get_content_type()

    @property
    def is_text(self) -> bool:
        return self.kind.startswith(("text/", "multipart/")) and not (self.name and is_packed(self.data))

    @property
    def is_file(self) -> bool:
        return bool(self.name) or not self.is_text or self.part.get_content_disposition() == "attachment"

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def source(self) -> str:
        return decode(self.data, self.part.get_content_charset()).replace("\r\n", "\n").replace("\r", "\n")

    @property
    def shown(self) -> str:
        return html_to_text(self.source) if self.kind == "text/html" else self.source

    @property
    def contents(self) -> Contents:
        return _contents(self.data)

    @property
    def words(self) -> str:
        return self.shown if self.is_text else "\n".join(self.contents.texts)

    @property
    def unseen(self) -> list[str]:
        """Markup's hidden words and links."""
        if self.kind != "text/html":
            return []
        return [html.unescape(TAG.sub("", source := self.source)), unquote(html.unescape(source))]


def leaves(part: Message) -> Iterator[Leaf | Message]:
    """The message's own leaves, and the messages attached to it."""
    payload: Any = part.get_payload() if part.is_multipart() else None
    if payload is None:
        data: Any = part.get_payload(decode=True) or b""
        leaf, head = Leaf(part, header_words(part.get_filename() or ""), data), data[: 1 << 15]
        yield read_mime(data) if leaf.is_file and (eml.recognises(head) or mbox.recognises(head)) else leaf
        if data.startswith(SIGNATURE):
            yield from leaves(read_mime(to_rfc822(read_tnef(data))))
    elif part.get_content_maintype() == "message":
        yield from read_content(part).attached_messages or payload
    else:
        for child in payload:
            yield from leaves(child)


def all_leaves(message: Message) -> Iterator[Leaf]:
    """With those of attached messages, as far as these are within the limits."""
    with contextlib.suppress(Refused, RecursionError):
        for leaf in leaves(message):
            yield from (leaf,) if isinstance(leaf, Leaf) else all_leaves(leaf)


def headers(message: Message) -> Iterator[tuple[str, str]]:
    """Those of every part, and the text between parts."""
    yield "", header_text(message.get_unixfrom() or "")
    for part in message.walk():
        yield from ((name.lower(), header_words(value)) for name, value in part.raw_items())
        yield from (("", header_text(text)) for text in (part.preamble, part.epilogue) if text)
        if name := part.get_filename():
            yield FILE_NAME, header_words(name)


def header_words(value: str) -> str:
    return decode_words(header_text(str(value)))
