"""Reading many originals at once, each checked against its checksum."""

import hashlib
from collections.abc import Container, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from ..common.errors import LetterbookError


def copy_ids(batch: Path) -> list[str]:
    return _read(batch, ["id"])["id"].to_pylist()


def read_originals(batch: Path, wanted: Container[str]) -> Iterator[tuple[str, bytes]]:
    """The id and the bytes of each wanted copy that the batch holds."""
    if rows := [number for number, id in enumerate(copy_ids(batch)) if id in wanted]:
        for row in _read(batch, ["id", "sha256", "raw"]).take(rows).to_pylist():
            if hashlib.sha256(row["raw"]).hexdigest() != row["sha256"]:
                raise damaged(batch)
            yield row["id"], row["raw"]


def damaged(path: Path) -> LetterbookError:
    return LetterbookError(f"{path} is damaged; run `letterbook verify`, and restore what it names from a backup.")


def _read(batch: Path, columns: list[str]) -> pa.Table:
    try:
        return pq.read_table(batch, columns=columns)
    except pa.ArrowException, OSError:
        raise damaged(batch) from None
