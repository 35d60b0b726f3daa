"""Making a file or folder so that it appears whole or not at all, and never over another."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ...archive.folder import Archive
from ...common.errors import LetterbookError
from ..commands import PathLike


@contextmanager
def new_output(output: PathLike, archive: Archive) -> Iterator[Path]:
    """A path to make it at, in a private folder that may also hold work in progress."""
    path = Path(output).expanduser().absolute()
    _check_free(path)
    if path.resolve().is_relative_to(archive.path):
        raise LetterbookError(f"{path} is inside the archive; name a place outside it.")
    with _private_folder(path) as private:
        yield (draft := private / "output")
        _check_free(path)
        if path.is_dir():
            path.rmdir()
        draft.rename(path)


@contextmanager
def _private_folder(path: Path) -> Iterator[Path]:
    """Its name is always the same, so that a run that was killed is cleared away by the next."""
    unfinished = path.with_name(f".{path.name}.unfinished")
    unfinished.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        lock = FileLock(unfinished / "lock").acquire(timeout=0)
    except Timeout:
        raise LetterbookError(f"Another command is writing {path}; wait for it, or name a new place.") from None
    try:
        with lock:
            shutil.rmtree(work := unfinished / "work", ignore_errors=True)
            work.mkdir(mode=0o700)
            yield work
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def _check_free(path: Path) -> None:
    if os.path.lexists(path) and (path.is_symlink() or not path.is_dir() or any(path.iterdir())):
        raise LetterbookError(f"{path} already exists, and is never overwritten; name a new place.")


def note_event(archive: Archive, event: str, **details: object) -> None:
    """A release is handed on as it was made, so what is done with it stays unrecorded. So does a read-only copy's."""
    if not archive.released and os.access(archive.path, os.W_OK):
        archive.events.add(event, **details)
