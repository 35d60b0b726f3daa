"""Small Outlook files for tests. An item is a dict of properties, with lists under "recipients" and "attachments"."""

import struct
from datetime import UTC, datetime

from mail import START

from letterbook.ingest.parse.mapi import Tag

_END, _NONE = 0xFFFFFFFE, 0xFFFFFFFF


def note(text="Hello.", **more):
    """From Ada to Ben. Other properties are keywords named as in Tag; None leaves one out."""
    item = {
        "CLASS": "IPM.Note", "SUBJECT": "Weir", "SENT": START, "TEXT": text,
        "SENDER_NAME": "Ada Quill", "SENDER_ADDRESS": "ada@mill.example",
        "recipients": [{"NAME": "Ben Thackray", "ADDRESS": "ben@mill.example", "RECIPIENT_FIELD": 1}], **more,
    }  # fmt: skip
    return {name: value for name, value in item.items() if value is not None}


def typed(item):
    """(tag, type, value) of each property. Bytes are ANSI text unless the property is binary."""
    for name, value in item.items():
        if isinstance(value, str):
            yield Tag[name], 0x1F, value.encode("utf-16-le")
        elif isinstance(value, bytes):
            yield Tag[name], 0x102 if name in ("DATA", "HTML", "RTF") else 0x1E, value
        elif isinstance(value, int):
            yield Tag[name], 0x3, struct.pack("<I", value)
        elif isinstance(value, datetime):
            yield (
                Tag[name],
                0x40,
                struct.pack("<Q", int((value - datetime(1601, 1, 1, tzinfo=UTC)).total_seconds()) * 10**7),
            )
        elif isinstance(value, dict):
            yield Tag[name], 0xD, value


def msg(item):
    return compound_file(_storage(item, 32))


def _storage(item, header_size):
    tree = {"__properties_version1.0": bytes(header_size)}
    for tag, kind, data in typed(item):
        if kind in (0x3, 0x40):
            tree["__properties_version1.0"] += struct.pack("<HH4x8s", kind, tag, data)
        else:
            tree[f"__substg1.0_{tag:04X}{kind:04X}"] = _storage(data, 24) if kind == 0xD else data
    for key, prefix in (("recipients", "recip"), ("attachments", "attach")):
        tree |= {f"__{prefix}_version1.0_#{n:08X}": _storage(row, 8) for n, row in enumerate(item.get(key, ()))}
    return tree


def compound_file(tree):
    """MS-CFB, for streams of under 4,096 bytes."""
    entries, small, small_table, body, table = [], bytearray(), [], bytearray(), []

    def store(data, into, chain, size):
        first, count = len(chain), -(-len(data) // size)
        chain.extend([*range(first + 1, first + count), _END][:count])
        into += data.ljust(count * size, b"\0")
        return first if count else _END

    def add(children):
        if not children:
            return _NONE
        middle, number = len(children) // 2, len(entries)
        name, content = children[middle]
        entries.append(None)
        siblings = add(children[:middle]), add(children[middle + 1 :])
        if isinstance(content, dict):
            entries[number] = [name, 1, *siblings, add(list(content.items())), 0, 0]
        else:
            entries[number] = [name, 2, *siblings, _NONE, store(content, small, small_table, 64), len(content)]
        return number

    def numbers(values, count=0):
        return struct.pack(f"<{len(values)}I", *values).ljust(4 * count, b"\xff")

    add([("Root Entry", tree)])
    entries[0][1], entries[0][5:] = 5, (store(bytes(small), body, table, 512), len(small))
    directory = b"".join(
        struct.pack("<64sHBxIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, *rest) for name, *rest in entries
    )
    directory_at, small_table_at = (store(data, body, table, 512) for data in (directory, numbers(small_table)))
    count = len(table) // 127 + 1
    header = struct.pack(
        "<8s16x5H10x8I", bytes.fromhex("d0cf11e0a1b11ae1"), 0x3E, 3, 0xFFFE, 9, 6,
        count, directory_at, 0, 4096, small_table_at, -(-len(small_table) // 128), _END, 0,
    )  # fmt: skip
    places = numbers(range(len(table), len(table) + count), 109)
    return header + places + bytes(body) + numbers(table + [0xFFFFFFFD] * count, 128 * count)


def tnef(item):
    def attribute(level, name, data):
        return struct.pack("<BII", level, name, len(data)) + data + struct.pack("<H", sum(data) % 65536)

    def properties(row):
        packed = []
        for tag, kind, data in typed(row):
            data = bytes(16) + tnef(data) if kind == 0xD else data
            size = b"" if kind in (0x3, 0x40) else struct.pack("<II", 1, len(data))
            packed.append(struct.pack("<HH", kind, tag) + size + data + bytes(-len(data) % 4))
        return struct.pack("<I", len(packed)) + b"".join(packed)

    rows = item.get("recipients", [])
    parts = [b"\x78\x9f\x3e\x22\1\0", attribute(1, 0x69003, properties(item))]
    parts.append(attribute(1, 0x69004, struct.pack("<I", len(rows)) + b"".join(map(properties, rows))))
    for row in item.get("attachments", ()):
        parts += [attribute(2, 0x69002, bytes(14)), attribute(2, 0x69005, properties(row))]
    return b"".join(parts)
