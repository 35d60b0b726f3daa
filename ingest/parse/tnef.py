"""winmail.dat (MS-OXTNEF) to an Outlook item.

tnefparse trusts the counts in a file, so a damaged one keeps it busy for hours. Here every step uses up input.
"""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from ..limits import check_depth
from .mapi import OutlookItem, Tag, Type, value

SIGNATURE = b"\x78\x9f\x3e\x22"

_FROM, _SENT, _NEW_ATTACHMENT, _PROPERTIES, _RECIPIENTS, _ATTACHMENT = 0x8000, 0x8005, 0x9002, 0x9003, 0x9004, 0x9005
_CODE_PAGE = 0x9007
_OF_MESSAGE = {0x8004: Tag.SUBJECT, 0x8008: Tag.CLASS, 0x800C: Tag.TEXT}
_OF_ATTACHMENT = {0x800F: Tag.DATA, 0x8010: Tag.SHORT_FILENAME}
_WIDTHS = {
    **dict.fromkeys((0x1, 0x2, 0x3, 0x4, 0xA, 0xB), 4),
    **dict.fromkeys((0x5, 0x6, 0x7, 0x14, 0x40), 8),
    0x48: 16,
}
_MANY, _NAMED, _GUID_SIZE = 0x1000, 0x8000, 16


def read_tnef(data: bytes, depth: int = 0) -> OutlookItem:
    """As much as comes before any damage."""
    check_depth(depth)
    item, stream = OutlookItem(), io.BytesIO(data[6:])
    while len(header := stream.read(9)) == 9:
        _level, name, _type, size = struct.unpack("<BHHI", header)
        with suppress(struct.error, ValueError):
            _add(item, name, stream.read(size), depth)
        stream.read(2)  # The checksum.
    return item


def _add(item: OutlookItem, name: int, data: bytes, depth: int) -> None:
    stream = io.BytesIO(data)
    if name in _OF_MESSAGE:
        item.properties.setdefault(_OF_MESSAGE[name], data)
    elif name == _CODE_PAGE:
        item.properties[Tag.CODE_PAGE] = _number(stream)
    elif name == _SENT:
        item.properties.setdefault(Tag.SENT, datetime(*struct.unpack_from("<6H", data), tzinfo=UTC))
    elif name == _FROM:
        sender, _, address = data[8:].partition(b"\0")
        item.properties |= {Tag.SENDER_NAME: sender, Tag.SENDER_ADDRESS: address.partition(b":")[2]}
    elif name == _PROPERTIES:
        item.properties.update(_properties(stream, depth))
    elif name == _RECIPIENTS:
        item.recipients.extend(dict(_properties(stream, depth)) for _ in range(_number(stream)))
    elif name == _NEW_ATTACHMENT:
        item.attachments.append({})
    elif item.attachments and name in _OF_ATTACHMENT:
        item.attachments[-1][_OF_ATTACHMENT[name]] = data
    elif item.attachments and name == _ATTACHMENT:
        item.attachments[-1].update(_properties(stream, depth))


def _properties(stream: io.BytesIO, depth: int) -> Iterator[tuple[int, object]]:
    for _ in range(_number(stream)):
        kind, tag = struct.unpack("<HH", stream.read(4))
        if tag >= _NAMED:
            stream.read(_GUID_SIZE)
            _padded(stream, _number(stream) if _number(stream) else 4)
        width = _WIDTHS.get(kind & ~_MANY)
        for _ in range(_number(stream) if kind & _MANY or not width else 1):
            data = _padded(stream, width or _number(stream))
            if kind == Type.OBJECT:
                data = data[_GUID_SIZE:]
            attached = kind == Type.OBJECT and data.startswith(SIGNATURE)
            yield tag, read_tnef(data, depth + 1) if attached else value(kind, data)


def _number(stream: io.BytesIO) -> int:
    return struct.unpack("<I", stream.read(4))[0]


def _padded(stream: io.BytesIO, size: int) -> bytes:
    return struct.unpack(f"{size}s", stream.read(size + -size % 4)[:size])[0]
