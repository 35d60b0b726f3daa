"""A message attached to another in a PST.

libpff can read one, but its Python binding has no call for that. So libpff is shown the same file under another index
of nodes, in which the attached message stands by itself. The layouts are those of MS-PST 2.2.2.
"""

import io
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from typing import IO, Any, NamedTuple

import pypff

from ..limits import check_depth

_ROOT_FOLDER = 0x122
_ATTACHED = 0x200004
"""Any id that is a message's."""


class Node(NamedTuple):
    """The blocks that hold its properties, and that list the nodes under it."""

    data: int
    children: int


class _Layout(NamedTuple):
    word: str
    roots: int
    """Where the header gives the first pages of the index of nodes and of the index of blocks."""
    page_size: int
    counts_at: int
    counts: struct.Struct
    """Of a page: the number of entries, the most that fit, the size of each, and the page's level."""
    trailer_at: int
    checksum_at: int


_ANSI = _Layout("I", 184, 512, 496, struct.Struct("<4B"), 500, 508)
_UNICODE = _Layout("Q", 216, 512, 488, struct.Struct("<4B"), 496, 500)
_LARGE_PAGES = _Layout("Q", 216, 4096, 4056, struct.Struct("<2H2B"), 4072, 4076)


class Nodes:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        (version,) = struct.unpack("<H", self._read(10, 2))
        self._layout = _ANSI if version < 21 else _UNICODE if version < 36 else _LARGE_PAGES
        _, self._nodes, _, self._blocks = self._words(4).unpack_from(self._read(self._layout.roots, 32))

    def top(self, id: int) -> Node:
        return Node(*self._words(3).unpack_from(self._entry(self._nodes, id))[1:])

    def child(self, node: Node, id: int, depth: int = 0) -> Node:
        check_depth(depth)
        block = self._block(node.children)
        level, count = struct.unpack_from("<xBH", block)
        entry, start = self._words(2 if level else 3), self._words(1).size
        rows = entry.iter_unpack(block[start : start + count * entry.size])
        # Outlook leaves rubbish in the upper half of an id.
        found, *blocks = max((key & 0xFFFFFFFF, *rest) for key, *rest in rows if key & 0xFFFFFFFF <= id)
        if level:
            return self.child(Node(0, *blocks), id, depth + 1)
        if found != id:
            raise ValueError(f"node {id} is missing")
        return Node(*blocks)

    @contextmanager
    def message(self, node: Node) -> Iterator[Any]:
        layout, entry = self._layout, self._words(4)
        entries = entry.pack(_ROOT_FOLDER, *self.top(_ROOT_FOLDER), _ROOT_FOLDER)
        entries += entry.pack(_ATTACHED, *node, _ROOT_FOLDER)
        page = bytearray(self._read(self._nodes, layout.page_size))
        page[: len(entries)] = entries
        layout.counts.pack_into(page, layout.counts_at, 2, layout.counts_at // entry.size, entry.size, 0)
        struct.pack_into("<I", page, layout.checksum_at, checksum(bytes(page[: layout.trailer_at])))
        with closing(pypff.open_file_object(View(self._file, {self._nodes: bytes(page)}))) as file:
            yield file.root_folder.get_sub_item(0)

    def _entry(self, place: int, key: int, depth: int = 0) -> bytes:
        """In the index whose first page is at this place."""
        check_depth(depth)
        page, word = self._read(place, self._layout.page_size), self._words(1)
        count, _, size, level = self._layout.counts.unpack_from(page, self._layout.counts_at)
        entries = {
            word.unpack_from(page, start)[0]: page[start : start + size] for start in range(0, count * size, size)
        }
        if level:
            below = entries[max(first for first in entries if first <= key)]
            return self._entry(self._words(3).unpack_from(below)[2], key, depth + 1)
        return entries[key]

    def _block(self, id: int) -> bytes:
        entry = self._entry(self._blocks, id & ~1)
        _, place, size, unpacked = struct.unpack_from(f"<2{self._layout.word}2H", entry)
        data = self._read(place, size)
        return zlib.decompress(data) if self._layout is _LARGE_PAGES and size != unpacked else data

    def _words(self, count: int) -> struct.Struct:
        return struct.Struct(f"<{count}{self._layout.word}")

    def _read(self, place: int, size: int) -> bytes:
        self._file.seek(place)
        return self._file.read(size)


class View(io.RawIOBase):
    """A file with a position of its own, which libpff expects; and perhaps with one page replaced."""

    def __init__(self, file: IO[bytes], pages: Mapping[int, bytes]) -> None:
        self._file, self._pages, self._position = file, pages, 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._file.seek(self._position)
        self._position = self._file.seek(offset, whence)
        return self._position

    def read(self, size: int = -1) -> bytes:
        self._file.seek(self._position)
        data = self._pages.get(self._position, b"")[:size] or self._file.read(size)
        self._position += len(data)
        return data


def checksum(data: bytes) -> int:
    return zlib.crc32(data, 0xFFFFFFFF) ^ 0xFFFFFFFF
