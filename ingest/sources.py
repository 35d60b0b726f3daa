"""Walk files, folders and containers, and hand each file to the reader that recognises its content."""

import csv
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import puremagic

from .readers import containers, eml, kaggle, mbox
from .readers.item import Item

READERS: list[Any] = [mbox, eml, kaggle]
DEEPEST_NESTING = 8

_HEAD_SIZE = 1 << 15
_DESKTOP_LITTER = re.compile(r"/(\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini)$")
# RuntimeError is how zipfile reports a password, or a method that it lacks.
_DAMAGE = (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, csv.Error)


def find_items(path: Path, skip: Path | None = None) -> Iterator[Item]:
    """Everything under `path` but the folder `skip`, in a fixed order."""
    return _walk(os.fspath(path.resolve()), {os.fspath(skip.resolve())} if skip else set())


def _walk(path: str, visited: set[str]) -> Iterator[Item]:
    if os.path.isfile(path):  # noqa: PTH113 (pathlib costs more than reading a small message)
        yield from _read(path.replace(os.sep, "/"), partial(io.FileIO, path), 0)
    elif (real := os.path.realpath(path)) not in visited:
        visited.add(real)
        try:
            children = sorted(entry.path for entry in os.scandir(path))
        except OSError as error:
            children = []
            yield Item(_printable(path), 0, problem=f"cannot be opened: {error.strerror}")
        for child in children:
            yield from _walk(child, visited)


def _read(source: str, open_stream: Callable[[], Any], depth: int) -> Iterator[Item]:
    if _DESKTOP_LITTER.search(source):
        return
    source, position = _printable(source), 0
    try:
        with io.BufferedReader(open_stream(), _HEAD_SIZE) as stream:
            head = stream.peek()
            if (members := containers.members(head, stream, source)) is not None:
                if depth == DEEPEST_NESTING:
                    raise OSError(f"containers are nested more than {DEEPEST_NESTING} deep")
                for name, open_member in members:
                    yield from _read(name, open_member, depth + 1)
            elif reader := next((reader for reader in READERS if reader.recognises(head)), None):
                for item in reader.read(stream, source):
                    position += 1
                    yield item
            else:
                yield Item(source, 0, problem=_describe(head))
    except _DAMAGE as error:
        yield Item(source, position, problem=f"cannot be read from here on: {error}")


def _describe(head: bytes) -> str:
    if not head.strip():
        return "the file is empty"
    if b"\0" not in head and not head.startswith((b"%PDF", b"<", b"{\\rtf")):
        return "it seems to be text with no mail headers"
    try:
        kind = puremagic.magic_string(head)[0].name
    except (puremagic.PureError, IndexError):
        kind = "binary data"
    return f"not mail in a format that Letterbook reads; it seems to be: {kind}"


def _printable(path: str) -> str:
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")
