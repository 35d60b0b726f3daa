"""Outlook's .msg: one item in an OLE compound file (MS-OXMSG)."""

import io
import re
import struct
from collections.abc import Iterator
from typing import IO, Any

import olefile

from ..limits import check_depth
from ..parse.mapi import OutlookItem, Properties, Type, value
from .eml import folder_of
from .item import Item
from .outlook import converted
from .streams import whole

_FIXED = "__properties_version1.0"
_VARIABLE = re.compile(r"__substg1\.0_([0-9a-f]{4})([0-9a-f]{4})", re.I)
_FIXED_PROPERTY = struct.Struct("<HH4x8s")


def recognises(head: bytes) -> bool:
    return head.startswith(olefile.MAGIC)


def read(stream: IO[bytes], source: str) -> Iterator[Item]:
    data = whole(stream)
    _check_tables(data)
    file: Any = olefile.OleFileIO(io.BytesIO(data))
    # A chain of sectors that loops would be followed for as long as its stream claims to be.
    claimed = sum(entry.size for entry in file.direntries if entry and entry.entry_type != olefile.STGTY_STORAGE)
    if _FIXED not in file.root.kids_dict:
        yield Item(source, 0, problem="it seems to be an Office document, not an Outlook message")
    elif claimed > 2 * len(data):
        raise ValueError("its streams claim to be larger than the file")
    else:
        yield converted(_item(file, file.root, 0), source, 0, folder_of(source))


def _check_tables(data: bytes) -> None:
    """olefile reads as many sectors of its tables as the header states."""
    shift, fat, mini_fat, difat = struct.unpack_from("<30xH12xI16xI4xI", data)
    if shift not in (9, 12) or max(fat, mini_fat, difat) << shift > len(data):
        raise ValueError("its header is damaged")


def _item(file: Any, storage: Any, depth: int) -> OutlookItem:
    check_depth(depth)

    def rows(prefix: str) -> list[Properties]:
        return [_properties(file, kid, 8, depth) for kid in storage.kids if kid.name.startswith(prefix)]

    return OutlookItem(_properties(file, storage, 24 if depth else 32, depth), rows("__recip_"), rows("__attach_"))


def _properties(file: Any, storage: Any, header_size: int, depth: int) -> Properties:
    properties: Properties = {}
    for kid in storage.kids:
        if kid.name == _FIXED:
            table = _bytes(file, kid)[header_size:]
            rows = _FIXED_PROPERTY.iter_unpack(table[: len(table) - len(table) % _FIXED_PROPERTY.size])
            properties |= {tag: value(kind, data) for kind, tag, data in rows if kind in (Type.INTEGER, Type.TIME)}
        elif name := _VARIABLE.fullmatch(kid.name):
            tag, kind = int(name[1], 16), int(name[2], 16)
            if kind != Type.OBJECT:
                properties[tag] = value(kind, _bytes(file, kid))
            elif _FIXED in kid.kids_dict:
                properties[tag] = _item(file, kid, depth + 1)
            elif streams := [part for part in kid.kids if part.entry_type == olefile.STGTY_STREAM]:
                # A picture or a document pasted into the text: its largest stream is its content.
                properties[tag] = _bytes(file, max(streams, key=lambda part: part.size))
    return properties


def _bytes(file: Any, entry: Any) -> bytes:
    """`openstream` searches by name, which takes time quadratic in the number of recipients."""
    return file._open(entry.isectStart, entry.size).read()
