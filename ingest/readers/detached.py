"""What the readers share whose mail programs keep attachments apart from the messages."""

from pathlib import Path

from .item import Item

_MISSING = "its message was loaded without it; it was not found beside the mail, or both are in a zip or tar file"


def is_plain_file(path: Path) -> bool:
    """A link could bring in any file of this machine."""
    return path.is_file() and not path.is_symlink()


def encoded_size(path: Path) -> int:
    return path.stat().st_size * 4 // 3 + 1


def not_beside(source: str, position: int, folder: str) -> Item:
    return Item(f"{source}/attachment", position, folder=folder, problem=_MISSING)
