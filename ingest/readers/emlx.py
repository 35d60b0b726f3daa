"""Apple Mail's .emlx: a line with the message's length, the message, and a property list."""

import base64
import io
import re
from collections.abc import Iterator
from email import message_from_bytes
from email.message import Message
from pathlib import Path
from typing import Any

from ..limits import check_depth, check_size
from . import eml
from .detached import encoded_size, is_plain_file, not_beside
from .item import Item
from .streams import on_disk, whole

_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n")
_BUNDLE = re.compile(r"([^/]+)\.(?:imap)?mbox(?=/)")
_STUB = "X-Apple-Content-Length"


def recognises(head: bytes) -> bool:
    length = _LENGTH.match(head)
    return bool(length and eml.recognises(head[length.end() :]))


def read(stream: io.BufferedReader, source: str) -> Iterator[Item]:
    length, data = int(stream.readline()), whole(stream)
    # The length is wrong once anything has changed the file's line ends.
    true_length = len(data) == length or data.startswith(b"<?xml", length)
    raw = data[:length] if true_length else data.rpartition(b"<?xml")[0] or data
    folder, partial = [eml.folder_of(source), *_BUNDLE.findall(source)][-1], _STUB.encode() in raw
    if partial and on_disk(stream):
        raw = _with_attachments(raw, Path(source))
    yield Item(source, 0, raw, folder)
    if partial and any(_stubs(message_from_bytes(raw), ())):
        yield not_beside(source, 0, folder)


def _with_attachments(raw: bytes, path: Path) -> bytes:
    """A .partial.emlx has stubs for its attachments, which lie under the message's number and that of their part."""
    message, size, name = message_from_bytes(raw), len(raw), path.name.partition(".")[0]
    for number, stub in _stubs(message, ()):
        decoded = min((path.parent.parent / "Attachments" / name / number).glob("[!.]*"), default=None)
        file = decoded or path.with_name(f"{name}.{number}.emlxpart")
        if not is_plain_file(file):
            continue
        size += encoded_size(file)
        check_size(size)
        del stub[_STUB]
        if decoded:
            del stub["Content-Transfer-Encoding"]
            stub["Content-Transfer-Encoding"] = "base64"
        data = base64.encodebytes(file.read_bytes()) if decoded else file.read_bytes()
        stub.set_payload(data.decode("ascii", "surrogateescape"))
    return raw if size == len(raw) else message.as_bytes(policy=message.policy.clone(max_line_length=0))


def _stubs(part: Message, place: tuple[int, ...]) -> Iterator[tuple[str, Message]]:
    check_depth(len(place))
    if part.is_multipart():
        children: Any = part.get_payload()
        for number, child in enumerate(children, 1):
            attached = part.get_content_maintype() == "message" and child.is_multipart()
            yield from _stubs(child, place if attached else (*place, number))
    elif _STUB in part:
        yield ".".join(map(str, place or (1,))), part
