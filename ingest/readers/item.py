from typing import NamedTuple


class Item(NamedTuple):
    """One thing found in a source: a message's bytes, or the reason why it is not a message."""

    source: str
    position: int
    raw: bytes = b""
    folder: str = ""
    problem: str | None = None
