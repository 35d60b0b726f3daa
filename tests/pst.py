"""Small PST files for tests (MS-PST), with nothing encrypted. Items are as in outlook.py."""

import struct
import zlib
from itertools import accumulate, count

from outlook import typed

from letterbook.ingest.parse.mapi import Tag
from letterbook.ingest.readers.pst_attached import checksum

ANSI, UNICODE, LARGE_PAGES = 14, 23, 36
_LARGEST_CELL, _ROW_ID, _ROOT = 3580, 0x67F2, 0x122


def pst(*folders, orphans=(), version=UNICODE):
    """A folder is (name, items, *folders). An item or an attachment of None is damaged."""
    file = _File(version)
    file.folder(_ROOT, _ROOT, "", (), *folders)
    for item in orphans:
        file.nodes.append((file.new_id(4), *file.message(item), 0xFFF02))
    return file.finished()


class _File:
    def __init__(self, version):
        self.version, self.word = version, "I" if version == ANSI else "Q"
        self.large = version == LARGE_PAGES
        self.data, self.nodes, self.blocks, self._numbers = bytearray(0x400), [], [], count(0x400)

    def new_id(self, kind):
        return next(self._numbers) << 5 | kind

    def words(self, *values):
        return struct.pack(f"<{len(values)}{self.word}", *values)

    def trailer(self, first, id, data):
        check = struct.pack("<I", checksum(data))
        return first + bytes(2) + (self.words(id) + check if self.version == ANSI else check + self.words(id))

    def append(self, data, unit):
        self.data += bytes(-len(self.data) % unit)
        self.data += data
        return len(self.data) - len(data)

    def block(self, data, internal=False):
        id, size, unit = next(self._numbers) << 2 | 2 * internal, len(data), 512 if self.large else 64
        data = min(data, zlib.compress(data), key=len) if self.large else data
        trailer = self.trailer(struct.pack("<H", len(data)), id, data) + struct.pack("<2H4x", 2, size) * self.large
        place = self.append(data + bytes(-len(data + trailer) % unit) + trailer, unit)
        self.blocks.append((id, self.words(place) + struct.pack("<2H", len(data), size if self.large else 2)))
        return id

    def children(self, nodes):
        head = struct.pack("<2BH", 2, 0, len(nodes)).ljust(len(self.words(0)), b"\0")
        return self.block(head + b"".join(self.words(*node) for node in sorted(nodes)), True) if nodes else 0

    def heap(self, kind, cells):
        edges = list(accumulate(map(len, cells), initial=12))
        head = struct.pack("<H2BI4x", edges[-1], 0xEC, kind, 1 << 5)
        return self.block(head + b"".join(cells) + struct.pack(f"<{len(edges) + 2}H", len(cells), 0, *edges))

    def held(self, kind, data, cells, under):
        """The four bytes that stand for a value."""
        if kind == 0xD:
            under.append((id := self.new_id(4), *self.message(data)))
            data = struct.pack("<2I", id, 1)
        if len(data) > _LARGEST_CELL:
            under.append((id := self.new_id(0x1F), self.block(data), 0))
            return struct.pack("<I", id)
        cells.append(data)
        return data if kind == 3 else struct.pack("<I", len(cells) << 5)

    def properties(self, item, under):
        if item is None:
            return self.block(b"damage" * 9), 0
        cells = [struct.pack("<4BI", 0xB5, 2, 6, 0, 2 << 5), b""]
        rows = [struct.pack("<2H", tag, kind) + self.held(kind, data, cells, under) for tag, kind, data in typed(item)]
        cells[1] = b"".join(rows)
        return self.heap(0xBC, cells), self.children(under)

    def table(self, rows):
        """Each row is its id, and an item with only text and numbers."""
        values = [{_ROW_ID: (3, struct.pack("<I", id))} | {t: (k, d) for t, k, d in typed(row)} for id, row in rows]
        columns = {_ROW_ID: 3} | {tag: kind for row in values for tag, (kind, _) in row.items()}
        index = b"".join(struct.pack("<IH" if self.version == ANSI else "<2I", id, n) for n, (id, _) in enumerate(rows))
        tree = struct.pack("<4BI", 0xB5, 4, 2 if self.version == ANSI else 4, 0, bool(rows) * 3 << 5)
        cells, width = [b"", tree, index, b""], 4 * len(columns)
        cells[3] = b"".join(
            b"".join(self.held(*row[tag], cells, []) if tag in row else bytes(4) for tag in columns)
            + bytes([sum(0x80 >> n for n, tag in enumerate(columns) if tag in row)])
            for row in values
        )
        cells[0] = struct.pack("<2B4H3I", 0x7C, len(columns), *[width] * 3, width + 1, 2 << 5, bool(rows) * 4 << 5, 0)
        cells[0] += b"".join(
            struct.pack("<3H2B", kind, tag, 4 * n, 4, n) for n, (tag, kind) in enumerate(columns.items())
        )
        return self.heap(0x7C, cells), 0

    def message(self, item):
        if item is None:
            return self.properties(None, [])
        under = [(0x692, *self.table(list(enumerate(item["recipients"]))))]
        files = [(self.new_id(5), file) for file in item.get("attachments", ())]
        for id, file in files:
            method = file and {Tag.ATTACHED_AS.name: 5 if isinstance(file["DATA"], dict) else 1}
            under.append((id, *self.properties(file and file | method, [])))
        return self.properties(item, under + [(0x671, *self.table([(id, {}) for id, _ in files]))] * bool(files))

    def folder(self, id, parent, name, items, *folders):
        self.nodes.append((id, *self.properties({"NAME": name or "root"}, []), parent))
        inner, messages = [self.new_id(2) for _ in folders], [self.new_id(4) for _ in items]
        self.nodes += [
            (id + step, *self.table([(n, {}) for n in ids]), 0) for step, ids in ((11, inner), (12, messages))
        ]
        self.nodes += [(n, *self.message(item), id) for n, item in zip(messages, items, strict=True)]
        for n, folder in zip(inner, folders, strict=True):
            self.folder(n, id, *folder)

    def index(self, kind, entries, size, level=0):
        """The id and the place of its first page."""
        pages, entries = [], sorted(entries)
        for start in range(0, len(entries), 8):
            rows, id = entries[start : start + 8], next(self._numbers)
            page = b"".join((self.words(key) + rest).ljust(size, b"\0") for key, rest in rows)
            room, counts = {ANSI: (496, "<4B"), UNICODE: (488, "<4B4x"), LARGE_PAGES: (4056, "<2H2B10x")}[self.version]
            page = page.ljust(room, b"\0") + struct.pack(counts, len(rows), room // size, size, level)
            page += self.trailer(bytes([kind, kind]), id, page) + bytes(8 * self.large)
            pages.append((rows[0][0], self.words(id, self.append(page, len(page)))))
        return pages[0][1] if len(pages) == 1 else self.index(kind, pages, len(self.words(0, 0, 0)), level + 1)

    def finished(self):
        roots = self.index(0x81, [(id, self.words(*rest)) for id, *rest in self.nodes], len(self.words(0, 0, 0, 0)))
        roots += self.index(0x80, self.blocks, len(self.words(0, 0, 0)))
        struct.pack_into("<4s4x2s2H2B", self.data, 0, b"!BDN", b"SM", self.version, 19, 1, 1)
        root, sentinel = (168, 460) if self.version == ANSI else (184, 512)
        root_fields = self.words(len(self.data), 0, 0, 0) + roots
        self.data[root : root + len(root_fields)], self.data[sentinel] = root_fields, 0x80
        struct.pack_into("<I", self.data, 4, checksum(self.data[8:479]))
        struct.pack_into("<I", self.data, 524, checksum(self.data[8:524]))
        return bytes(self.data)
