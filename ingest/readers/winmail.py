"""A winmail.dat that was saved apart from the message that carried it."""

from collections.abc import Iterator
from typing import IO

from ..parse.conversion import to_rfc822
from ..parse.tnef import SIGNATURE, read_tnef
from .eml import folder_of
from .item import Item
from .streams import whole


def recognises(head: bytes) -> bool:
    return head.startswith(SIGNATURE)


def read(stream: IO[bytes], source: str) -> Iterator[Item]:
    item = read_tnef(whole(stream))
    if not item.properties and not item.attachments:
        raise ValueError("the winmail.dat is damaged")
    # It came by mail, whatever its class: an invitation calls itself an appointment.
    yield Item(source, 0, to_rfc822(item), folder_of(source))
