"""A CSV file with a path and a whole message in each row, as Kaggle publishes the Enron corpus."""

import csv
import io
import re
from collections.abc import Iterator
from typing import IO

from .. import limits
from . import eml
from .item import Item

_HEADINGS = re.compile(
    rb'(?:\A(?:\xef\xbb\xbf)?|[\r\n])(?:[^\r\n]{0,80}[,;\t])?[ "]*(?:file[ "]*([,;\t])[ "]*message|message[ "]*([,;\t])'
    rb'[ "]*file)[ "]*[,;\t\r\n]',
    re.I,
)


def recognises(head: bytes) -> bool:
    return bool(_HEADINGS.search(head, 0, 400))


def read(stream: io.BufferedReader, source: str) -> Iterator[Item]:
    headings = _HEADINGS.search(stream.peek())
    assert headings
    stream.read(headings.start())
    rows = _rows(stream, delimiter=(headings[1] or headings[2]).decode())
    names = [name.strip().lower() for name in next(rows)]
    for position, cells in enumerate(rows):
        row = dict(zip(names, cells, strict=False))
        raw = row.get("message", "").encode(errors="surrogateescape")
        if eml.recognises(raw):
            path = row.get("file", "").strip().encode(errors="replace").decode()
            yield Item(f"{source}/{path}", position, raw, eml.folder_of(path))
        else:
            yield Item(source, position, problem="the row's message column holds no mail headers")


def _rows(stream: IO[bytes], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(limits.LONGEST_ROW)
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="")
    size = 0

    def lines() -> Iterator[str]:
        nonlocal size
        while line := text.readline(limits.LONGEST_ROW + 1):
            size += len(line)
            if size > limits.LONGEST_ROW:
                raise limits.Refused(
                    f"a row is longer than the limit of {limits.LONGEST_ROW >> 20} MB; none after it was read"
                )
            yield line

    for row in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
        size = 0
        if "".join(row).strip():
            yield row
