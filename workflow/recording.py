"""Entering a decision in the log, and taking it back."""

from typing import Any

from ..archive.folder import Archive
from ..common.errors import LetterbookError
from .commands import PathLike


def record(archive: PathLike, kind: str, summary: str, facts: list[dict[str, Any]]) -> int:
    """The entry's number. It is safe once this returns, and reaches the graph with the next `refresh`."""
    folder = _curatable(archive)
    number = folder.curation.add(kind, summary, facts)
    folder.events.add("correction", number=number, kind=kind)
    return number


def withdraw(archive: PathLike, number: int) -> None:
    """Take back the correction with this number."""
    folder = _curatable(archive)
    folder.curation.undo(number)
    folder.events.add("undo", number=number)


def filled(text: str | None, what: str) -> str:
    if not (text and text.strip()):
        raise LetterbookError(f"The {what} is empty; give one.")
    return text.strip()


def _curatable(archive: PathLike) -> Archive:
    folder = Archive(archive)
    if folder.released:
        raise LetterbookError(f"{folder.path} is a release for readers; make corrections in the archive it came from.")
    return folder
