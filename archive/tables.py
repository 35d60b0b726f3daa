"""Named tables that stay on disk until they are asked for, so that only those in use take memory."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from .files import atomic, write_table

_WRITERS = 2


class Tables(Mapping[str, pd.DataFrame]):
    def __init__(self, files: Mapping[str, Path]) -> None:
        self.files = dict(files)

    @classmethod
    def found_in(cls, folder: Path) -> Tables:
        return cls({file.stem: file for file in sorted(folder.glob("*.parquet"))})

    @classmethod
    def written(cls, frames: Mapping[str, pd.DataFrame], folder: Path) -> Tables:
        tables = (pa.Table.from_pandas(frame, preserve_index=False) for frame in frames.values())
        with ThreadPoolExecutor(_WRITERS) as writers:
            list(writers.map(write_table, tables, (folder / f"{name}.parquet" for name in frames)))
        return cls.found_in(folder)

    def copy_to(self, folder: Path) -> None:
        for source in self.files.values():
            with source.open("rb") as original, atomic(folder / source.name) as copy:
                shutil.copyfileobj(original, copy)

    def read(self, name: str, columns: Sequence[str] | None = None) -> pd.DataFrame:
        return pd.read_parquet(self.files[name], columns=columns)

    def rows(self, name: str, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        """A few at a time."""
        with pq.ParquetFile(self.files[name]) as file:
            for batch in file.iter_batches(2000, columns=columns, use_threads=False):
                yield from zip(*(batch[column].to_pylist() for column in columns), strict=True)

    def size(self, name: str) -> int:
        return pq.read_metadata(self.files[name]).num_rows

    def __or__(self, other: Tables) -> Tables:
        return Tables(self.files | other.files)

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.read(name)

    def __contains__(self, name: object) -> bool:
        return name in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)
