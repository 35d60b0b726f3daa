"""Originals and where they were found, in Parquet batches that are written once and never changed."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds

from ..common.text import short_hash
from ..ingest.readers.item import Item
from .files import write_table

PLACE = pa.schema({
    "id": pa.string(), "source": pa.string(), "position": pa.int64(), "folder": pa.string(), "sha256": pa.string(),
    "problem": pa.string(),
})  # fmt: skip
_BATCH = PLACE.append(pa.field("raw", pa.large_binary()))
_BATCH_ITEMS = 2000
_BATCH_BYTES = 32 << 20


class Evidence:
    def __init__(self, path: Path) -> None:
        self.path = path

    def batches(self) -> list[Path]:
        return sorted(self.path.glob("*.parquet"))

    def add(self, items: Iterable[Item]) -> Iterator[Path]:
        """Store the items not yet held, giving each batch once it is safely on disk."""
        held = set(self._dataset().to_table(columns=["id"])["id"].to_pylist())
        rows, size = [], 0
        for item in items:
            sha256 = hashlib.sha256(item.raw).hexdigest()
            identity = short_hash(item.source, item.position, sha256, item.problem)
            if identity in held:
                continue
            held.add(identity)
            rows.append({"id": identity, "sha256": sha256, **item._asdict()})
            size += len(item.raw)
            if len(rows) == _BATCH_ITEMS or size >= _BATCH_BYTES:
                yield self._write(rows)
                rows, size = [], 0
        if rows:
            yield self._write(rows)

    def original(self, sha256: str) -> bytes | None:
        for batch in self._dataset().get_fragments():
            if batch.count_rows(ds.field("sha256") == sha256):
                return batch.head(1, columns=["raw"], filter=ds.field("sha256") == sha256)["raw"][0].as_py()
        return None

    def _dataset(self) -> ds.Dataset:
        return ds.dataset(self.batches(), schema=_BATCH, format="parquet")

    def _write(self, rows: list[dict]) -> Path:
        path = self.path / f"{short_hash(*(row['id'] for row in rows))}.parquet"
        write_table(pa.Table.from_pylist(rows, _BATCH), path)
        return path
