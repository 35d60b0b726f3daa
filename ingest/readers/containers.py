"""Compressed files, tar and zip. Members are streamed, so their names never choose where anything is written."""

import bz2
import copy
import gzip
import io
import lzma
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from compression import zstd
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from .expansion import Allowance, Metered
from .streams import BLOCK, random_access

Member = tuple[str, Callable[[], Any]]
"""A member's path, and a function that opens it."""

DECOMPRESSORS = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ\0": lzma.open, b"\x28\xb5\x2f\xfd": zstd.open}
_ZIP_STREAMS = {zipfile.ZIP_BZIP2: bz2.open, zipfile.ZIP_ZSTANDARD: zstd.open}
_OFFICE_PARTS = (b"[Content_Types].xml", b"mimetypeapplication/")


def members(head: bytes, stream: io.BufferedReader, source: str, allowance: Allowance) -> Iterator[Member] | None:
    """What the stream holds, or None if it is no container."""
    for magic, decompress in DECOMPRESSORS.items():
        if head.startswith(magic):
            return iter([(source, partial(Metered, decompress(stream), allowance))])
    if head[257:262] == b"ustar" and head[262:263] in b"\0 " and b"\0" in head[:257]:
        return _tar(stream, source, allowance)
    if head.startswith(b"PK\x03\x04") and not head.startswith(_OFFICE_PARTS, 30):
        return _zip(stream, source, allowance)
    return None


def _tar(stream: io.BufferedReader, source: str, allowance: Allowance) -> Iterator[Member]:
    def open_member(member: tarfile.TarInfo) -> Any:
        allowance.spend(member.size if member.issparse() else 0)
        return tar.extractfile(member)

    with tarfile.open(fileobj=stream, mode="r:") as tar:
        while member := tar.next():
            tar.members.clear()  # pyright: ignore[reportAttributeAccessIssue] (it would remember every member)
            if member.isfile():
                yield _inside(source, member.name), partial(open_member, member)
    # tarfile takes a damaged header for the end. Reading on also has a decompressor check its checksum.
    if not stream.peek() or any(block.strip(b"\0") for block in iter(partial(stream.read, BLOCK), b"")):
        raise ValueError("the tar file is damaged or cut short, and any files after that place were not read")


def _zip(stream: io.BufferedReader, source: str, allowance: Allowance) -> Iterator[Member]:
    def open_member(member: zipfile.ZipInfo) -> Any:
        if member.flag_bits & 1:
            raise ValueError("it has a password; unpack the zip file first")
        if decompress := _ZIP_STREAMS.get(member.compress_type):
            # Before its later patches, zipfile unpacks gigabytes of these in one step, whatever size is stated.
            packed = copy.copy(member)
            packed.compress_type, packed.file_size = zipfile.ZIP_STORED, member.compress_size
            del packed.CRC
            return Metered(decompress(archive.open(packed)), allowance)
        allowance.spend(member.file_size)
        return archive.open(member)

    with random_access(stream) as file, zipfile.ZipFile(file) as archive:
        if not archive.infolist():
            raise zipfile.BadZipFile("it holds files, but its index lists none")
        for member in archive.infolist():
            if not member.filename.endswith("/"):
                yield _inside(source, member.filename), partial(open_member, member)


def _inside(source: str, name: str) -> str:
    return f"{source}/{PurePosixPath(name.replace(chr(92), '/').lstrip('/'))}"
