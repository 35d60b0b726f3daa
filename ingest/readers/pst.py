"""Outlook's PST and OST data files. An item's source continues with its folders, and its position is its number."""

import io
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypff

from ..limits import cause, check_depth, check_size
from ..parse.mapi import OutlookItem, Properties, Tag, Type, value
from .heap import heap_properties
from .item import NOT_MAIL, Item
from .outlook import converted
from .streams import random_access

_HAS_ATTACHMENTS = 0x10
_PARTLY_READ = "its text or its own attachments could not be read; save it from Outlook as a .msg file and load that"


def recognises(head: bytes) -> bool:
    return head.startswith(b"!BDN")


def read(stream: io.BufferedReader, source: str) -> Iterator[Item]:
    with random_access(stream) as data, closing(pypff.open_file_object(data)) as file:
        items = read_folder(file.root_folder, source, "", set())
        yield next(items, Item(source, 0, problem=f"{NOT_MAIL}an Outlook data file with nothing in it"))
        yield from items


def read_folder(folder: Any, source: str, name: str, above: set[int]) -> Iterator[Item]:
    """Damage to one item or one folder leaves the others readable."""
    check_depth(len(above))
    if folder.identifier in above:
        raise ValueError("a folder holds itself")
    for index in range(folder.number_of_sub_messages):
        position = index
        try:
            message = folder.get_sub_message(index)
            position = message.identifier
            item = _item(message)
            yield converted(item, source, position, name)
            if any(map(_partly_read, item.attachments)):
                yield Item(f"{source}/attached message", position, folder=name, problem=_PARTLY_READ)
        except Exception as error:
            yield Item(source, position, folder=name, problem=cause(error, "cannot be read"))
    for index in range(folder.number_of_sub_folders):
        title = f"folder {index}"
        try:
            child = folder.get_sub_folder(index)
            title = OutlookItem(_properties(child)).text(Tag.NAME).replace("/", "_") or title
            yield from read_folder(child, f"{source}/{title}", title, above | {folder.identifier})
        except Exception as error:
            yield Item(f"{source}/{title}", 0, problem=cause(error, "the folder cannot be read"))


def _item(message: Any) -> OutlookItem:
    item = OutlookItem(_properties(message))
    if item.other_kind or not hasattr(message, "recipients"):
        return item
    if (recipients := message.recipients) is not None:
        item.recipients = [_row(row) for row in recipients.record_sets]
    size = 0
    for attachment in message.attachments:
        properties = _properties(attachment)
        if any(entry.value_type == Type.OBJECT for entry in attachment.get_record_set(0).entries):
            data = attachment.read_buffer(attachment.size)
            attached = heap_properties(data)
            properties[Tag.DATA] = OutlookItem(attached) if attached else data
        size += sum(len(data) for data in properties.values() if isinstance(data, bytes))
        check_size(size)
        item.attachments.append(properties)
    return item


def _partly_read(attachment: Properties) -> bool:
    attached = attachment.get(Tag.DATA)
    return isinstance(attached, OutlookItem) and (
        attached.properties.keys().isdisjoint({Tag.TEXT, Tag.HTML, Tag.RTF})
        or bool(attached.number(Tag.FLAGS) & _HAS_ATTACHMENTS)
    )


def _properties(item: Any) -> Properties:
    return _row(item.get_record_set(0))


def _row(row: Any) -> Properties:
    return {entry.entry_type: value(entry.value_type, data) for entry in row.entries if (data := entry.data)}
