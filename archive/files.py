"""Writing a file so that it is either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq


@contextmanager
def atomic(path: Path) -> Iterator[IO[bytes]]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_bytes(content: bytes, path: Path) -> None:
    with atomic(path) as file:
        file.write(content)


def write_table(table: pa.Table, path: Path) -> None:
    write_bytes(packed(table), path)


def packed(table: pa.Table) -> bytes:
    """As a Parquet file."""
    file = pa.BufferOutputStream()
    # zstd finds repeats more quickly than a dictionary does, but only a dictionary keeps the order of categories.
    categories = [field.name for field in table.schema if pa.types.is_dictionary(field.type)]
    pq.write_table(table, file, compression="zstd", use_dictionary=categories, row_group_size=20_000)
    return file.getvalue().to_pybytes()


def unpacked(content: bytes) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False)
