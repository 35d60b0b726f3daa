from typing import NamedTuple

NOT_MAIL = "not mail: "
"""How the `problem` starts of something that was understood and is no message, such as a contact."""


class Item(NamedTuple):
    """One thing found in a source: a message's bytes, or the reason why it is not a message."""

    source: str
    position: int
    raw: bytes = b""
    folder: str = ""
    problem: str | None = None
