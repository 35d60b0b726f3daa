"""What the readers of Outlook's three formats share."""

from ..parse.conversion import to_rfc822
from ..parse.mapi import OutlookItem
from .item import NOT_MAIL, Item


def converted(item: OutlookItem, source: str, position: int, folder: str) -> Item:
    if kind := item.other_kind:
        return Item(source, position, folder=folder, problem=NOT_MAIL + kind)
    return Item(source, position, to_rfc822(item), folder)
