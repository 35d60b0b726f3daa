"""Outlook's PST and OST data files. An item's source continues with its folders, and its position is its number."""

import io
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import pypff

from ..limits import Refused, cause, check_depth, check_parts, check_size
from ..parse.mapi import OutlookItem, Properties, Tag, Type, value
from .item import NOT_MAIL, Item
from .outlook import converted
from .pst_attached import Node, Nodes, View
from .streams import random_access

_ATTACHED_MESSAGE = 5
_ORPHANS = "Lost and found"


def recognises(head: bytes) -> bool:
    return head.startswith(b"!BDN")


def read(stream: io.BufferedReader, source: str) -> Iterator[Item]:
    with random_access(stream) as data, closing(pypff.open_file_object(View(data, {}))) as file:
        items = _everything(file, Nodes(data), source)
        yield next(items, Item(source, 0, problem=f"{NOT_MAIL}an Outlook data file with nothing in it"))
        yield from items


def _everything(file: Any, nodes: Nodes, source: str) -> Iterator[Item]:
    """With the messages whose folder is gone."""
    yield from _folder(file.root_folder, nodes, source, "", set())
    for index in range(file.number_of_orphan_items):
        yield from _message(partial(file.get_orphan_item, index), nodes, f"{source}/{_ORPHANS}", index, _ORPHANS)


def _folder(folder: Any, nodes: Nodes, source: str, name: str, above: set[int]) -> Iterator[Item]:
    """Damage to one item or one folder leaves the others readable."""
    check_depth(len(above))
    if folder.identifier in above:
        raise ValueError("a folder holds itself")
    for index in range(folder.number_of_sub_messages):
        yield from _message(partial(folder.get_sub_message, index), nodes, source, index, name)
    for index in range(folder.number_of_sub_folders):
        yield from _subfolder(partial(folder.get_sub_folder, index), nodes, source, index, above | {folder.identifier})


def _subfolder(get: Callable[[], Any], nodes: Nodes, source: str, index: int, above: set[int]) -> Iterator[Item]:
    title = f"folder {index}"
    try:
        title = OutlookItem(_properties(folder := get())).text(Tag.NAME).replace("/", "_") or title
        yield from _folder(folder, nodes, f"{source}/{title}", title, above)
    except Exception as error:
        yield Item(f"{source}/{title}", 0, problem=cause(error, "the folder cannot be read"))


def _message(get: Callable[[], Any], nodes: Nodes, source: str, position: int, folder: str) -> Iterator[Item]:
    try:
        message, reading = get(), _Reading(nodes)
        if isinstance(message, pypff.folder):
            yield from _subfolder(get, nodes, source, position, set())
            return
        position = message.identifier
        yield converted(reading.item(message, None, 0), source, position, folder)
        if reading.fault:
            yield Item(f"{source}/attachment", position, folder=folder, problem=reading.fault)
    except Exception as error:
        yield Item(source, position, folder=folder, problem=cause(error, "cannot be read"))


class _Reading:
    """Of one message, with all that is attached to it."""

    def __init__(self, nodes: Nodes) -> None:
        self.fault: str | None = None
        self._nodes, self._size, self._parts = nodes, 0, 0

    def item(self, message: Any, node: Node | None, depth: int) -> OutlookItem:
        """An attached message has a `node`. That of any other is looked up only if need be."""
        check_depth(depth)
        item = OutlookItem(self._counted(_properties(message)))
        if item.other_kind or not hasattr(message, "recipients"):
            return item
        if (recipients := message.recipients) is not None:
            item.recipients = [_row(row) for row in recipients.record_sets]
        for index in range(message.number_of_attachments):
            self._parts += 1
            check_parts(self._parts)
            try:
                item.attachments.append(self._counted(self._attachment(message, node, index, depth)))
            except Refused:
                raise
            except Exception as error:
                self.fault = cause(error, "its message was loaded, but it cannot be read")
        return item

    def _attachment(self, carrier: Any, above: Node | None, index: int, depth: int) -> Properties:
        properties = _properties(attachment := carrier.get_attachment(index))
        if properties.get(Tag.ATTACHED_AS) == _ATTACHED_MESSAGE:
            id = int.from_bytes(properties[Tag.DATA][:4], "little")
            above = above or self._nodes.top(carrier.identifier)
            node = self._nodes.child(self._nodes.child(above, attachment.identifier), id)
            with self._nodes.message(node) as message:
                properties[Tag.DATA] = self.item(message, node, depth + 1)
        elif any(entry.value_type == Type.OBJECT for entry in attachment.get_record_set(0).entries):
            check_size(attachment.size)
            properties[Tag.DATA] = attachment.read_buffer(attachment.size)
        return properties

    def _counted(self, properties: Properties) -> Properties:
        self._size += sum(len(data) for data in properties.values() if isinstance(data, bytes | str))
        check_size(self._size)
        return properties


def _properties(item: Any) -> Properties:
    return _row(item.get_record_set(0))


def _row(row: Any) -> Properties:
    return {entry.entry_type: value(entry.value_type, data) for entry in row.entries if (data := entry.data)}
