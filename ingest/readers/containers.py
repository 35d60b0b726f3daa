"""Compressed files, tar and zip. Members are streamed, so their names never choose where anything is written."""

import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import Any

Member = tuple[str, Callable[[], Any]]
"""A member's path, and a function that opens it."""

_DECOMPRESSORS = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ\0": lzma.open}
_OFFICE_PARTS = (b"[Content_Types].xml", b"mimetypeapplication/")


def members(head: bytes, stream: Any, source: str) -> Iterator[Member] | None:
    """What the stream holds, or None if it is no container."""
    for magic, decompress in _DECOMPRESSORS.items():
        if head.startswith(magic):
            return iter([(source, partial(decompress, stream))])
    if head[257:262] == b"ustar":
        return _tar(stream, source)
    if head.startswith(b"PK\x03\x04") and not head.startswith(_OFFICE_PARTS, 30):
        return _zip(stream, source)
    return None


def _tar(stream: Any, source: str) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r:") as tar:
        while member := tar.next():
            tar.members.clear()  # pyright: ignore[reportAttributeAccessIssue] (it would remember every member)
            if member.isfile():
                yield _inside(source, member.name), partial(tar.extractfile, member)


def _zip(stream: Any, source: str) -> Iterator[Member]:
    # A zip's index is at its end, and inside another container every seek would decompress again.
    with tempfile.TemporaryFile() as copy:
        if not isinstance(stream.raw, io.FileIO):
            shutil.copyfileobj(stream, copy)
            stream = copy
        with zipfile.ZipFile(stream) as archive:
            for member in archive.infolist():
                if not member.is_dir():
                    yield _inside(source, member.filename), partial(archive.open, member)


def _inside(source: str, name: str) -> str:
    return f"{source}/{PurePosixPath(name.replace(chr(92), '/').lstrip('/'))}"
