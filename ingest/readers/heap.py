"""A message attached to another in a PST, of which libpff's Python binding gives only the raw heap (MS-PST 2.3)."""

import struct

from ..parse.mapi import Properties, Type, value

_PROPERTY_HEAP = b"\xec\xbc"


def heap_properties(data: bytes) -> Properties:
    """The properties that lie in the heap itself, as those of up to 3,580 bytes do. Empty if it is no such heap."""
    if data[2:4] != _PROPERTY_HEAP:
        return {}
    try:
        cells = _cells(data)
        levels, root = struct.unpack_from("<3xBI", cells[struct.unpack_from("<I", data, 4)[0]])
        rows = list(struct.iter_unpack("<HHI", b"" if levels else cells[root]))
    except (struct.error, KeyError):
        return {}
    return {
        tag: held if kind == Type.INTEGER else value(kind, cells[held])
        for tag, kind, held in rows
        if kind == Type.INTEGER or held in cells
    }


def _cells(data: bytes) -> dict[int, bytes]:
    """By heap id. Each block starts with the place of its map, and ends with that map."""
    cells: dict[int, bytes] = {}
    start = block = 0
    while start + 2 < len(data) and (offset := struct.unpack_from("<H", data, start)[0]):
        (count,) = struct.unpack_from("<H", data, start + offset)
        edges = struct.unpack_from(f"<{count + 1}H", data, start + offset + 4)
        if list(edges) != sorted(edges) or edges[-1] > offset:
            break
        cells |= {block << 16 | (n + 1) << 5: data[start + edges[n] : start + edges[n + 1]] for n in range(count)}
        start, block = start + offset + 4 + 2 * len(edges), block + 1
    return cells
