"""Walk files, folders and containers, and hand each file to the reader that recognises its content."""

import io
import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import puremagic

from . import limits
from .readers import companions, containers
from .readers.expansion import Allowance
from .readers.item import NOT_MAIL, Item
from .readers.streams import BLOCK

READERS = ["mbox", "eml", "emlx", "pst", "msg", "winmail", "kaggle"]
_MODULES = [import_module(f".readers.{name}", __package__) for name in READERS]

_DESKTOP_LITTER = re.compile(r"/(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)$")


def find_items(path: Path, skip: Path | None = None) -> Iterator[Item]:
    """Everything under `path` but the folder `skip`, in a fixed order."""
    return _walk(os.fspath(path.resolve()), {os.fspath(skip.resolve())} if skip else set())


def _walk(path: str, visited: set[str]) -> Iterator[Item]:
    if os.path.isfile(path):  # noqa: PTH113 (pathlib costs more than reading a small message)
        yield from _read(path.replace(os.sep, "/"), partial(io.FileIO, path), Allowance(path), 0)
    elif (real := os.path.realpath(path)) not in visited:
        visited.add(real)
        try:
            children = sorted(entry.path for entry in os.scandir(path))
        except OSError as error:
            children = []
            yield Item(_printable(path), 0, problem=f"cannot be opened: {error.strerror}")
        for child in children:
            yield from _walk(child, visited)


def _read(source: str, open_stream: Callable[[], Any], allowance: Allowance, depth: int) -> Iterator[Item]:
    if _DESKTOP_LITTER.search(source):
        return
    source, position = _printable(source), 0
    if companions.APPLE_ATTACHMENT.search(source):
        yield Item(source, 0, problem=f"{NOT_MAIL}an attachment that Apple Mail keeps apart")
        return
    try:
        with io.BufferedReader(open_stream(), BLOCK) as stream:
            head = stream.peek()
            if (members := containers.members(head, stream, source, allowance)) is not None:
                if depth == limits.DEEPEST_CONTAINER:
                    raise limits.Refused(f"containers are nested more than the limit of {depth} deep")
                for name, open_member in members:
                    yield from _read(name, open_member, allowance, depth + 1)
            elif reader := next((reader for reader in _MODULES if reader.recognises(head)), None):
                for item in reader.read(stream, source):
                    position += 1
                    yield item
            elif kind := companions.kind_of(source, head):
                yield Item(source, 0, problem=NOT_MAIL + kind)
            else:
                yield Item(source, 0, problem=_describe(head))
    except Exception as error:  # Each format's library has its own errors, and one file must not stop the rest.
        yield Item(source, position, problem=limits.cause(error, "cannot be read from here on"))


def _describe(head: bytes) -> str:
    if not head.strip():
        return "the file is empty"
    if b"\0" not in head and not head.startswith((b"%PDF", b"<", b"{\\rtf")):
        return "it seems to be text with no mail headers"
    try:
        kind = puremagic.magic_string(head)[0].name
    except puremagic.PureError, IndexError, ValueError:
        kind = "binary data"
    return f"not mail in a format that Letterbook reads; it seems to be: {kind}"


def _printable(path: str) -> str:
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")
