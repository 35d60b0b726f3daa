"""What is refused, so that no input can exhaust memory or time. Each limit lies well above real mail."""

LARGEST_MESSAGE = 256 << 20
LONGEST_ROW = 64 << 20
MOST_LINES = 5_000_000
MOST_PARTS = 10_000
DEEPEST_PART = 100
DEEPEST_CONTAINER = 8
EXPANSION = 200
"""How many times its own size a file may unpack to, beyond FREE_EXPANSION bytes."""
FREE_EXPANSION = 1 << 30


class Refused(Exception):
    """An item is past a limit. The text names the limit."""


def check_size(size: int) -> None:
    if size > LARGEST_MESSAGE:
        raise too_large()


def too_large() -> Refused:
    return Refused(f"the message is larger than the limit of {LARGEST_MESSAGE >> 20} MB")


def check_depth(depth: int) -> None:
    if depth > DEEPEST_PART:
        raise Refused(f"its parts are nested more than the limit of {DEEPEST_PART} deep")


def check_parts(count: int) -> None:
    if count > MOST_PARTS:
        raise Refused(f"it has more than the limit of {MOST_PARTS:,} parts")


def cause(error: Exception, failure: str) -> str:
    """What to list against an item that raised `error`."""
    return f"refused: {error}" if isinstance(error, Refused) else f"{failure}: {str(error)[:300] or repr(error)}"
