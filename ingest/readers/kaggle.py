"""A CSV file with a path and a whole message in each row, as Kaggle publishes the Enron corpus."""

import csv
import io
import re
from collections.abc import Iterator
from typing import IO

from . import eml
from .item import Item

_HEADINGS = re.compile(
    rb'(?:\A(?:\xef\xbb\xbf)?|[\r\n])(?:[^\r\n]{0,80}[,;\t])?[ "]*(?:file[ "]*([,;\t])[ "]*message|message[ "]*([,;\t])'
    rb'[ "]*file)[ "]*[,;\t\r\n]',
    re.I,
)
_LONGEST_FIELD = 2**31 - 1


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
    csv.field_size_limit(_LONGEST_FIELD)
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="")
    return (row for row in csv.reader(text, delimiter=delimiter, skipinitialspace=True) if "".join(row).strip())
